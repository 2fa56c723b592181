"""Forgotten and expired answers, whose text Ariel keeps until it is deleted for good."""

from fastapi import Response

from ariel.errors import Conflict
from ariel.records.judgments import JudgmentRecord
from ariel.services.accounts.erasure import erase_judgment, erase_leftovers
from ariel.services.judgments.search import get_judgment, list_past_judgments
from ariel.web.visits import Id, Paged, Visit, go, page_router

router = page_router()


@router.get("/forgotten")
def forgotten(visit: Visit, paging: Paged) -> Response:
    return visit.page("forgotten", answers=list_past_judgments(visit.runtime, visit.user, paging))


@router.post("/forgotten")
def delete_leftovers(visit: Visit) -> Response:
    erase_leftovers(visit.runtime, visit.user)
    return go("/forgotten", "cleared")


@router.get("/forgotten/{id}")
def before_deleting(visit: Visit, id: Id) -> Response:
    return visit.page("delete", answer=_forgotten(visit, id))


@router.post("/forgotten/{id}")
def delete(visit: Visit, id: Id) -> Response:
    erase_judgment(visit.runtime, visit.user, _forgotten(visit, id).id)
    return go("/forgotten", "deleted")


def _forgotten(visit: Visit, judgment_id: str) -> JudgmentRecord:
    answer = get_judgment(visit.runtime, visit.user, judgment_id)
    if answer.status not in ("revoked", "expired"):
        raise Conflict("Undo has brought this answer back.")
    return answer
