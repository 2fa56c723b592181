"""Opens an escalation, with its webhook event in the same transaction."""

from ariel.records.escalations import Escalation
from ariel.services.escalations.events import announce
from ariel.services.runtime import Runtime
from ariel.store import escalations
from ariel.store.database import Connection


def open_escalation(connection: Connection, runtime: Runtime, question: Escalation, flow_digest: str) -> None:
    escalations.add(connection, question, flow_digest)
    announce(connection, runtime, "escalation.created", question)
