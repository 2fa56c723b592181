"""Who may call a route. Its signature names a caller, and the route checks the key before it reads the body."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Annotated, Any, get_args, get_type_hints

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from ariel import limits
from ariel.api.bodies import JsonRequest
from ariel.api.errors import documented
from ariel.errors import ArielError, Forbidden, TooFast, Unauthenticated, Unavailable
from ariel.inputs import Text, UserId
from ariel.rate_limit import RateLimit
from ariel.records import Paging
from ariel.records.accounts import Key, Role
from ariel.services.accounts.access import authenticate, hash_secret, reach, require_unexpired
from ariel.services.accounts.sign_on import authenticate_token, takes_as_token
from ariel.services.runtime import Runtime

Handler = Callable[[Request], Coroutine[Any, Any, Response]]
Admit = Callable[[Request, Key], Coroutine[Any, Any, Response]]


class Roles:
    """A dependency that gives the caller, and tells the route which roles to admit beside admin."""

    def __init__(self, *roles: Role) -> None:
        self.roles = ("admin", *roles)

    async def __call__(self, request: Request) -> Key:
        caller: Key = request.scope["caller"]
        return caller


class Owner(Roles):
    """A dependency that gives the user in the path, to that user or an admin."""

    async def __call__(self, request: Request, user: Annotated[UserId, Path()]) -> str:  # type: ignore[override]
        reach(request.scope["caller"], user)
        return user


def runtime_of(request: Request) -> Runtime:
    runtime: Runtime = request.scope["state"]["runtime"]
    return runtime


async def _runtime(request: Request) -> Runtime:
    return runtime_of(request)


async def _paging(
    cursor: Annotated[Text | None, Query(description="The `next` of the page before.")] = None,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_ITEMS)] = Paging.limit,
) -> Paging:
    return Paging(cursor, limit)


Admin = Annotated[Key, Depends(Roles())]
Agent = Annotated[Key, Depends(Roles("agent"))]
Person = Annotated[Key, Depends(Roles("user"))]
PersonOrAgent = Annotated[Key, Depends(Roles("user", "agent"))]
Scraper = Annotated[Key, Depends(Roles("metrics"))]
OwnUser = Annotated[str, Depends(Owner("user"))]
Service = Annotated[Runtime, Depends(_runtime)]
Paged = Annotated[Paging, Depends(_paging)]
Id = Annotated[Text, Path()]


def secret_of(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthenticated
    return secret.strip()


async def find_caller(runtime: Runtime, secret: str) -> Key:
    try:
        return await asyncio.to_thread(authenticate, runtime, secret)
    except Unauthenticated:
        if not takes_as_token(runtime, secret):
            raise
    return await authenticate_token(runtime, secret)


def _limit_rate(request: Request, caller: Key) -> None:
    limiter: RateLimit = request.scope["state"]["limiter"]
    if seconds := limiter.wait(caller.id):
        raise TooFast(seconds)
    limiter.count(caller.id)


def count_extra_requests(request: Request, caller: Key, extra: int) -> None:
    """Makes a costly request count as several against its key's rate. It is the later requests that are refused."""
    limiter: RateLimit = request.scope["state"]["limiter"]
    for _ in range(extra if caller.user_id is not None else 0):
        limiter.count(caller.id)


class KeyedRoute(APIRoute):
    def get_route_handler(self) -> Handler:
        handle, hints = super().get_route_handler(), get_type_hints(self.endpoint, include_extras=True)
        wanted = (getattr(each, "dependency", None) for hint in hints.values() for each in get_args(hint))
        # A route that names no caller fails here, at start-up.
        [roles] = [each.roles for each in wanted if isinstance(each, Roles)]

        async def admit(request: Request, caller: Key) -> Response:
            require_unexpired(caller)
            runtime_of(request).key_use.note(caller)
            if caller.role not in roles:
                raise Forbidden(f"This needs a key with the role {' or '.join(roles)}.")
            if caller.user_id is not None:
                _limit_rate(request, caller)
            request.scope["caller"] = caller
            if "body" in hints:
                request = JsonRequest(request.scope, request.receive)
                await request.load()
            return await handle(request)

        return partial(self.serve, admit=admit)

    async def serve(self, request: Request, admit: Admit) -> Response:
        return await admit(request, await find_caller(runtime_of(request), secret_of(request)))


class DecisionRoute(KeyedRoute):
    """Takes a key that it has seen on trust, because the commit of each decision checks the key again."""

    async def serve(self, request: Request, admit: Admit) -> Response:
        runtime, secret = runtime_of(request), secret_of(request)
        seen: dict[str, Key] = request.scope["state"]["seen_keys"]
        secret_hash = hash_secret(secret)
        if (caller := seen.get(secret_hash)) is None:
            caller = seen[secret_hash] = await find_caller(runtime, secret)
            return await admit(request, caller)
        try:
            return await admit(request, caller)
        except (ArielError, RequestValidationError) as error:
            # Nothing was written, so nothing checked the key, and a revoked one must not learn from the error.
            if not isinstance(error, Unavailable | TooFast):
                seen.pop(secret_hash, None)
                seen[secret_hash] = await find_caller(runtime, secret)
            raise


def keyed_router(tag: str, route_class: type[KeyedRoute] = KeyedRoute) -> APIRouter:
    return APIRouter(tags=[tag], route_class=route_class, responses=documented(401, 403, 404, 422, 429, 503))
