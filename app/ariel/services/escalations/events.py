"""Queues an escalation's webhook event, in the transaction that causes it."""

from pydantic_core import to_json

from ariel.records import new_id, now
from ariel.records.escalations import Escalation
from ariel.services.runtime import Runtime
from ariel.store import jobs
from ariel.store.database import Connection


def announce(connection: Connection, runtime: Runtime, kind: str, question: Escalation) -> None:
    if runtime.settings.webhook_url:
        data = {"escalation_id": question.id, "user_id": question.user_id, "url": question.url}
        body = to_json({"type": kind, "timestamp": now(), "data": data}).decode()
        jobs.add(connection, "webhook", question.user_id, new_id(), body=body)
