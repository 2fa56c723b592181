"""Webhook events that await delivery."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ariel.records import new_id, now
from ariel.store.database import Connection
from ariel.store.tables import outbox


@dataclass(frozen=True)
class Event:
    id: str
    body: str
    created_at: datetime
    failures: int


def add(connection: Connection, user_id: str, body: str) -> None:
    values = {"id": new_id(), "user_id": user_id, "body": body, "created_at": now(), "due_at": now(), "failures": 0}
    connection.execute(outbox.insert(), values)


def claim(connection: Connection, until: datetime) -> Event | None:
    due = sa.select(*outbox.c["id", "body", "created_at", "failures"]).where(outbox.c.due_at <= now())
    row = connection.execute(due.order_by(outbox.c.due_at).limit(1).with_for_update(skip_locked=True)).first()
    if row is None:
        return None
    connection.execute(outbox.update().where(outbox.c.id == row.id).values(due_at=until))
    return Event(*row)


def fail(connection: Connection, event: Event, retry_at: datetime) -> None:
    connection.execute(
        outbox.update().where(outbox.c.id == event.id).values(due_at=retry_at, failures=event.failures + 1)
    )


def remove(connection: Connection, event: Event) -> None:
    connection.execute(outbox.delete().where(outbox.c.id == event.id))


def backlog(connection: Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(outbox)).scalar_one()
