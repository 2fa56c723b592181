"""Queues an escalation's webhook event, in the transaction that causes it."""

from pydantic_core import to_json

from ariel.records import now
from ariel.records.escalations import Escalation
from ariel.services.runtime import Runtime
from ariel.store import outbox
from ariel.store.database import Connection


def announce(connection: Connection, runtime: Runtime, kind: str, question: Escalation) -> None:
    if runtime.settings.webhook_url:
        data = {"escalation_id": question.id, "user_id": question.user_id, "url": question.url}
        outbox.add(connection, question.user_id, to_json({"type": kind, "timestamp": now(), "data": data}).decode())
