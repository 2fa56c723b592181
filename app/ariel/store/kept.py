"""The contradictions that a user has chosen to keep."""

import sqlalchemy as sa

from ariel.store.database import Connection
from ariel.store.tables import kept


def ids(connection: Connection, user_id: str) -> set[str]:
    return set(connection.scalars(sa.select(kept.c.id).where(kept.c.user_id == user_id)))


def remove(connection: Connection, user_id: str, contradiction_id: str) -> None:
    connection.execute(kept.delete().where(kept.c.user_id == user_id, kept.c.id == contradiction_id))


def add(connection: Connection, user_id: str, contradiction_id: str) -> None:
    connection.execute(kept.insert().values(user_id=user_id, id=contradiction_id))
