"""Finds escalations, as their caller may see them."""

from dataclasses import replace

from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.accounts.users import reading
from ariel.services.escalations.close import confirm_expiry, expire_own, is_overdue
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
        found = find_escalation(connection, caller, escalation_id)
    return shown_to(caller, confirm_expiry(runtime, found)) if is_overdue(found) else found


def list_escalations(
    runtime: Runtime, user_id: str, status: EscalationStatus | None, paging: Paging
) -> Page[Escalation]:
    with reading(runtime, user_id) as connection:
        page = escalations.listing(connection, user_id, status, paging)
    if not any(map(is_overdue, page.items)):
        return page
    expire_own(runtime, user_id)
    return list_escalations(runtime, user_id, status, paging)
