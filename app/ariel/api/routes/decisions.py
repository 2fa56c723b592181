"""Routes for decisions."""

from fastapi import Request, Response

from ariel import limits
from ariel.api.auth import Agent, DecisionRoute, Id, OwnUser, Paged, Person, Service, count_extra_requests, keyed_router
from ariel.engine.ruling import Outcome, Reason
from ariel.errors import Invalid
from ariel.inputs import Text
from ariel.inputs.decisions import BatchInput, DecisionInput
from ariel.records import Page
from ariel.records.decisions import Decision, Decisions, Logged
from ariel.services.decisions import audit_log
from ariel.services.decisions.call import Call
from ariel.services.decisions.decide import Decider

asking = keyed_router("decisions", DecisionRoute)
router = keyed_router("decisions")

_RETRY_HEADER = {
    "name": "idempotency-key",
    "in": "header",
    "description": "Makes a retry harmless for 10 minutes.",
    "schema": {"type": "string", "minLength": 1, "maxLength": limits.IDEMPOTENCY_KEY_CHARACTERS},
}
RETRIABLE = {"parameters": [_RETRY_HEADER]}


def idempotency_key(request: Request) -> str | None:
    """Not a `Header` parameter, for which FastAPI would go through all the headers of every decision."""
    key = request.headers.get("idempotency-key")
    if key is not None and not 1 <= len(key) <= limits.IDEMPOTENCY_KEY_CHARACTERS:
        raise Invalid("idempotency-key", f"must have 1 to {limits.IDEMPOTENCY_KEY_CHARACTERS} characters")
    return key


async def decide_call(request: Request, call: Call) -> list[Logged]:
    decider: Decider = request.scope["state"]["decider"]
    try:
        return await decider.decide(call)
    finally:
        if call.model_jobs > 1:
            count_extra_requests(request, call.caller, min(call.model_jobs, len(call.requests)) - 1)


@asking.post("/v1/decisions", response_model=Decision, openapi_extra=RETRIABLE)
async def decide(body: DecisionInput, caller: Agent, request: Request) -> Response:
    """May this flow happen? Only `allow` means yes. After an `escalate` is answered, ask again."""
    [made] = await decide_call(request, Call(caller, [body], False, idempotency_key(request)))
    return Response(made.json, media_type="application/json")


@asking.post("/v1/decisions/batch", response_model=Decisions, openapi_extra=RETRIABLE)
async def decide_batch(body: BatchInput, caller: Agent, request: Request) -> Response:
    """The decisions, in order, that the requests would get one at a time. All are stored or none."""
    made = await decide_call(request, Call(caller, body.requests, body.together, idempotency_key(request)))
    return Response(f'{{"decisions":[{",".join(each.json for each in made)}]}}', media_type="application/json")


@router.get("/v1/decisions/{id}")
def get_decision(id: Id, caller: Person, runtime: Service) -> Decision:
    return audit_log.get_decision(runtime, caller, id)


@router.get("/v1/users/{user}/decisions")
def list_decisions(
    user: OwnUser,
    runtime: Service,
    paging: Paged,
    decision: Outcome | None = None,
    reason: Reason | None = None,
    key_id: Text | None = None,
    dry_run: bool | None = None,
) -> Page[Decision]:
    """The audit log."""
    return audit_log.list_decisions(runtime, user, decision, reason, key_id, paging, dry_run=dry_run)
