"""Closes escalations, each with its webhook event."""

from datetime import datetime

from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.escalations.events import announce
from ariel.services.runtime import Runtime
from ariel.store import escalations
from ariel.store.database import Connection

_EXPIRED_AT_ONCE = 500


def expire(runtime: Runtime) -> bool:
    """Closes overdue questions. Returns whether more may be left."""
    with runtime.database.write() as connection:
        overdue = escalations.overdue(connection, _EXPIRED_AT_ONCE)
        for question in overdue:
            close_escalation(connection, runtime, question, "expired")
    return len(overdue) == _EXPIRED_AT_ONCE


def close_escalation(
    connection: Connection,
    runtime: Runtime,
    question: Escalation,
    status: EscalationStatus,
    *,
    remember: bool | None = None,
    once_until: datetime | None = None,
) -> None:
    escalations.resolve(connection, question, status, remember=remember, once_until=once_until)
    announce(connection, runtime, "escalation.resolved", question)
