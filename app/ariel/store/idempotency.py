"""What requests with an Idempotency-Key were answered."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime

import sqlalchemy as sa

from ariel.records import now
from ariel.store.database import Connection
from ariel.store.tables import retries


@dataclass(frozen=True)
class Attempt:
    """One user's part of an answered request."""

    token: str
    user_id: str
    fingerprint: str
    revision: str
    decision_ids: list[str]
    spent_ids: list[str]
    expires_at: datetime


_BY_TOKEN = retries.c.token == sa.bindparam("sought")
_FIND = sa.select(*(retries.c[field.name] for field in fields(Attempt))).where(_BY_TOKEN)
_LOCK = sa.text("SELECT pg_advisory_xact_lock(hashtextextended(:token, 0))")


def lock(connection: Connection, token: str) -> None:
    """Orders the calls with one token, which need not share a user. Take it before any user's row.

    SQLite has one writer at a time already.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(_LOCK, {"token": token})


def find(connection: Connection, token: str) -> list[Attempt]:
    return [Attempt(*row) for row in connection.execute(_FIND, {"sought": token})]


def forget(connection: Connection, token: str) -> None:
    connection.execute(retries.delete().where(_BY_TOKEN), {"sought": token})


def add(connection: Connection, attempts: Sequence[Attempt]) -> None:
    connection.execute(retries.insert(), [vars(attempt) for attempt in attempts])


def forget_expired(connection: Connection) -> None:
    connection.execute(retries.delete().where(retries.c.expires_at <= now()))
