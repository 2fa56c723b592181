"""Routes for escalations."""

import asyncio
from typing import Annotated, Literal

from fastapi import Query, Request

from ariel import limits
from ariel.advice.answer_scopes import ScopeName, Widening
from ariel.api.auth import Id, OwnUser, Paged, Person, PersonOrAgent, Service, keyed_router
from ariel.api.errors import documented
from ariel.api.middleware.shedding import idle
from ariel.inputs import Name
from ariel.inputs.escalations import AnswerInput
from ariel.inputs.times import Expiry
from ariel.records import Page
from ariel.records.escalations import Escalation, EscalationStatus, Preview
from ariel.services.escalations import answer, read
from ariel.services.escalations.preview import preview
from ariel.terms.flow import Limit, Verdict

router = keyed_router("escalations")

# By place, since a URL carries no terms.
Places = Annotated[
    tuple[int, ...], Query(description="Places in `check.flows`, from 0, whose data types a yes would leave out.")
]


@router.get("/v1/escalations/{id}")
async def get_escalation(
    id: Id,
    caller: PersonOrAgent,
    runtime: Service,
    request: Request,
    wait: Annotated[float, Query(ge=0, le=limits.WAIT_SECONDS, description="Seconds to wait while it is pending.")] = 0,
) -> Escalation:
    """An approval is no allow: ask for the decision again."""
    escalation = await asyncio.to_thread(read.get_escalation, runtime, caller, id)
    if escalation.status != "pending" or not wait:
        return escalation
    with idle(request.scope):
        return read.shown_to(caller, await request.state.watcher.wait(escalation, wait))


@router.get("/v1/escalations/{id}/preview")
def preview_answer(
    id: Id,
    judgment: Verdict,
    caller: Person,
    runtime: Service,
    refuse: Places = (),
    refuse_to: Annotated[
        tuple[int, ...], Query(description="The same, for the recipients that it is refused to.")
    ] = (),
    scope: ScopeName = "recipient",
    any_purpose: bool = False,
    category: bool = False,
    expires_at: Expiry | None = None,
    key_id: Name | None = None,
) -> Preview:
    """The nearest earlier judgments, and what else this answer would settle if it were remembered."""
    widening = Widening(scope, any_purpose, category)
    return preview(runtime, caller, id, judgment, refuse, refuse_to, widening, Limit(expires_at, key_id))


@router.post("/v1/escalations/{id}/judgment", responses=documented(409))
def answer_escalation(id: Id, body: AnswerInput, caller: Person, runtime: Service) -> Escalation:
    """Where a rule demands a yes each time, a yes is not remembered. Where one denies the flow, a yes is refused."""
    return answer.answer(
        runtime,
        caller,
        id,
        body.judgment,
        remember=body.remember,
        keep=body.keep,
        refuse=body.refuse,
        refuse_to=body.refuse_to,
        misread=body.misread,
        widening=body.widening,
        limit=body.limit,
    )


@router.delete("/v1/escalations/{id}", responses=documented(409))
def cancel_escalation(id: Id, caller: PersonOrAgent, runtime: Service) -> Escalation:
    """Withdraws a pending question. It leaves no judgment."""
    return answer.cancel(runtime, caller, id)


@router.get("/v1/users/{user}/escalations")
def list_escalations(
    user: OwnUser, runtime: Service, paging: Paged, status: Literal[EscalationStatus, "all"] = "pending"
) -> Page[Escalation]:
    """The inbox."""
    return read.list_escalations(runtime, user, None if status == "all" else status, paging)
