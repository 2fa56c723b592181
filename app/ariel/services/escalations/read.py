"""Finds escalations, as their caller may see them."""

from collections.abc import Collection
from dataclasses import replace

from ariel.advice.overlap import overlapping
from ariel.engine.profile import Profile
from ariel.errors import Invalid, NotFound
from ariel.records import Page, Paging, now
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.accounts.users import reading
from ariel.services.escalations.close import confirm_expiry, expire_own, is_overdue
from ariel.services.runtime import Runtime
from ariel.store import escalations
from ariel.store.database import Connection
from ariel.terms.flow import LASTING, Flow, Limit, Verdict
from ariel.terms.meaning import ORDINARY, USER


def find_escalation(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    escalation = escalations.get(connection, caller.user_id, escalation_id)
    if caller.role == "agent" and escalation.key_id != caller.id:
        raise NotFound("escalation")
    return shown_to(caller, escalation)


def shown_to(caller: Key, escalation: Escalation) -> Escalation:
    return escalation if caller.evidence else replace(escalation, explanation=None)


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


def count_pending(runtime: Runtime, user_id: str) -> int:
    with runtime.database.read() as connection:
        return escalations.count_pending(connection, user_id)


def is_inferred(question: Escalation) -> bool:
    """Whether other judgments settled it."""
    return question.status in ("approved", "denied") and question.remember is None


def is_open(question: Escalation) -> bool:
    """Until it would have expired, the user's own word may replace what other judgments settled."""
    return question.status == "pending" or (is_inferred(question) and question.expires_at > now())


def refusing(
    question: Escalation, verdict: Verdict, refuse: Collection[str], profile: Profile, to: Collection[str] = ()
) -> Escalation:
    """The question, with the data types that a yes to it leaves out, for these recipients or else for all."""
    if refuse and (verdict != "appropriate" or question.check is None):
        raise Invalid("refuse", "goes with the judgment `appropriate`, on the question of a check")
    if not set(refuse) <= {flow.data_type for flow in question.flows}:
        raise Invalid("refuse", "must name only data types of the question's flows")
    if to and not (refuse and set(to) <= {flow.data_recipient for flow in question.flows}):
        raise Invalid("refuse_to", "goes with `refuse`, and must name only recipients of the question's flows")
    if question.check is None:
        return question
    left_open = overlapping(question.flows, refuse, profile)
    check = replace(question.check, refused=sorted(set(refuse)), left_open=left_open, refused_to=sorted(set(to)))
    return replace(question, check=check)


def misreading(question: Escalation, verdict: Verdict, data_types: Collection[str]) -> tuple[Escalation, list[str]]:
    """The question with what its sentences are instead, and their digests. A category takes in its finer types."""
    if not data_types or question.status != "pending":
        return question, []
    check = question.check
    by_model = [each for each in check.findings if each.sentence] if check else []
    if not check or verdict != "appropriate" or not {each.data_type for each in by_model}.issuperset(data_types):
        raise Invalid("misread", "goes with `appropriate`, and names data types of findings that have a `sentence`")
    categories = {each.category for each in by_model if each.data_type in data_types}
    instead = [replace(flow, data_type=ORDINARY, data_subject=USER) for flow in check.flows]
    question = replace(question, check=replace(check, flows=list(dict.fromkeys([*check.flows, *instead]))))
    return question, [each.sentence for each in by_model if each.sentence and each.category in categories]


def flows_at(question: Escalation, places: Collection[int]) -> list[Flow]:
    """A URL carries no terms, so it names them by their places among the question's flows."""
    if not all(0 <= place < len(question.flows) for place in places):
        raise Invalid("refuse", "must be places among the question's flows, from 0")
    return [question.flows[place] for place in places]


def check_limit(question: Escalation, limit: Limit, *, remember: bool = True) -> None:
    if limit != LASTING and not remember:
        raise Invalid("remember", "must be true for an answer with `expires_at` or `key_id`")
    if limit.key_id not in (None, question.key_id):
        raise Invalid("key_id", "must be that of the agent which asked")
