"""Quick questions: a new user's first answers."""

from typing import Annotated

from fastapi import Query, Response

from ariel.inputs.judgments import VerdictInput
from ariel.learning.broad_questions import BROAD_QUESTIONS
from ariel.learning.questions import everyday_flows
from ariel.services.judgments.onboarding import first_questions
from ariel.services.judgments.record import add_judgment
from ariel.terms.flow import Flow
from ariel.web.searches import query
from ariel.web.visits import Visit, go, page_router

router = page_router()

# Each skipped question is named by its place among all that exist, since every answer ranks the rest anew.
Skipped = Annotated[tuple[int, ...], Query(max_length=1000)]


def _all_questions() -> list[Flow]:
    return [*(each.flow for each in BROAD_QUESTIONS), *everyday_flows()]


@router.get("/start")
def first_question(visit: Visit, skip: Skipped = ()) -> Response:
    flows = _all_questions()
    first = first_questions(visit.runtime, visit.user, {flows[place] for place in skip if 0 <= place < len(flows)})
    shown = [*(each.flow for each in first.broad), *first.flows][:1]
    return visit.page("start", first=first, here=query(skip=skip), next=query(skip=[*skip, *map(flows.index, shown)]))


@router.post("/start")
def answer_first_question(visit: Visit, skip: Skipped = ()) -> Response:
    add_judgment(visit.runtime, visit.user, visit.offered_flow(), visit.read(VerdictInput).judgment)
    return go("/start" + query(skip=skip))
