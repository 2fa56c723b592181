"""Applies the retention period."""

from datetime import timedelta

from ariel.records import now
from ariel.services.runtime import Runtime
from ariel.store import retention

_AT_ONCE = 1000


def apply_retention(runtime: Runtime) -> bool:
    """Returns whether more may be left."""
    if (days := runtime.settings.retention_days) is None:
        return False
    with runtime.database.write() as connection:
        return retention.delete_before(connection, now() - timedelta(days=days), _AT_ONCE)
