"""Quick questions: a new user's first answers."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from ariel.inputs.judgments import VerdictInput
from ariel.learning.questions import everyday_flows
from ariel.services.judgments.onboarding import decline_question, first_questions
from ariel.services.judgments.record import add_judgment
from ariel.web.changing import change
from ariel.web.searches import query
from ariel.web.visits import Visit, page_router

router = page_router()

# Each skipped question is named by its place among all that exist, since every answer ranks the rest anew.
Skipped = Annotated[tuple[int, ...], Query(max_length=1000)]


@router.get("/start")
def first_question(visit: Visit, skip: Skipped = ()) -> Response:
    flows = everyday_flows()
    first = first_questions(visit.runtime, visit.user, {flows[place] for place in skip if 0 <= place < len(flows)})
    return visit.page(
        "start", first=first, here=query(skip=skip), next=query(skip=[*skip, *map(flows.index, first.flows[:1])])
    )


@router.post("/start")
def answer_first_question(visit: Visit, skip: Skipped = ()) -> Response:
    flow, verdict = visit.offered_flow(), visit.read(VerdictInput).judgment
    action = partial(add_judgment, user_id=visit.user, flow=flow, verdict=verdict)
    return change(visit, action, "/start" + query(skip=skip), "saved")


@router.post("/start/decline")
def decline(visit: Visit, skip: Skipped = ()) -> Response:
    action = partial(decline_question, user_id=visit.user, flow=visit.offered_flow())
    return change(visit, action, "/start" + query(skip=skip), "declined")
