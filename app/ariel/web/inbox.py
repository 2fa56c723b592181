"""The inbox: agents' questions, and checks of what Ariel inferred."""

from functools import partial
from typing import Any

from fastapi import Response

from ariel.inputs.judgments import VerdictInput
from ariel.records import Paging
from ariel.services.escalations.preview import nearest_judgments
from ariel.services.escalations.read import count_pending, list_escalations
from ariel.services.escalations.recipients import recipients_of
from ariel.services.judgments import reconfirmation, reviews
from ariel.services.judgments.contradictions import list_contradictions
from ariel.services.judgments.onboarding import first_questions
from ariel.services.judgments.record import add_judgment
from ariel.web.changing import change
from ariel.web.visits import Id, Paged, PassingRoute, Visit, page_router

router = page_router()
fragments = page_router(PassingRoute)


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
    offered = reviews.open_reviews(visit.runtime, visit.user).items
    return visit.page(
        "inbox",
        **_waiting(visit, paging),
        live=paging.cursor is None,
        reviews=offered,
        reviewed_calls=reviews.calls_of(visit.runtime, visit.user, offered),
        reconfirmation=reconfirmation.reconfirmation(visit.runtime, visit.user),
        first=first_questions(visit.runtime, visit.user),
        contradicted=list_contradictions(visit.runtime, visit.user, Paging(limit=1)).items,
    )


@fragments.get("/waiting")
def waiting(visit: Visit, paging: Paged) -> Response:
    """The part of the inbox that its script fetches again."""
    return visit.page("waiting", **_waiting(visit, paging))


@router.post("/reviews/{id}")
def answer_review(visit: Visit, id: Id) -> Response:
    verdict = visit.read(VerdictInput).judgment
    return change(
        visit, partial(reviews.answer_review, user_id=visit.user, review_id=id, verdict=verdict), "/", "saved"
    )


@router.post("/reconfirm")
def reconfirm(visit: Visit) -> Response:
    flow, verdict = visit.offered_flow(), visit.read(VerdictInput).judgment
    return change(visit, partial(add_judgment, user_id=visit.user, flow=flow, verdict=verdict), "/", "saved")
