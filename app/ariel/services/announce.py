"""Opens and closes escalations, each with its webhook event in the same transaction."""

from datetime import datetime

from pydantic_core import to_json

from ariel.records import Escalation, EscalationStatus, now
from ariel.services.runtime import Runtime
from ariel.store import escalations, outbox
from ariel.store.database import Connection


def open_question(connection: Connection, runtime: Runtime, question: Escalation, flow_digest: str) -> None:
    escalations.add(connection, question, flow_digest)
    _announce(connection, runtime, "escalation.created", question)


def close_question(
    connection: Connection,
    runtime: Runtime,
    question: Escalation,
    status: EscalationStatus,
    *,
    remember: bool | None = None,
    once_until: datetime | None = None,
) -> None:
    escalations.resolve(connection, question, status, remember=remember, once_until=once_until)
    _announce(connection, runtime, "escalation.resolved", question)


def _announce(connection: Connection, runtime: Runtime, kind: str, question: Escalation) -> None:
    if runtime.settings.webhook_url:
        data = {"escalation_id": question.id, "user_id": question.user_id, "url": question.url}
        outbox.add(connection, question.user_id, to_json({"type": kind, "timestamp": now(), "data": data}).decode())
