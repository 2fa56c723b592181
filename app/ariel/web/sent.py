"""What came of a form: the page that it made, and undoing what it changed."""

from functools import partial

from fastapi import Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import URL

from ariel.errors import Conflict
from ariel.records.changes import Receipt
from ariel.services.accounts.receipts import find_receipt, keep_receipt
from ariel.services.judgments.undo import AlreadyUsed, undo
from ariel.web.changing import change
from ariel.web.render import trouble
from ariel.web.visits import Id, PassingRoute, Visit, go, page_router

router = page_router(PassingRoute)


def _receipt(visit: Visit, receipt_id: str) -> Receipt | None:
    found = find_receipt(visit.runtime, receipt_id, visit.request.scope["token"])
    return found if isinstance(found, Receipt) else None


@router.get("/sent/{receipt_id}")
def page(visit: Visit, receipt_id: Id) -> Response:
    receipt = _receipt(visit, receipt_id)
    return HTMLResponse(receipt.page) if receipt and receipt.page else trouble(visit.request, 410)


@router.post("/sent/{receipt_id}/undo")
def take_back(visit: Visit, receipt_id: Id) -> Response:
    receipt = _receipt(visit, receipt_id)
    if receipt is None or len(receipt.changes) != 1:
        return go("/answers", "too-late")
    [made] = receipt.changes
    back = "/answers" if receipt.page else str(URL(receipt.location).remove_query_params(["sent", "done"]))
    try:
        action = partial(undo, user_id=visit.user, change=made)
        response = change(visit, action, back, "undone-once" if made.answered_once else "undone")
    except Conflict as error:
        return go(back, "already-used" if isinstance(error, AlreadyUsed) else "too-late")
    if location := response.headers.get("location"):
        # Without a receipt, the same form would run again if it were sent again.
        undone = Receipt(location, receipt.cookies, None, [], undone=True)
        keep_receipt(visit.runtime, receipt_id, visit.request.scope["token"], visit.user, undone)
    return response
