"""Sign-in links, and the sessions that they become. Only a hash of each secret is stored."""

from datetime import datetime

import sqlalchemy as sa

from ariel.errors import NotFound
from ariel.records import Page, Paging, new_id, now
from ariel.records.accounts import Session
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import keys, sessions


def _session(row: Row) -> Session:
    return Session(row.id, row.user_id, row.created_at, row.expires_at, row.browser)


def _live(*, signed_in: bool) -> sa.ColumnElement[bool]:
    """A link or session ends with the key that it came from."""
    ended = sa.exists().where(
        keys.c.id == sessions.c.key_id, keys.c.revoked_at.is_not(None) | (keys.c.expires_at <= now())
    )
    return (sessions.c.signed_in == signed_in) & (sessions.c.expires_at > now()) & ~ended


def add(
    connection: Connection, user_id: str, key_id: str, secret_hash: str, until: datetime, *, signed_in: bool
) -> None:
    values = {"user_id": user_id, "key_id": key_id, "digest": secret_hash, "signed_in": signed_in}
    connection.execute(sessions.insert().values(id=new_id(), created_at=now(), expires_at=until, **values))


def find(connection: Connection, secret_hash: str, *, signed_in: bool) -> Session | None:
    row = connection.execute(
        sa.select(sessions).where(sessions.c.digest == secret_hash, _live(signed_in=signed_in))
    ).first()
    return _session(row) if row else None


def redeem(connection: Connection, link_hash: str, secret_hash: str, until: datetime) -> bool:
    """Turns a link into a session, which only one caller can do."""
    link = sessions.update().where(sessions.c.digest == link_hash, _live(signed_in=False))
    session = link.values(digest=secret_hash, signed_in=True, created_at=now(), expires_at=until)
    return bool(connection.execute(session).rowcount)


def set_browser(connection: Connection, secret_hash: str, browser: str) -> None:
    connection.execute(sessions.update().where(sessions.c.digest == secret_hash).values(browser=browser))


def listing(connection: Connection, user_id: str, paging: Paging) -> Page[Session]:
    query = sa.select(sessions).where(sessions.c.user_id == user_id, _live(signed_in=True))
    return page(connection, query, sessions.c.id, paging, _session)


def remove(connection: Connection, user_id: str, session_id: str) -> None:
    if not connection.execute(
        sessions.delete().where(sessions.c.user_id == user_id, sessions.c.id == session_id)
    ).rowcount:
        raise NotFound("session")


def forget_expired(connection: Connection) -> None:
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now()))
