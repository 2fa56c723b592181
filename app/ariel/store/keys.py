"""Keys. Only a hash of each secret is stored."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from datetime import datetime

import sqlalchemy as sa

from ariel.errors import Unauthenticated
from ariel.records import Page, Paging, now
from ariel.records.accounts import ENVIRONMENT_KEY_ID, Key, Role
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import keys

SHOWN = tuple(field.name for field in fields(Key))
_ACTIVE = sa.select(keys).where(keys.c.revoked_at.is_(None))
_BY_DIGEST = _ACTIVE.where(keys.c.digest == sa.bindparam("digest"))
_BY_ID = _ACTIVE.where(keys.c.id == sa.bindparam("id"))


def _key(row: Row) -> Key:
    return Key(*(getattr(row, name) for name in SHOWN))


def _managed_by(owner: str | None) -> list[sa.ColumnElement[bool]]:
    """A user manages their own keys; no owner means every key."""
    return [] if owner is None else [keys.c.user_id == owner]


def add(connection: Connection, key: Key, secret_hash: str) -> None:
    connection.execute(keys.insert().values(digest=secret_hash, **vars(key)))


def find(connection: Connection, secret_hash: str) -> Key | None:
    row = connection.execute(_BY_DIGEST, {"digest": secret_hash}).first()
    return _key(row) if row else None


def require_active(connection: Connection, key_id: str, *, lock: bool = False) -> None:
    """The lock holds off a revocation. Take it after any user's, which is the order of erasure."""
    query = _BY_ID.with_for_update(read=True) if lock else _BY_ID
    if key_id != ENVIRONMENT_KEY_ID and connection.execute(query, {"id": key_id}).first() is None:
        raise Unauthenticated


def set_last_uses(connection: Connection, uses: Mapping[str, datetime]) -> None:
    """Skips a key that is locked: waiting for several could deadlock with an erasure."""
    at = sa.bindparam("at", type_=keys.c.last_used_at.type)
    behind = sa.select(keys.c.id).where(
        keys.c.id == sa.bindparam("key"), keys.c.last_used_at.is_(None) | (keys.c.last_used_at < at)
    )
    free = behind.with_for_update(key_share=True, skip_locked=True).correlate(None).scalar_subquery()
    statement = keys.update().where(keys.c.id == free).values(last_used_at=at)
    connection.execute(statement, [{"key": key_id, "at": moment} for key_id, moment in uses.items()])


def ever_had_admin(connection: Connection) -> bool:
    return connection.scalar(sa.select(keys.c.id).where(keys.c.role == "admin").limit(1)) is not None


def listing(connection: Connection, owner: str | None, role: Role | None, paging: Paging) -> Page[Key]:
    query = _ACTIVE.where(*_managed_by(owner))
    return page(connection, query.where(keys.c.role == role) if role else query, keys.c.id, paging, _key)


def count(connection: Connection, owner: str) -> int:
    """Of their agent keys."""
    agents = _ACTIVE.where(*_managed_by(owner), keys.c.role == "agent")
    return connection.scalar(agents.with_only_columns(sa.func.count(keys.c.id))) or 0


def exists(connection: Connection, owner: str | None, key_id: str) -> bool:
    return connection.scalar(sa.select(keys.c.id).where(keys.c.id == key_id, *_managed_by(owner))) is not None


def names(connection: Connection, key_ids: Collection[str], user_id: str) -> dict[str, str]:
    """By id, of those that can ask about this user."""
    reaching = keys.c.role.in_(["agent", "admin"]) & (keys.c.user_id.is_(None) | (keys.c.user_id == user_id))
    found = {row.id: row.name for row in connection.execute(_ACTIVE.where(keys.c.id.in_(key_ids), reaching))}
    return found | {ENVIRONMENT_KEY_ID: "admin"} if ENVIRONMENT_KEY_ID in key_ids else found


def revoke(connection: Connection, key_id: str) -> None:
    connection.execute(keys.update().where(keys.c.id == key_id, keys.c.revoked_at.is_(None)).values(revoked_at=now()))
