"""The OpenID AuthZEN Authorization API 1.0. It ignores unknown fields, and answers a bad request with 400."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field, StrictBool, ValidationError

from ariel import limits
from ariel.api.auth import Admit, Agent, KeyedRoute, Service, keyed_router
from ariel.api.errors import documented, invalid_fields
from ariel.api.routes.decisions import decide_call
from ariel.errors import Forbidden, Invalid, Malformed, NotFound, UnsupportedType
from ariel.inputs import FlowInput, Recipient, RecipientRole, Term, UserId, first_problem
from ariel.inputs.decisions import DecisionInput
from ariel.records.accounts import Key
from ariel.records.decisions import Decision
from ariel.services.decisions.call import Call

_ONE, _MANY = "/access/v1/evaluation", "/access/v1/evaluations"
_STOPS_AT = {"deny_on_first_deny": False, "permit_on_first_permit": True}
_ITEM_STATUSES = {Invalid: 400, Forbidden: 403, NotFound: 404}
_EXAMPLE: Any = {
    "subject": {"type": "user", "id": "user-1"},
    "action": {"name": "share"},
    "resource": {"type": "data_type", "id": "phone number"},
    "context": {"data_recipient": "restaurant", "transmission_principle": "table reservation"},
}


class _Route(KeyedRoute):
    async def serve(self, request: Request, admit: Admit) -> Response:
        try:
            return await super().serve(request, admit)
        except RequestValidationError as error:
            raise Malformed("; ".join(map(str, invalid_fields(error)))) from None
        except (Invalid, UnsupportedType) as error:
            raise Malformed(str(error)) from None


router = keyed_router("authzen", _Route)
discovery = APIRouter(tags=["authzen"])


class Subject(BaseModel):
    type: Literal["user"]
    id: UserId


class Action(BaseModel):
    name: Literal["share"]


class Resource(BaseModel):
    type: Literal["data_type"]
    id: Term


class OtherTerms(BaseModel):
    data_subject: Term = FlowInput.model_fields["data_subject"].default
    data_sender: Term = FlowInput.model_fields["data_sender"].default
    data_recipient: Recipient
    transmission_principle: Term
    recipient_role: RecipientRole = None
    dry_run: StrictBool = False


class Evaluation(BaseModel):
    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    subject: Subject
    action: Action
    resource: Resource
    context: OtherTerms

    def request(self) -> DecisionInput:
        beside = {"recipient_role", "dry_run"}
        flow = FlowInput(data_type=self.resource.id, **self.context.model_dump(exclude=beside))
        return DecisionInput(user_id=self.subject.id, flow=flow, **self.context.model_dump(include=beside))


class Options(BaseModel):
    evaluations_semantic: Literal["execute_all", "deny_on_first_deny", "permit_on_first_permit"] = "execute_all"


class Evaluations(BaseModel):
    """Each item's `subject`, `action`, `resource` or `context` replaces the one here as a whole."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE | {"evaluations": [{}]}]})

    subject: dict[str, Any] | None = None
    action: dict[str, Any] | None = None
    resource: dict[str, Any] | None = None
    context: dict[str, Any] | None = None
    evaluations: list[Any] | None = Field(None, max_length=limits.BATCH_REQUESTS)
    options: Options | None = None


@dataclass(frozen=True)
class ItemError:
    status: int
    message: str


@dataclass(frozen=True)
class Failure:
    error: ItemError


@dataclass(frozen=True)
class Evaluated:
    """Only an allow is true. `context` is Ariel's own decision, with its escalation."""

    decision: bool
    context: Decision | Failure


@dataclass(frozen=True)
class AllEvaluated:
    evaluations: list[Evaluated]


@discovery.get("/.well-known/authzen-configuration", responses=documented(503))
async def authzen_configuration(runtime: Service) -> dict[str, str]:
    url = runtime.settings.public_url
    return {
        "policy_decision_point": url,
        "access_evaluation_endpoint": url + _ONE,
        "access_evaluations_endpoint": url + _MANY,
    }


@router.post(_ONE, responses=documented(400))
async def evaluate(body: Evaluation, caller: Agent, request: Request) -> Evaluated:
    return (await _decide(request, caller, [body.request()]))[0]


@router.post(_MANY, responses=documented(400))
async def evaluate_many(body: Evaluations, caller: Agent, request: Request) -> AllEvaluated | Evaluated:
    """With no items, it answers as the single endpoint does."""
    defaults = {name: value for name in Evaluation.model_fields if (value := getattr(body, name)) is not None}
    if not body.evaluations:
        return (await _decide(request, caller, [_read(defaults)]))[0]
    items = [defaults | item if isinstance(item, dict) else item for item in body.evaluations]
    if (stop := _STOPS_AT.get((body.options or Options()).evaluations_semantic)) is None:
        # Without a bad item, they are decided and stored together.
        with suppress(*_ITEM_STATUSES):
            return AllEvaluated(await _decide(request, caller, [_read(item) for item in items]))
    results = []
    for item in items:
        try:
            results += await _decide(request, caller, [_read(item)])
        except (Invalid, Forbidden, NotFound) as error:
            results.append(Evaluated(False, Failure(ItemError(_ITEM_STATUSES[type(error)], str(error)))))
        if results[-1].decision == stop:
            break
    return AllEvaluated(results)


def _read(item: object) -> DecisionInput:
    try:
        return Evaluation.model_validate(item).request()
    except ValidationError as error:
        raise first_problem(error, "evaluation") from None


async def _decide(request: Request, caller: Key, requests: list[DecisionInput]) -> list[Evaluated]:
    made = await decide_call(request, Call(caller, requests))
    return [Evaluated(decision.decision == "allow", decision) for decision, _ in made]
