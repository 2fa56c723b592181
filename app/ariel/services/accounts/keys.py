"""Makes, lists and revokes keys."""

import secrets
from collections.abc import Collection
from dataclasses import replace

from ariel import limits
from ariel.errors import Forbidden, Invalid, NotFound
from ariel.inputs.accounts import KeyInput
from ariel.records import Page, Paging, new_id, now
from ariel.records.accounts import Key, NewKey, Role
from ariel.services.accounts.access import hash_secret, reach
from ariel.services.escalations.close import close_escalation
from ariel.services.runtime import Runtime
from ariel.store import escalations, keys, schema, users
from ariel.store.database import Connection


def create_key(runtime: Runtime, caller: Key, wanted: KeyInput) -> NewKey:
    user_id = wanted.user_id or caller.user_id
    if caller.role != "admin" and wanted.role != "agent":
        raise Forbidden("A user can make agent keys only.")
    if wanted.role == "user" and user_id is None:
        raise Invalid("user_id", "is required for a user key")
    if wanted.role in ("admin", "metrics") and user_id is not None:
        raise Invalid("user_id", f"must be left out for the role {wanted.role}")
    if wanted.role != "agent" and wanted.evidence is False:
        raise Invalid("evidence", "can be withheld from agent keys only")
    if wanted.role != "agent" and wanted.data_sender is not None:
        raise Invalid("data_sender", "can be fixed for agent keys only")
    evidence = caller.role == "admin" if wanted.evidence is None else wanted.evidence
    with runtime.database.write() as connection:
        if user_id is not None:
            reach(caller, user_id)
            users.get(connection, user_id, lock=True)
            if caller.role != "admin" and keys.count(connection, user_id) >= limits.OWN_KEYS:
                raise Invalid("keys", f"a user can have at most {limits.OWN_KEYS}; revoke one first")
        key = Key(new_id(), wanted.role, wanted.name, user_id, evidence, now(), wanted.data_sender, wanted.expires_at)
        return _add(connection, key)


def create_first_admin_key(runtime: Runtime) -> NewKey | None:
    if runtime.settings.admin_key:
        return None
    with runtime.database.write() as connection:
        schema.lock_setup(connection)
        if keys.ever_had_admin(connection):
            return None
        return _add(connection, Key(new_id(), "admin", "first admin key", None, True, now()))


def _add(connection: Connection, key: Key) -> NewKey:
    secret = f"ariel_{secrets.token_hex(32)}"
    key = replace(key, ends_with=secret[-4:])
    keys.add(connection, key, hash_secret(secret))
    return NewKey(**vars(key), key=secret)


def list_keys(runtime: Runtime, caller: Key, paging: Paging, role: Role | None = None) -> Page[Key]:
    """A user gets their agent keys, unless they ask for another role."""
    with runtime.database.read() as connection:
        page = keys.listing(connection, caller.user_id, role or ("agent" if caller.user_id else None), paging)
    return Page([runtime.key_use.up_to_date(key) for key in page.items], page.next)


def revoke_key(runtime: Runtime, caller: Key, key_id: str) -> None:
    """Also withdraws the key's open questions, whose answers nobody could use."""
    with runtime.database.write() as connection:
        if not keys.exists(connection, caller.user_id, key_id):
            raise NotFound("key")
        _withdraw_escalations(connection, runtime, key_id)
        keys.revoke(connection, key_id)
    # Calls that were under way may have opened more. Their users cannot be locked while the key is, or this could
    # deadlock with those calls.
    with runtime.database.write() as connection:
        _withdraw_escalations(connection, runtime, key_id)


def _withdraw_escalations(connection: Connection, runtime: Runtime, key_id: str) -> None:
    for user_id in escalations.users_asked_by(connection, key_id):
        users.change_escalations(connection, user_id)
        for escalation in escalations.pending(connection, user_id):
            if escalation.key_id == key_id:
                close_escalation(connection, runtime, escalation, "cancelled")


def agent_names(runtime: Runtime, key_ids: Collection[str], user_id: str) -> dict[str, str]:
    """By id, of those that can ask about this user."""
    with runtime.database.read() as connection:
        return keys.names(connection, key_ids, user_id)
