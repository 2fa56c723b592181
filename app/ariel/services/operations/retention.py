"""Deletes what has outlived its use or the retention period."""

from datetime import timedelta

from ariel import limits
from ariel.records import now
from ariel.services.runtime import Runtime
from ariel.store import idempotency, memories, receipts, retention, sessions

_AT_ONCE = 1000
# A retry reads its stored decisions, and a one-time answer lives in its escalation.
_SHORTEST = max(limits.RETRY_WINDOW, limits.ONE_TIME_ANSWER)


def forget_expired(runtime: Runtime) -> bool:
    """Forgets old idempotency keys, receipts and sessions. None is left afterwards."""
    with runtime.database.write() as connection:
        idempotency.forget_expired(connection)
        receipts.forget_expired(connection)
        sessions.forget_expired(connection)
        memories.forget_expired(connection)
    return False


def apply_retention(runtime: Runtime) -> bool:
    """Returns whether more may be left."""
    if (days := runtime.settings.retention_days) is None:
        return False
    with runtime.database.write() as connection:
        return retention.delete_before(connection, now() - max(timedelta(days=days), _SHORTEST), _AT_ONCE)
