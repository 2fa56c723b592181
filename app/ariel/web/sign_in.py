"""Signing in and out."""

import re

from fastapi import Request, Response

from ariel.errors import Unauthenticated
from ariel.rate_limit import RateLimit
from ariel.services.accounts import sessions
from ariel.web import cookies
from ariel.web.browsers import browser_name
from ariel.web.render import render, trouble
from ariel.web.visits import Handler, Id, OpenRoute, Visit, go, page_router

_OWN_PAGE = re.compile("(/[a-z0-9-]+)+")


class LimitedRoute(OpenRoute):
    """Counts the failures of each client address."""

    async def admit(self, request: Request, handle: Handler) -> Response:
        attempts: RateLimit = request.scope["state"]["sign_in_failures"]
        address = request.client.host if request.client else ""
        if seconds := attempts.wait(address):
            response = trouble(request, 429)
            response.headers["Retry-After"] = str(seconds)
            return response
        response = await super().admit(request, handle)
        if response.status_code == 403:
            attempts.count(address)
        return response


door = page_router(OpenRoute)
attempts = page_router(LimitedRoute)
router = page_router()


@door.get("/sign-in")
def sign_in_form(visit: Visit) -> Response:
    return sign_in_page(visit.request)


@attempts.post("/sign-in")
def by_key(visit: Visit) -> Response:
    try:
        return enter(visit.request, sessions.sign_in_by_key(visit.runtime, visit.field("key").strip()))
    except Unauthenticated:
        return sign_in_page(visit.request, 403, "key")


@door.get("/sign-in/{token}")
def link_form(visit: Visit, token: Id) -> Response:
    """Only looks, since mail and chat programs fetch a link before its owner does."""
    if (user := sessions.peek_link(visit.runtime, token)) is None:
        return sign_in_page(visit.request, 403, "link")
    return visit.page("link", user=user)


@attempts.post("/sign-in/{token}")
def by_link(visit: Visit, token: Id) -> Response:
    try:
        return enter(visit.request, sessions.sign_in_by_link(visit.runtime, token))
    except Unauthenticated:
        return sign_in_page(visit.request, 403, "link")


@router.post("/sign-out")
def sign_out(visit: Visit) -> Response:
    sessions.end_session(visit.runtime, visit.user, visit.caller.id)
    return leave(visit.request, "signed-out")


def sign_in_page(request: Request, status: int = 200, failed: str | None = None) -> Response:
    sign_on = request.state.runtime.settings.oidc_client_id is not None
    return render(request, "sign_in", status, failed=failed, sign_on=sign_on)


def enter(request: Request, secret: str) -> Response:
    if browser := browser_name(request.headers.get("user-agent", "")):
        sessions.note_browser(request.state.runtime, secret, browser)
    wanted = cookies.read(request, "next")
    response = go(wanted if _OWN_PAGE.fullmatch(wanted) else "/")
    cookies.write(request, response, "session", secret)
    cookies.write(request, response, "next", "")
    cookies.write(request, response, "signed_out", "")
    return response


def leave(request: Request, done: str) -> Response:
    response = go("/sign-in", done)
    cookies.write(request, response, "session", "")
    cookies.write(request, response, "signed_out", "yes")
    return response
