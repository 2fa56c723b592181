"""Closes escalations, each with its webhook event."""

from contextlib import suppress
from datetime import datetime

from ariel.errors import NotFound
from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.escalations.events import event_rows
from ariel.services.runtime import Runtime
from ariel.store import escalations, users
from ariel.store.database import Connection
from ariel.store.rows import insert

_USERS_AT_ONCE = 100


def expire(runtime: Runtime) -> bool:
    """Closes overdue escalations. Returns whether more may be left."""
    with runtime.database.read() as connection:
        user_ids = escalations.users_with_overdue(connection, _USERS_AT_ONCE)
    for user_id in user_ids:
        with suppress(NotFound):
            expire_own(runtime, user_id)
    return len(user_ids) == _USERS_AT_ONCE


def expire_own(runtime: Runtime, user_id: str) -> None:
    """Takes the user's lock, so that an answer which is being stored either comes first or is refused."""
    with runtime.database.write() as connection:
        users.get(connection, user_id, lock=True)
        for escalation in escalations.overdue(connection, user_id):
            close_escalation(connection, runtime, escalation, "expired")


def is_overdue(escalation: Escalation) -> bool:
    """Expired by this machine's clock alone. An answer may still be on its way, or reach a replica that is behind."""
    return escalation.status == "expired" and escalation.resolved_at is None


def confirm_expiry(runtime: Runtime, escalation: Escalation) -> Escalation:
    """Makes an overdue escalation's status final, whichever it turns out to be, before anyone is told."""
    expire_own(runtime, escalation.user_id)
    with runtime.database.read() as connection:
        return escalations.get(connection, escalation.user_id, escalation.id)


def close_escalation(
    connection: Connection,
    runtime: Runtime,
    escalation: Escalation,
    status: EscalationStatus,
    *,
    remember: bool | None = None,
    once_until: datetime | None = None,
) -> None:
    escalations.resolve(connection, escalation, status, remember=remember, once_until=once_until)
    insert(connection, event_rows(runtime.settings, "escalation.resolved", escalation))
