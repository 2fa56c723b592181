"""The rules that bind a user."""

from fastapi import Response

from ariel.services.operations.rules import list_rules
from ariel.web.visits import Paged, Visit, page_router

router = page_router()


@router.get("/rules")
def rules(visit: Visit, paging: Paged) -> Response:
    return visit.page("rules", rules=list_rules(visit.runtime, paging, visit.user))
