"""One decision, what has become of it, and correcting it."""

from functools import partial

from fastapi import Response

from ariel.records.checks import CallSummary
from ariel.services.decisions.aftermath import aftermath_of
from ariel.services.decisions.audit_log import get_decision
from ariel.services.decisions.voiding import find_rule
from ariel.services.judgments.reviews import correct_decision
from ariel.web.changing import change
from ariel.web.visits import Id, Visit, page_router

router = page_router()


@router.get("/activity/{id}")
def decision(visit: Visit, id: Id) -> Response:
    made = get_decision(visit.runtime, visit.caller, id)
    since = aftermath_of(visit.runtime, visit.caller, made)
    return visit.page(
        "decision",
        decision=made,
        since=since,
        whole=made.check and CallSummary.of(made.check.tool, [each.flow for each in since.parts]),
        rule=find_rule(visit.runtime, visit.user, made.flow, made.recipient_role),
    )


@router.post("/activity/{id}/wrong")
def correct(visit: Visit, id: Id) -> Response:
    return change(visit, partial(correct_decision, caller=visit.caller, decision_id=id), f"/activity/{id}", "corrected")
