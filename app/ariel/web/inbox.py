"""The inbox: agents' questions, and checks of what Ariel inferred."""

from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import Query, Response

from ariel.advice.answer_scopes import ScopeName
from ariel.errors import Conflict, Invalid
from ariel.inputs.escalations import AnswerInput, PlacesInput, Span, SpanInput
from ariel.inputs.judgments import VerdictInput
from ariel.records import Paging
from ariel.services.escalations.answer import answer
from ariel.services.escalations.preview import load, nearest_judgments, preview
from ariel.services.escalations.read import (
    count_pending,
    data_types_at,
    get_escalation,
    is_inferred,
    is_open,
    list_escalations,
    refusing,
)
from ariel.services.escalations.recipients import recipients_of
from ariel.services.judgments import reconfirmation, reviews
from ariel.services.judgments.contradictions import list_contradictions
from ariel.services.judgments.onboarding import first_questions
from ariel.services.judgments.record import add_judgment
from ariel.terms.flow import Verdict
from ariel.web.lasting import Chosen
from ariel.web.visits import Id, Paged, PassingRoute, Visit, go, page_router

router = page_router()
fragments = page_router(PassingRoute)

Places = Annotated[tuple[int, ...], Query()]


def _waiting(visit: Visit, paging: Paging) -> dict[str, Any]:
    questions = list_escalations(visit.runtime, visit.user, "pending", paging)
    flows = [question.flow for question in questions.items]
    return {
        "questions": questions,
        "count": count_pending(visit.runtime, visit.user),
        "nearest": nearest_judgments(visit.runtime, visit.user, flows) if flows else [],
        "recipients": recipients_of(visit.runtime, visit.user, questions.items) if flows else {},
    }


@router.get("/")
def inbox(visit: Visit, paging: Paged) -> Response:
    return visit.page(
        "inbox",
        **_waiting(visit, paging),
        live=paging.cursor is None,
        reviews=reviews.open_reviews(visit.runtime, visit.user).items,
        reconfirmation=reconfirmation.reconfirmation(visit.runtime, visit.user),
        first=first_questions(visit.runtime, visit.user),
        contradicted=list_contradictions(visit.runtime, visit.user, Paging(limit=1)).items,
    )


@fragments.get("/waiting")
def waiting(visit: Visit, paging: Paged) -> Response:
    """The part of the inbox that its script fetches again."""
    return visit.page("waiting", **_waiting(visit, paging))


@router.get("/questions/{id}")
def question(visit: Visit, id: Id) -> Response:
    asked = get_escalation(visit.runtime, visit.caller, id)
    [nearest] = nearest_judgments(visit.runtime, visit.user, [asked.flow])
    recipients = recipients_of(visit.runtime, visit.user, [asked])
    return visit.page(
        "question",
        question=asked,
        recipients=recipients,
        nearest=nearest,
        inferred=is_inferred(asked),
        is_open=is_open(asked),
    )


@router.get("/questions/{id}/always/{choice}")
def before_always(
    visit: Visit,
    id: Id,
    choice: Literal["allow", "refuse"],
    refuse: Places = (),
    scope: ScopeName = "recipient",
    span: Span = "always",
    alone: bool = False,
) -> Response:
    verdict: Verdict = "appropriate" if choice == "allow" else "inappropriate"
    asked = get_escalation(visit.runtime, visit.caller, id)
    if not is_open(asked):
        return go(f"/questions/{id}")
    chosen = Chosen(scope, span, alone, refuse)
    effect = preview(visit.runtime, visit.caller, id, verdict, refuse, scope, chosen.limit(asked))
    if effect.rule:
        return go(f"/questions/{id}")  # Its card names the rule, and offers what is left.
    asked = refusing(asked, verdict, data_types_at(asked, refuse), load(visit.runtime, visit.user).profile)
    return visit.page(
        "always",
        given=asked.answered(verdict) if asked.check else None,
        refused=refuse,
        recipients=recipients_of(visit.runtime, visit.user, [asked])[id],
        chosen=chosen,
        agent=asked.agent,
        flow=asked.flow,
        verdict=verdict,
        effect=effect,
        action=f"/questions/{id}",
        back=f"/questions/{id}",
    )


@router.post("/questions/{id}")
def answer_question(visit: Visit, id: Id) -> Response:
    given = visit.read(
        AnswerInput, remember=visit.field("remember") == "yes", keep=visit.form.getlist("keep"), refuse=[]
    )
    asked, limits = get_escalation(visit.runtime, visit.caller, id), visit.read(SpanInput)
    refused = data_types_at(asked, _ticked(visit))
    return _answer(
        visit,
        id,
        given.judgment,
        remember=given.remember,
        keep=given.keep,
        refuse=refused,
        scope=given.scope,
        limit=Chosen(given.scope, limits.span, limits.alone, ()).limit(asked),
    )


def _answer(visit: Visit, id: str, verdict: Verdict, **details: Any) -> Response:
    """Says that it worked only if it changed something. Otherwise the question's page says what became of it."""
    with suppress(Conflict):
        answered = answer(visit.runtime, visit.caller, id, verdict, **details)
        if visit.runtime.journal:
            once = "allowed-once" if answered.status == "approved" else "refused-once"
            return go("/", "saved" if answered.remember else once)
    return go(f"/questions/{id}", "not-waiting")


@router.post("/questions/{id}/some")
def refuse_some(visit: Visit, id: Id) -> Response:
    """With nothing ticked this would allow it all, which is not what its buttons say."""
    asked = get_escalation(visit.runtime, visit.caller, id)
    if not (places := _ticked(visit)):
        raise Invalid("refuse", "tick at least one thing to leave out")
    refused = data_types_at(asked, places)
    if visit.field("lasting") == "yes":
        return go(f"/questions/{id}/always/allow?{urlencode({'refuse': places}, doseq=True)}")
    return _answer(visit, id, "appropriate", remember=False, refuse=refused)


@router.post("/questions/{id}/misread")
def misread(visit: Visit, id: Id) -> Response:
    return _answer(visit, id, "appropriate", remember=False, misread=[visit.field("data_type")])


def _ticked(visit: Visit) -> list[int]:
    return visit.read(PlacesInput, refuse=visit.form.getlist("refuse")).refuse


@router.post("/reviews/{id}")
def answer_review(visit: Visit, id: Id) -> Response:
    reviews.answer_review(visit.runtime, visit.user, id, visit.read(VerdictInput).judgment)
    return go("/", "saved")


@router.post("/reconfirm")
def reconfirm(visit: Visit) -> Response:
    add_judgment(visit.runtime, visit.user, visit.offered_flow(), visit.read(VerdictInput).judgment)
    return go("/", "saved")
