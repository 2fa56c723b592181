"""Routes for judgments."""

from typing import Literal

from ariel.api.callers import Id, OwnUser, Paged, Service, keyed_router
from ariel.api.problems import documented
from ariel.inputs import JudgmentInput, SearchInput
from ariel.records import JudgmentRecord, JudgmentStatus, Page
from ariel.services import browse, judge

router = keyed_router("judgments")


@router.post("/v1/users/{user}/judgments", status_code=201)
def add_judgment(user: OwnUser, body: JudgmentInput, runtime: Service) -> JudgmentRecord:
    """It replaces any standing judgment of the same flow."""
    return judge.add_judgment(runtime, user, body.flow.value(), body.judgment)


@router.get("/v1/users/{user}/judgments")
def list_judgments(
    user: OwnUser, runtime: Service, paging: Paged, status: Literal[JudgmentStatus, "all"] = "standing"
) -> Page[JudgmentRecord]:
    return browse.list_judgments(runtime, user, None if status == "all" else status, paging)


@router.post("/v1/users/{user}/judgments/search")
def search_judgments(user: OwnUser, body: SearchInput, runtime: Service, paging: Paged) -> Page[JudgmentRecord]:
    """A POST, so that the words stay out of URLs and the logs of proxies."""
    return browse.search_judgments(runtime, user, body.text, paging)


@router.delete("/v1/users/{user}/judgments/{id}", status_code=204, responses=documented(409))
def revoke_judgment(user: OwnUser, id: Id, runtime: Service) -> None:
    """Leaves the flow unjudged: no earlier judgment comes back."""
    judge.revoke_judgment(runtime, user, id)
