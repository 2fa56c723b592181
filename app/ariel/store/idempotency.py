"""What calls with an Idempotency-Key were told."""

from dataclasses import dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from ariel.records import now
from ariel.store.database import Connection
from ariel.store.rows import NewRow
from ariel.store.tables import attempts


@dataclass(frozen=True)
class Attempt:
    """One user's part of a decided call."""

    token: str
    part: int
    user_id: str
    fingerprint: str
    revision: str
    decision_ids: list[str]
    spent_ids: list[str]
    expires_at: datetime


_BY_TOKEN = attempts.c.token == sa.bindparam("sought")
_FIND = sa.select(*(attempts.c[field.name] for field in fields(Attempt))).where(_BY_TOKEN)


def new_row(attempt: Attempt) -> NewRow:
    return NewRow(attempts, vars(attempt))


def find(connection: Connection, token: str) -> list[Attempt]:
    """Includes those that have expired, which hold the token until they are forgotten."""
    return [Attempt(*found) for found in connection.execute(_FIND, {"sought": token})]


def forget(connection: Connection, attempt: Attempt) -> None:
    """Spares the record of a call that has taken the token since it expired."""
    same_record = attempts.c.expires_at == attempt.expires_at
    connection.execute(attempts.delete().where(_BY_TOKEN, same_record), {"sought": attempt.token})


def forget_expired(connection: Connection) -> None:
    connection.execute(attempts.delete().where(attempts.c.expires_at <= now()))
