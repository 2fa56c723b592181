"""The levels that an LLM gave to terms which a draft lacks. Each has a job until it is finished or given up."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ariel.records import now
from ariel.store import jobs
from ariel.store.database import Connection
from ariel.store.jobs import Job
from ariel.store.rows import Row
from ariel.store.tables import mappings
from ariel.terms.flow import Parameter


class Wanted(NamedTuple):
    user_id: str
    draft_id: str
    parameter: Parameter
    term: str


@dataclass(frozen=True)
class Mapping:
    wanted: Wanted
    level: int | None
    asked_until: datetime  # The end of the first attempt, which other askers wait for.


def _token(wanted: Wanted) -> str:
    """Stands for a term in the index, where a long one would not fit."""
    return hashlib.sha256("\0".join(wanted).encode()).hexdigest()


def _own(wanted: Wanted) -> sa.ColumnElement[bool]:
    return (mappings.c.user_id == wanted.user_id) & (mappings.c.token == _token(wanted))


def _mapping(row: Row) -> Mapping:
    return Mapping(Wanted(row.user_id, row.draft_id, row.parameter, row.term), row.level, row.asked_until)


def find(connection: Connection, wanted: Wanted) -> Mapping | None:
    row = connection.execute(sa.select(mappings).where(_own(wanted))).first()
    return _mapping(row) if row else None


def count(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(mappings.c.user_id == user_id)).scalar_one()


def finished(connection: Connection, user_id: str, draft_id: str) -> list[Mapping]:
    own = sa.select(mappings).where(mappings.c.user_id == user_id, mappings.c.draft_id == draft_id)
    return [_mapping(row) for row in connection.execute(own.where(mappings.c.level.is_not(None)))]


def add(connection: Connection, wanted: Wanted, asked_until: datetime, due_at: datetime) -> None:
    """The caller makes the first attempt. The worker follows at `due_at`, unless that has given a level."""
    connection.execute(mappings.insert(), {**wanted._asdict(), "token": _token(wanted), "asked_until": asked_until})
    jobs.add(connection, "mapping", wanted.user_id, _token(wanted), due_at=due_at)


def leave_to_worker(connection: Connection, wanted: Wanted) -> None:
    """Ends the first attempt, so that nobody waits for it."""
    unfinished = mappings.update().where(_own(wanted), mappings.c.level.is_(None))
    if connection.execute(unfinished.values(asked_until=now())).rowcount:
        jobs.add(connection, "mapping", wanted.user_id, _token(wanted))


def wanted_by(connection: Connection, job: Job) -> Wanted:
    own = sa.select(mappings).where(mappings.c.user_id == job.user_id, mappings.c.token == job.name)
    return _mapping(connection.execute(own).one()).wanted


def finish(connection: Connection, wanted: Wanted, level: int) -> int | None:
    """Returns the level that stands, which is the first one stored."""
    first = mappings.update().where(_own(wanted)).values(level=sa.func.coalesce(mappings.c.level, level))
    stored: int | None = connection.scalar(first.returning(mappings.c.level))
    jobs.remove(connection, "mapping", wanted.user_id, _token(wanted))
    return stored


def clear(connection: Connection, user_id: str) -> None:
    connection.execute(mappings.delete().where(mappings.c.user_id == user_id))
    jobs.remove(connection, "mapping", user_id)
