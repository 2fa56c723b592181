"""A PostgreSQL that is up, but locked, read-only or in the wrong encoding."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from ariel.errors import Unavailable
from ariel.store import database
from tests.support.api import eventually, flow
from tests.support.calls import asking

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


def ask(api, user, retry_key=None, data_type="phone number"):
    headers = {"Idempotency-Key": retry_key} if retry_key else {}
    return api.request("POST", "/v1/decisions", json=asking(user, flow(data_type)), headers=headers).status_code


def waiting(url):
    with psycopg.connect(url) as connection:
        return connection.execute(WAITING).fetchone()[0]


@pytest.fixture
def api(api):
    for user in ("held", "free"):
        api.judge(api.user(user), flow())
        api.decide(user, flow())
    return api


@pytest.mark.parametrize("holding", ["UPDATE users SET revision = revision", "DELETE FROM users"])
def test_a_locked_user_holds_up_nobody_else(api, database_url, holding):
    with ThreadPoolExecutor(41) as pool, psycopg.connect(database_url) as holder:
        holder.execute(f"{holding} WHERE id = 'held'")
        queued = [pool.submit(ask, api, "held", f"try {n}", "income") for n in range(40)]
        plain = pool.submit(ask, api, "held")
        eventually(lambda: waiting(database_url))
        assert [ask(api, "free"), ask(api, "free", "once", "income")] == [200, 200]
        assert waiting(database_url) == 1 and not any(each.done() for each in queued)
        holder.rollback()
    assert {each.result() for each in (plain, *queued)} == {200}


def test_the_wait_for_a_locked_user_ends(api, database_url, monkeypatch):
    monkeypatch.setattr(database, "_BEGIN_POSTGRESQL", database._BEGIN_POSTGRESQL.replace("15s", "1s"))
    api.http.app_state["decider"]._locking.wait_seconds = 0.1
    with ThreadPoolExecutor(5) as pool, psycopg.connect(database_url) as holder:
        holder.execute("UPDATE users SET revision = revision WHERE id = 'held'")
        assert set(pool.map(lambda retry_key: ask(api, "held", retry_key, "income"), "abcde")) == {503}
    assert ask(api, "held", "a", "income") == 200


def test_a_database_that_turns_read_only_is_an_outage(own_cluster, replica):
    def turn_read_only(value):
        with psycopg.connect(own_cluster.url(), autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            connection.execute("SELECT pg_reload_conf()")
            eventually(lambda: connection.execute("SHOW transaction_read_only").fetchone() == (value,))

    api = replica(database_url=own_cluster.url())
    api.judge(api.user(), flow())
    assert ask(api, "u1") == 200
    turn_read_only("on")
    assert eventually(lambda: {ask(api, "u1")} - {200}) == eventually(lambda: {ask(api, "u1", "a")} - {200}) == {503}
    assert api.request("GET", "/readyz").status_code == 503
    turn_read_only("off")
    assert [ask(api, "u1"), ask(api, "u1", "b")] == [200, 200]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_another_encoding_is_refused_at_the_start(cluster, replica, encoding):
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(Unavailable, match=f"its encoding is {encoding}, and must be UTF8"):
        replica(database_url=cluster.url(encoding.lower()))


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{user}@{host}:{port}/{dbname}?options=-c%20statement_timeout%3D9000",
        "postgresql://{user}@{host}:1,{host}:{port}/{dbname}",
        "postgresql://{user}:two%20words@{host}:{port}/{dbname}",
    ],
)
def test_a_url_that_libpq_accepts_serves_decisions_too(api, database_url, replica, form):
    other = replica(database_url=form.format(**conninfo_to_dict(database_url)))
    assert [other.request("GET", "/readyz").status_code, ask(other, "free"), ask(other, "free", "a")] == [200] * 3


@pytest.mark.parametrize("retry_key", [None, "a"])
def test_the_first_decision_after_idle_connections_were_cut_succeeds(api, database_url, retry_key):
    with psycopg.connect(database_url) as connection:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        assert connection.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()
    assert ask(api, "free", retry_key) == 200
