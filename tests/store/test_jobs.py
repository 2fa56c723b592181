from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from ariel.records import now
from ariel.store import jobs, mappings, schema, tables
from ariel.store.database import Database
from tests.store.dumps.make import FOLDER
from tests.store.test_dump import load
from tests.support.clock import advance

MINUTE = timedelta(minutes=1)


@pytest.fixture
def connection(api):
    api.user()
    with api.runtime.database.write() as opened:
        yield opened


def claim(connection, kind="draft"):
    return jobs.claim(connection, kind, now() + MINUTE)


def test_a_job_is_leased_to_one_worker_and_only_its_last_holder_can_end_it(connection, monkeypatch):
    jobs.add(connection, "draft", "u1")
    assert claim(connection, "build") is None
    dead = claim(connection)
    assert claim(connection) is None
    advance(monkeypatch, minutes=1)
    alive = claim(connection)
    jobs.retry(connection, dead, now())
    assert (claim(connection), jobs.is_held(connection, dead), jobs.finish(connection, dead)) == (None, False, False)
    assert jobs.finish(connection, alive)
    assert jobs.backlog(connection, "draft") == (0, None)


def test_a_job_added_again_while_it_runs_runs_once_more_after_its_rest(connection, monkeypatch):
    jobs.add(connection, "draft", "u1")
    running = claim(connection)
    for _ in range(2):
        jobs.add(connection, "draft", "u1")
    assert claim(connection) is None
    jobs.finish(connection, running, rest_until=now() + 5 * MINUTE)
    advance(monkeypatch, minutes=4)
    assert claim(connection) is None
    advance(monkeypatch, minutes=1)
    assert jobs.finish(connection, claim(connection))
    assert jobs.backlog(connection, "draft") == (0, None)


def test_adding_a_failed_job_again_does_not_cut_its_pause_short(connection, monkeypatch):
    jobs.add(connection, "draft", "u1")
    jobs.retry(connection, claim(connection), now() + 5 * MINUTE)
    jobs.add(connection, "draft", "u1")
    assert claim(connection) is None
    advance(monkeypatch, minutes=5)
    assert claim(connection).failures == 1


@pytest.mark.no_tables
def test_work_queued_under_the_first_schema_is_still_queued(database_url):
    load(database_url, (FOLDER / f"0001.{database_url.partition(':')[0]}.sql").read_text(encoding="utf-8"))
    early, late = (datetime(2026, 1, day, tzinfo=UTC) for day in (1, 2))
    times = [sa.bindparam("early", early, tables.Moment), sa.bindparam("late", late, tables.Moment)]
    with closing(Database(database_url)) as database:
        with database.write() as connection:
            for change in (
                "users SET lagging_since = :early, build_due_at = :early, leased_until = :late, build_failures = 1",
                "drafts SET not_before = :early, due_at = :late, failures = 2",
                "mappings SET level = NULL, asked_until = :early, due_at = :late, failures = 3",
                "outbox SET created_at = :early, due_at = :late, failures = 4",
            ):
                connection.execute(sa.text(f"UPDATE {change}").bindparams(*times))
            events = connection.exec_driver_sql("SELECT id, body FROM outbox").all()
        schema.migrate(database)
        with database.write() as connection:
            assert set(connection.scalars(sa.select(tables.jobs.c.due_at))) == {late}
            build, draft, mapping = (claim(connection, kind) for kind in ("build", "draft", "mapping"))
            assert [job.failures for job in (build, draft, mapping)] == [1, 2, 3]
            assert (build.created_at, mappings.wanted_by(connection, mapping).term) == (early, "glim")
            queued = list(iter(lambda: claim(connection, "webhook"), None))
    assert events
    assert {(job.name, job.body, job.created_at, job.failures) for job in queued} == {(*e, early, 4) for e in events}
