"""The worker's queue, for every kind of background work.

A worker claims a job by moving its due time on, so a crash only lets it fall due again. Whoever locks both a user's
row and one of their jobs takes the user's first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ariel.records import new_id, now
from ariel.store.database import Connection
from ariel.store.rows import NewRow
from ariel.store.tables import jobs

Kind = Literal["build", "draft", "mapping", "settle", "webhook", "notification"]


@dataclass(frozen=True)
class Job:
    """A claimed job."""

    kind: Kind
    user_id: str
    name: str
    body: str | None
    created_at: datetime
    failures: int
    claim: str
    claimed_at: datetime


def _named(kind: Kind, user_id: str, name: str) -> sa.ColumnElement[bool]:
    return (jobs.c.user_id == user_id) & (jobs.c.kind == kind) & (jobs.c.name == name)


def _held(job: Job) -> sa.ColumnElement[bool]:
    return _named(job.kind, job.user_id, job.name) & (jobs.c.claim == job.claim)


def add(
    connection: Connection,
    kind: Kind,
    user_id: str,
    name: str = "",
    *,
    body: str | None = None,
    due_at: datetime | None = None,
) -> None:
    """Adding a job that waits gives it the new due time. Adding one that has begun makes it run once more."""
    moment = now()
    row = {"user_id": user_id, "kind": kind, "name": name, "body": body, "created_at": moment}
    connection.execute(_adding(connection.dialect.name), row | {"due_at": due_at or moment})


def event_row(kind: Kind, user_id: str, body: str) -> NewRow:
    moment = now()
    values = {"user_id": user_id, "kind": kind, "name": new_id(), "body": body}
    return NewRow(jobs, values | {"created_at": moment, "due_at": moment, "failures": 0})


def add_for_each(connection: Connection, kind: Kind, user_ids: Sequence[str]) -> None:
    row = {"kind": kind, "name": "", "created_at": now(), "due_at": now()}
    if user_ids:
        connection.execute(_adding(connection.dialect.name), [row | {"user_id": each} for each in user_ids])


@cache
def _adding(dialect: str) -> sa.Insert:
    insert = (sqlite.insert if dialect == "sqlite" else postgresql.insert)(jobs).values(failures=0)
    begun, wanted_at = jobs.c.claim.is_not(None), insert.excluded.due_at
    changes = {"due_at": sa.case((begun, jobs.c.due_at), else_=wanted_at), "again_at": sa.case((begun, wanted_at))}
    return insert.on_conflict_do_update(index_elements=list(jobs.primary_key), set_=changes)


def waiting_since(connection: Connection, kind: Kind, user_id: str, name: str = "") -> datetime | None:
    since: datetime | None = connection.scalar(sa.select(jobs.c.created_at).where(_named(kind, user_id, name)))
    return since


def claim(connection: Connection, kind: Kind, until: datetime) -> Job | None:
    """Leases the job that has been due longest."""
    moment = now()
    due = sa.select(jobs).where(jobs.c.kind == kind, jobs.c.due_at <= moment).order_by(jobs.c.due_at).limit(1)
    if (row := connection.execute(due.with_for_update(skip_locked=True)).first()) is None:
        return None
    job = Job(kind, row.user_id, row.name, row.body, row.created_at, row.failures, new_id(), moment)
    leased = jobs.update().where(_named(kind, job.user_id, job.name))
    connection.execute(leased.values(claim=job.claim, due_at=until, again_at=None))
    return job


def is_held(connection: Connection, job: Job) -> bool:
    """False once another worker has taken it over, or its user is erased."""
    return bool(connection.scalar(sa.select(sa.exists().where(_held(job)))))


def finish(connection: Connection, job: Job, *, rest_until: datetime | None = None) -> bool:
    """Returns whether it was still held. One that was added again meanwhile waits anew, at least to `rest_until`."""
    if (row := connection.execute(sa.select(jobs.c.again_at).where(_held(job)).with_for_update()).first()) is None:
        return False
    if row.again_at is None:
        remove(connection, job.kind, job.user_id, job.name)
    else:
        anew = jobs.update().where(_held(job)).values(claim=None, again_at=None, failures=0, created_at=job.claimed_at)
        connection.execute(anew.values(due_at=max(row.again_at, rest_until or row.again_at)))
    return True


def retry(connection: Connection, job: Job, due_at: datetime) -> None:
    """The job keeps its claim, so that adding it again does not cut the pause short."""
    connection.execute(jobs.update().where(_held(job)).values(due_at=due_at, failures=job.failures + 1))


def remove(connection: Connection, kind: Kind, user_id: str, name: str | None = None) -> None:
    """Whoever holds it. With no name, all the user's jobs of this kind."""
    own = jobs.delete().where(jobs.c.user_id == user_id, jobs.c.kind == kind)
    connection.execute(own if name is None else own.where(jobs.c.name == name))


def backlog(connection: Connection, kind: Kind) -> tuple[int, datetime | None]:
    """How many jobs are unfinished, and since when the first of them is."""
    query = sa.select(sa.func.count(), sa.func.min(jobs.c.created_at)).where(jobs.c.kind == kind)
    count, oldest = connection.execute(query).one()
    return count, oldest
