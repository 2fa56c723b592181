"""Who a key is, and whom it may reach."""

import hashlib
import hmac

from ariel.errors import NotFound, Unauthenticated
from ariel.records import now
from ariel.records.accounts import ENVIRONMENT_KEY_ID, Key
from ariel.services.runtime import Runtime
from ariel.store import keys

OPERATOR = Key(ENVIRONMENT_KEY_ID, "admin", "admin", None, True, now())


def hash_secret(secret: str) -> str:
    # Secrets are 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def authenticate(runtime: Runtime, secret: str) -> Key:
    configured = runtime.settings.admin_key
    if configured and hmac.compare_digest(hash_secret(secret), hash_secret(configured.get_secret_value())):
        return OPERATOR
    with runtime.database.read() as connection:
        key = keys.find(connection, hash_secret(secret))
    if key is None:
        raise Unauthenticated
    require_unexpired(key)
    return key


def require_unexpired(key: Key) -> None:
    """An expiry never changes, so this holds for a cached key too."""
    if key.expires_at and key.expires_at <= now():
        raise Unauthenticated("This key has expired.")


def reach(caller: Key, user_id: str) -> None:
    """To a key that is bound to one user, no other exists."""
    if caller.user_id not in (None, user_id):
        raise NotFound("user")
