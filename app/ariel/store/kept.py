"""What a user has chosen to leave as it is: contradictions, and broad questions that they said no to."""

import sqlalchemy as sa

from ariel.store.database import Connection
from ariel.store.tables import kept


def ids(connection: Connection, user_id: str) -> set[str]:
    return set(connection.scalars(sa.select(kept.c.id).where(kept.c.user_id == user_id)))


def remove(connection: Connection, user_id: str, kept_id: str) -> None:
    connection.execute(kept.delete().where(kept.c.user_id == user_id, kept.c.id == kept_id))


def add(connection: Connection, user_id: str, kept_id: str) -> None:
    connection.execute(kept.insert().values(user_id=user_id, id=kept_id))
