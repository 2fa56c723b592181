"""What came of the forms that were sent lately. A row with nothing sealed in it is a form still under way."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ariel.records import now
from ariel.store.database import Connection
from ariel.store.rows import Row
from ariel.store.tables import receipts, users

_LARGE_BYTES = 2**20


def claim(connection: Connection, receipt_id: str, until: datetime) -> bool:
    """Returns whether the form is new. The row has no owner yet, so it outlives an erasure that the form asks for."""
    connection.execute(receipts.delete().where(receipts.c.id == receipt_id, receipts.c.expires_at <= now()))
    insert = (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(receipts)
    statement = insert.values(id=receipt_id, expires_at=until).on_conflict_do_nothing()
    return connection.execute(statement.returning(receipts.c.id)).first() is not None


def finish(connection: Connection, receipt_id: str, user_id: str | None, sealed: bytes) -> None:
    user = sa.select(users.c.id).where(users.c.id == user_id)
    owner = connection.scalar(user.with_for_update(read=True, key_share=True))
    connection.execute(receipts.update().where(receipts.c.id == receipt_id).values(user_id=owner, sealed=sealed))


def keep_latest(connection: Connection, user_id: str, count: int) -> None:
    """Of large ones, which are previews that carry a file, only the last."""
    own = sa.select(receipts.c.id).where(receipts.c.user_id == user_id).order_by(receipts.c.expires_at.desc())
    large = own.where(sa.func.length(receipts.c.sealed) > _LARGE_BYTES)
    for older in (own.offset(count), large.offset(1)):
        connection.execute(receipts.delete().where(receipts.c.id.in_(older)))


def find(connection: Connection, receipt_id: str) -> Row | None:
    query = sa.select(receipts.c.sealed).where(receipts.c.id == receipt_id, receipts.c.expires_at > now())
    return connection.execute(query).first()


def remove(connection: Connection, receipt_id: str) -> None:
    connection.execute(receipts.delete().where(receipts.c.id == receipt_id))


def forget_expired(connection: Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.expires_at <= now()))
