"""Runs each form once, however often it is sent, and ends it with a redirect.

A page's forms carry a ticket: the CSRF token, and a part that is new each time the page is made. The ticket, the
address and the fields together name a sending.
"""

import asyncio
import hashlib
import hmac
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import URL, FormData

from ariel.errors import Unavailable
from ariel.records.changes import Change, Effect, Receipt
from ariel.services.accounts.receipts import claim_receipt, drop_receipt, find_receipt, keep_receipt
from ariel.web.render import trouble

_WAIT_SECONDS, _LOOK_SECONDS = 20, 0.1


def new_ticket(token: str) -> str:
    return f"{token}.{secrets.token_hex(12)}"


def token_of(form: FormData) -> str:
    return str(form.get("csrf")).partition(".")[0]


async def send_once(request: Request, form: FormData, handle: Callable[[Request], Awaitable[Response]]) -> Response:
    """A form that is refused has changed nothing. It leaves no receipt, so it can be tried again."""
    runtime, receipt_id = request.state.runtime, await _name(request, form)
    while not await asyncio.to_thread(claim_receipt, runtime, receipt_id):
        if response := await _repeat(request, receipt_id, token_of(form)):
            return response
    changes: list[Change] = []
    request.scope.update(sent=receipt_id, changes=changes, runtime=replace(runtime, journal=changes))
    receipt = None
    try:
        response = await handle(request)
        if response.status_code >= 400:
            return response
        receipt = _receipt_of(response, receipt_id, changes, request.scope.get("effect"))
    finally:
        if receipt is None:
            with suppress(Unavailable):
                await asyncio.to_thread(drop_receipt, runtime, receipt_id)
    session = request.scope.get("person")
    try:
        await asyncio.to_thread(keep_receipt, runtime, receipt_id, token_of(form), session and session.user_id, receipt)
    except Unavailable:
        return response  # The form has worked, which an error would deny.
    return _response_of(receipt)


async def sent_before(request: Request, form: FormData) -> Response | None:
    """For a form that ended its own session, such as by signing out."""
    return await _repeat(request, await _name(request, form), token_of(form))


async def open_receipt(request: Request, receipt_id: str, token: str) -> Receipt | None:
    if not (receipt_id.isascii() and receipt_id.isalnum()):
        return None
    found = await asyncio.to_thread(find_receipt, request.state.runtime, receipt_id, token)
    return found if isinstance(found, Receipt) else None


async def _name(request: Request, form: FormData) -> str:
    parts: list[object] = [request.scope["path"], request.scope["query_string"]]
    for name, value in form.multi_items():
        if isinstance(value, str):
            parts.append((name, value))
        else:
            parts.append((name, hashlib.sha256(await value.read()).digest()))
            await value.seek(0)
    return hmac.new(token_of(form).encode(errors="replace"), ascii(parts).encode(), "sha256").hexdigest()[:32]


async def _repeat(request: Request, receipt_id: str, token: str) -> Response | None:
    """The response to an earlier sending, as soon as that has one."""
    for _ in range(int(_WAIT_SECONDS / _LOOK_SECONDS)):
        found = await asyncio.to_thread(find_receipt, request.state.runtime, receipt_id, token)
        if not isinstance(found, str):
            return _response_of(found) if found else None
        await asyncio.sleep(_LOOK_SECONDS)
    return trouble(request, 504)


def _receipt_of(response: Response, receipt_id: str, changes: list[Change], effect: Effect | None) -> Receipt:
    cookies = response.headers.getlist("set-cookie")
    if (location := response.headers.get("location")) is None:
        return Receipt(f"/sent/{receipt_id}", cookies, bytes(response.body).decode(), changes)
    if changes or effect:
        location = str(URL(location).include_query_params(sent=receipt_id))
    return Receipt(location, cookies, None, changes, effect=effect)


def _response_of(receipt: Receipt) -> Response:
    response = RedirectResponse(receipt.location, 303)
    for cookie in receipt.cookies:
        response.headers.append("set-cookie", cookie)
    return response
