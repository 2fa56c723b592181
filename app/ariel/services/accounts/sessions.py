"""Signs people in to the pages, by a user key or a link that works once."""

import secrets
from contextlib import suppress
from datetime import timedelta

from ariel import limits
from ariel.errors import Unauthenticated, Unavailable
from ariel.records import Page, Paging, now
from ariel.records.accounts import Key, Session, SignInLink
from ariel.services.accounts.access import authenticate, hash_secret
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import sessions, users


def make_link(runtime: Runtime, caller: Key, user_id: str) -> SignInLink:
    token, until = secrets.token_urlsafe(32), now() + limits.SIGN_IN_LINK
    with runtime.database.write() as connection:
        users.get(connection, user_id, lock=True)
        sessions.add(connection, user_id, caller.id, hash_secret(token), until, signed_in=False)
    return SignInLink(f"{runtime.settings.public_url}/sign-in/{token}", until)


def peek_link(runtime: Runtime, token: str) -> str | None:
    """The id of the user whom the link would sign in. Looking does not use it up."""
    with runtime.database.read() as connection:
        link = sessions.find(connection, hash_secret(token), signed_in=False)
    return link.user_id if link else None


def sign_in_by_link(runtime: Runtime, token: str) -> str:
    """Returns the session's secret."""
    secret = secrets.token_urlsafe(32)
    with runtime.database.write() as connection:
        if not sessions.redeem(connection, hash_secret(token), hash_secret(secret), now() + limits.SESSION):
            raise Unauthenticated
    return secret


def sign_in_by_key(runtime: Runtime, key_secret: str) -> str:
    """Returns the session's secret."""
    key = authenticate(runtime, key_secret)
    if key.role != "user" or key.user_id is None:
        raise Unauthenticated
    runtime.key_use.note(key)
    return start_session(runtime, key.user_id, key.id, limits.SESSION)


def start_session(runtime: Runtime, user_id: str, key_id: str, lifetime: timedelta) -> str:
    """Returns the session's secret."""
    secret = secrets.token_urlsafe(32)
    with runtime.database.write() as connection:
        users.get(connection, user_id, lock=True)
        sessions.add(connection, user_id, key_id, hash_secret(secret), now() + lifetime, signed_in=True)
    return secret


def note_browser(runtime: Runtime, secret: str, browser: str) -> None:
    """The name is a convenience. Failing here would use up a link and leave its owner signed out."""
    with suppress(Unavailable), runtime.database.write() as connection:
        sessions.set_browser(connection, hash_secret(secret), browser)


def find_session(runtime: Runtime, secret: str) -> Session | None:
    with runtime.database.read() as connection:
        return sessions.find(connection, hash_secret(secret), signed_in=True)


def as_caller(session: Session) -> Key:
    """A session may do what a user key may."""
    return Key(session.id, "user", "session", session.user_id, True, session.created_at)


def list_sessions(runtime: Runtime, user_id: str, paging: Paging) -> Page[Session]:
    with reading(runtime, user_id) as connection:
        return sessions.listing(connection, user_id, paging)


def end_session(runtime: Runtime, user_id: str, session_id: str) -> None:
    with runtime.database.write() as connection:
        users.get(connection, user_id)
        sessions.remove(connection, user_id, session_id)
