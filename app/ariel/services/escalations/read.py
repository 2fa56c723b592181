"""Finds escalations, as their caller may see them."""

from dataclasses import replace

from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import escalations
from ariel.store.database import Connection


def find_escalation(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    question = escalations.get(connection, caller.user_id, escalation_id)
    if caller.role == "agent" and question.key_id != caller.id:
        raise NotFound("escalation")
    return shown_to(caller, question)


def shown_to(caller: Key, question: Escalation) -> Escalation:
    return question if caller.evidence else replace(question, explanation=None)


def get_escalation(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.read() as connection:
        return find_escalation(connection, caller, escalation_id)


def list_escalations(
    runtime: Runtime, user_id: str, status: EscalationStatus | None, paging: Paging
) -> Page[Escalation]:
    with reading(runtime, user_id) as connection:
        return escalations.listing(connection, user_id, status, paging)
