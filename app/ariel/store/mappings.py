"""The levels that an LLM gave to terms which a draft lacks. A row with no level is the worker's to finish."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ariel.engine.flow import Parameter
from ariel.records import now
from ariel.store.database import Connection
from ariel.store.rows import Row
from ariel.store.tables import mappings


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
    failures: int


def _token(wanted: Wanted) -> str:
    """Stands for a term in the index, where a long one would not fit."""
    return hashlib.sha256("\0".join(wanted).encode()).hexdigest()


def _own(wanted: Wanted) -> sa.ColumnElement[bool]:
    return (mappings.c.user_id == wanted.user_id) & (mappings.c.token == _token(wanted))


def _mapping(row: Row) -> Mapping:
    return Mapping(Wanted(row.user_id, row.draft_id, row.parameter, row.term), row.level, row.asked_until, row.failures)


def find(connection: Connection, wanted: Wanted) -> Mapping | None:
    row = connection.execute(sa.select(mappings).where(_own(wanted))).first()
    return _mapping(row) if row else None


def count(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(mappings.c.user_id == user_id)).scalar_one()


def finished(connection: Connection, user_id: str, draft_id: str) -> list[Mapping]:
    own = sa.select(mappings).where(mappings.c.user_id == user_id, mappings.c.draft_id == draft_id)
    return [_mapping(row) for row in connection.execute(own.where(mappings.c.level.is_not(None)))]


def add(connection: Connection, wanted: Wanted, asked_until: datetime, due_at: datetime) -> None:
    values = {**wanted._asdict(), "token": _token(wanted), "asked_until": asked_until, "due_at": due_at, "failures": 0}
    connection.execute(mappings.insert(), values)


def claim(connection: Connection, until: datetime) -> Mapping | None:
    due = sa.select(mappings).where(mappings.c.due_at <= now()).order_by(mappings.c.due_at).limit(1)
    if (row := connection.execute(due.with_for_update(skip_locked=True)).first()) is None:
        return None
    claimed = _mapping(row)
    connection.execute(mappings.update().where(_own(claimed.wanted)).values(due_at=until))
    return claimed


def finish(connection: Connection, wanted: Wanted, level: int) -> int | None:
    """Returns the level that stands, which is the first one stored."""
    first = mappings.update().where(_own(wanted)).values(level=sa.func.coalesce(mappings.c.level, level), due_at=None)
    stored: int | None = connection.scalar(first.returning(mappings.c.level))
    return stored


def fail(connection: Connection, wanted: Wanted, retry_at: datetime | None) -> None:
    """With no time to retry at, the term stays without a level for as long as its draft lasts."""
    unfinished = mappings.update().where(_own(wanted), mappings.c.level.is_(None))
    connection.execute(unfinished.values(due_at=retry_at, asked_until=now(), failures=mappings.c.failures + 1))


def clear(connection: Connection, user_id: str) -> None:
    connection.execute(mappings.delete().where(mappings.c.user_id == user_id))
