"""Signing in through the OpenID provider."""

import asyncio
import logging

from fastapi import Request, Response

from ariel.errors import Forbidden, Unauthenticated, Unavailable
from ariel.services.accounts.sign_on import CALLBACK, Attempt, authorization_url, finish_sign_in
from ariel.web import cookies
from ariel.web.sign_in import LimitedRoute, enter, sign_in_page
from ariel.web.visits import Visit, go, page_router

log = logging.getLogger(__name__)

router = page_router(LimitedRoute)


@router.get("/oidc/start")
async def start(visit: Visit) -> Response:
    """A link and not a form, since the pages' policy lets no form lead to another site."""
    attempt = Attempt()
    try:
        response = go(
            await authorization_url(visit.runtime, attempt, prompt=bool(cookies.read(visit.request, "signed_out")))
        )
    except Unavailable:
        return sign_in_page(visit.request, 503, "provider-down")
    cookies.write(visit.request, response, "sign_on", attempt.secret)
    return response


@router.get(CALLBACK)
async def finish(visit: Visit) -> Response:
    request = visit.request
    try:
        secret = await finish_sign_in(visit.runtime, Attempt(cookies.read(request, "sign_on")), request.query_params)
    except Unavailable:
        return sign_in_page(request, 503, "provider-down")
    except Unauthenticated as error:
        return _refused(request, error, "provider")
    except Forbidden as error:
        return _refused(request, error, "account")
    response = await asyncio.to_thread(enter, request, secret)
    cookies.write(request, response, "sign_on", "")
    return response


def _refused(request: Request, error: Exception, failed: str) -> Response:
    # The operator needs the cause, and these messages hold nothing that the person or the provider sent about them.
    log.warning("single sign-on was refused", extra={"fields": {"cause": str(error)}})
    return sign_in_page(request, 403, failed)
