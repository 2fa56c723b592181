"""One decision, what has become of it, and correcting it."""

from fastapi import Response

from ariel.services.decisions.aftermath import aftermath_of
from ariel.services.decisions.audit_log import get_decision
from ariel.services.decisions.voiding import find_rule
from ariel.services.judgments.reviews import correct_decision
from ariel.web.visits import Id, Visit, go, page_router

router = page_router()


@router.get("/activity/{id}")
def decision(visit: Visit, id: Id) -> Response:
    made = get_decision(visit.runtime, visit.caller, id)
    return visit.page(
        "decision",
        decision=made,
        since=aftermath_of(visit.runtime, visit.caller, made),
        rule=find_rule(visit.runtime, visit.user, made.flow, made.recipient_role),
    )


@router.post("/activity/{id}/wrong")
def correct(visit: Visit, id: Id) -> Response:
    correct_decision(visit.runtime, visit.caller, id)
    return go(f"/activity/{id}", "corrected")
