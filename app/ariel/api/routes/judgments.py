"""Routes for judgments."""

from typing import Literal

from ariel.api.auth import Id, OwnUser, Paged, Service, keyed_router
from ariel.api.errors import documented
from ariel.inputs.judgments import JudgmentInput, NewJudgmentInput, SearchInput
from ariel.records import Page
from ariel.records.escalations import Preview
from ariel.records.judgments import AddedJudgment, FoundJudgments, Judged, JudgmentRecord, JudgmentStatus
from ariel.services.accounts.erasure import erase_judgment
from ariel.services.escalations import preview
from ariel.services.judgments import record, search

router = keyed_router("judgments")


@router.post("/v1/users/{user}/judgments", status_code=201)
def add_judgment(user: OwnUser, body: NewJudgmentInput, runtime: Service) -> AddedJudgment:
    """A lasting judgment replaces all those of the same flow, and a limited one only that with the same limit."""
    flow = body.flow.value()
    added = record.add_judgment(
        runtime, user, flow, body.judgment, keep=body.keep, role=body.recipient_role, limit=body.limit
    )
    return AddedJudgment(**vars(added), warnings=record.warnings_for(runtime, user, [Judged(flow, body.judgment)]))


@router.post("/v1/users/{user}/judgments/preview")
def preview_judgment(user: OwnUser, body: JudgmentInput, runtime: Service) -> Preview:
    """What adding this judgment would do. It stores nothing."""
    return preview.preview_judgment(
        runtime, user, body.flow.value(), body.judgment, role=body.recipient_role, limit=body.limit
    )


@router.get("/v1/users/{user}/judgments")
def list_judgments(
    user: OwnUser, runtime: Service, paging: Paged, status: Literal[JudgmentStatus, "all"] = "standing"
) -> Page[JudgmentRecord]:
    return search.list_judgments(runtime, user, None if status == "all" else status, paging)


@router.post("/v1/users/{user}/judgments/search")
def search_judgments(user: OwnUser, body: SearchInput, runtime: Service, paging: Paged) -> FoundJudgments:
    """A POST, so that the words stay out of URLs and the logs of proxies."""
    return search.search_judgments(runtime, user, body.text, paging)


@router.delete("/v1/users/{user}/judgments/{id}", status_code=204, responses=documented(409))
def revoke_judgment(user: OwnUser, id: Id, runtime: Service, erase: bool = False) -> None:
    """No earlier judgment comes back. A withdrawn approval means "ask me" until the flow is judged again.

    Its text is kept. With `erase`, a judgment of any status is deleted for good, and "ask me" goes with it.
    """
    if erase:
        erase_judgment(runtime, user, id)
    else:
        record.revoke_judgment(runtime, user, id)
