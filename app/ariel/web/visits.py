"""What every page does first: find the session, bound and read the form, and check its CSRF token."""

import asyncio
import hmac
import logging
import re
import secrets
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from inspect import signature
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse, StreamingResponse
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.datastructures import URL, FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Message

from ariel import limits
from ariel.engine.profile import Profile
from ariel.errors import ArielError, Forbidden, Invalid, TooLarge
from ariel.inputs import FlowInput, Input, Text, first_problem
from ariel.records import Paging
from ariel.records.accounts import Key
from ariel.services.accounts.sessions import as_caller, find_session
from ariel.services.judgments.undo import standing_of
from ariel.services.runtime import Runtime
from ariel.terms.flow import Flow
from ariel.web import calls, cookies, sending
from ariel.web.prefix import prefix_redirect
from ariel.web.render import HEADERS, explain, render, trouble

log = logging.getLogger(__name__)

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
Model = TypeVar("Model", bound=Input)

PAGE_ITEMS = 20
_FIELDS = 20 + limits.KEPT_APPROVALS + limits.CHECK_RECIPIENTS
_UPLOAD_WRAPPING_BYTES = 4096
_QUESTION = re.compile("/questions/[0-9a-f]+")


def go(path: str, done: str | None = None) -> Response:
    """`done` names the notice that the page then shows."""
    return RedirectResponse(URL(path).include_query_params(done=done) if done else path, 303)


def download(name: str, chunks: Iterator[bytes]) -> Response:
    kind = "text/csv" if name.endswith(".csv") else "application/json"
    return StreamingResponse(chunks, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=kind)


def _bounded(request: Request, limit: int) -> Request:
    """Refuses a declared length at once, and a chunked body as soon as it passes the limit."""
    size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
    too_large, received = TooLarge(f"The most that Ariel takes here is {size}."), 0
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return Request(request.scope, receive)


class PageRoute(APIRoute):
    """A page for someone who is signed in."""

    most_bytes, most_files = limits.JSON_BYTES, 0
    worth_returning_to = True

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def serve(request: Request) -> Response:
            try:
                response = await self.admit(request, handle)
            except ArielError as error:
                response = explain(request, error)
            except RequestValidationError:
                response = trouble(request, 404)
            except HTTPException as error:
                response = trouble(request, error.status_code)
            except ClientDisconnect:
                raise
            except Exception:
                log.exception("request failed")
                response = trouble(request, 500)
            response.headers.update(HEADERS)
            prefix_redirect(request, response)
            return response

        return serve

    async def admit(self, request: Request, handle: Handler) -> Response:
        secret = cookies.read(request, "session")
        if secret and (session := await asyncio.to_thread(find_session, request.state.runtime, secret)):
            request.scope["person"] = session
            return await self.checked(request, handle, secret)
        if request.method != "GET":
            return await _too_late(request)
        response = go("/sign-in")
        if self.worth_returning_to and request.headers.get("sec-fetch-dest", "document") == "document":
            cookies.write(request, response, "next", request.scope["raw_path"].decode("latin-1")[:200])
        return response

    async def checked(self, request: Request, handle: Handler, secret: str) -> Response:
        token = cookies.csrf_token(secret)
        request.scope.update(token=token, csrf=sending.new_ticket(token))
        if request.method == "GET":
            await _find_notice(request, token)
            return await handle(request)
        if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise Forbidden
        async with _bounded(request, self.most_bytes).form(max_files=self.most_files, max_fields=_FIELDS) as form:
            if not hmac.compare_digest(sending.token_of(form).encode(errors="replace"), token.encode()):
                raise Forbidden
            request.scope["form"] = form
            return await sending.send_once(request, form, handle)


async def _find_notice(request: Request, token: str) -> None:
    """A notice about a change goes with its receipt, so Back or a reload claims nothing that is no longer so."""
    done, sent = request.query_params.get("done", ""), request.query_params.get("sent")
    if not sent or "person" not in request.scope:
        request.scope["done"] = done
    elif (receipt := await sending.open_receipt(request, sent, token)) and not receipt.undone:
        runtime, user_id = request.state.runtime, request.scope["person"].user_id
        standings = [await asyncio.to_thread(standing_of, runtime, user_id, each) for each in receipt.changes]
        if late := next((each for each in standings if each != "holds"), None):
            request.scope["done"] = late
        else:
            request.scope.update(done=done, sent=sent, changes=receipt.changes, effect=receipt.effect)


async def _too_late(request: Request) -> Response:
    """For a form that comes with no session. An answer leads back to its question."""
    with suppress(TooLarge, HTTPException):
        async with _bounded(request, limits.SIGN_IN_BYTES).form(max_files=0, max_fields=_FIELDS) as form:
            if earlier := await sending.sent_before(request, form):
                return earlier
    response = go("/sign-in", "not-saved")
    if question := _QUESTION.match(request.scope["raw_path"].decode("latin-1")):
        cookies.write(request, response, "next", question[0][:200])
    return response


class PassingRoute(PageRoute):
    """A part of a page, or one that belongs to this session alone. Signing in never leads to it."""

    worth_returning_to = False


class UploadRoute(PageRoute):
    most_bytes, most_files = limits.IMPORT_BYTES + _UPLOAD_WRAPPING_BYTES, 1


class OpenRoute(PageRoute):
    """A page for signing in."""

    most_bytes = limits.SIGN_IN_BYTES

    async def admit(self, request: Request, handle: Handler) -> Response:
        secret = cookies.read(request, "visitor")
        response = await self.checked(request, handle, fresh := secret or secrets.token_urlsafe(32))
        if not secret:
            cookies.write(request, response, "visitor", fresh)
        return response


def page_router(route_class: type[PageRoute] = PageRoute) -> APIRouter:
    return APIRouter(route_class=route_class, include_in_schema=False)


def or_again(page: Callable[..., Response]) -> Callable[[Callable[..., Response]], Callable[..., Response]]:
    """A form that is refused comes back on its page, with the cause and with what was typed."""

    def decorate(handle: Callable[..., Response]) -> Callable[..., Response]:
        @wraps(handle)
        def handle_or_show(visit: _Visit, **given: object) -> Response:
            try:
                return handle(visit, **given)
            except Invalid as error:
                visit.request.scope["problem"] = error
                response = page(visit, **{name: given[name] for name in given.keys() & signature(page).parameters})
                response.status_code = 422
                return response

        return handle_or_show

    return decorate


@dataclass(frozen=True)
class _Visit:
    request: Request
    runtime: Runtime
    form: FormData

    @property
    def caller(self) -> Key:
        return as_caller(self.request.scope["person"])

    @property
    def user(self) -> str:
        return str(self.caller.user_id)

    @property
    def revision(self) -> int:
        """For the forms of a list, so that one from a stale tab is known as such."""
        return self.runtime.load(self.user).state.history_revision

    def field(self, name: str) -> str:
        return str(self.form.get(name, ""))

    def read(self, model: type[Model], **given: object) -> Model:
        """The form's fields that the model has. One that is left empty takes its default."""
        values = {name: value for name in model.model_fields if (value := self.field(name))}
        try:
            return model.model_validate(values | given, strict=False)
        except ValidationError as error:
            raise first_problem(error) from None

    def offered_flow(self) -> Flow:
        """The flow that the page put into a hidden field."""
        try:
            return FlowInput.model_validate_json(self.field("flow")).value()
        except ValidationError as error:
            raise first_problem(error, "question") from None

    def page(self, template: str, /, **values: Any) -> Response:
        return render(self.request, template, known_as=self._known_as, **values)

    @cached_property
    def _profile(self) -> Profile:
        return self.runtime.load(self.user).profile

    def _known_as(self, recipients: Iterable[str]) -> list[str]:
        """By the names that the user has given them, if any."""
        read = ((typed, self._profile.parties(typed)) for typed in recipients)
        names = (who[0].title if who[0].is_own and not who[1:] else calls.recipient(typed) for typed, who in read)
        return list(dict.fromkeys(names))


async def _visit(request: Request) -> _Visit:
    return _Visit(request, request.scope.get("runtime", request.state.runtime), request.scope.get("form", FormData()))


async def _paging(cursor: Annotated[Text | None, Query()] = None) -> Paging:
    return Paging(cursor, PAGE_ITEMS)


Visit = Annotated[_Visit, Depends(_visit)]
Paged = Annotated[Paging, Depends(_paging)]
Id = Annotated[Text, Path()]
Offset = Annotated[int, Query(ge=0, le=10**6)]
