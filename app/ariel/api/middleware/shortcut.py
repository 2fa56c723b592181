"""The decision routes' way past FastAPI's routing and dependencies, which cost more than the decision does."""

from typing import get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from ariel import limits
from ariel.api.auth import Admit, Handler, KeyedRoute, find_caller, runtime_of, secret_of
from ariel.api.bodies import JsonRequest
from ariel.api.errors import REFUSALS, refusal
from ariel.errors import ArielError, Invalid, TooFast, Unavailable
from ariel.records.accounts import Key
from ariel.services.accounts.access import hash_secret


class DecisionRoute(KeyedRoute):
    """Takes a key that it has seen on trust, because the commit of each decision checks the key again."""

    def handler(self) -> Handler:
        model, longest = get_type_hints(self.endpoint)["body"], limits.IDEMPOTENCY_KEY_CHARACTERS

        async def handle(request: Request) -> Response:
            retry_key = request.headers.get("idempotency-key")
            if retry_key is not None and not 0 < len(retry_key) <= longest:
                raise Invalid("idempotency-key", f"must have 1 to {longest} characters")
            try:
                body = model.model_validate(await request.json())
            except ValidationError as error:
                raise RequestValidationError(
                    [each | {"loc": ("body", *each["loc"])} for each in error.errors()]
                ) from None
            response: Response = await self.endpoint(body, request.scope["caller"], request, retry_key)
            return response

        return handle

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


class Shortcut:
    """Serves a router's POST routes at once. The application has them too, for the spec and for other methods."""

    def __init__(self, app: ASGIApp, router: APIRouter) -> None:
        self.app = app
        routes = (route for route in router.routes if isinstance(route, DecisionRoute))
        self._routes = {route.path: (route, route.get_route_handler()) for route in routes}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] not in self._routes:
            return await self.app(scope, receive, send)
        scope["route"], handle = self._routes[scope["path"]]
        try:
            response = await handle(JsonRequest(scope, receive))
        except REFUSALS as error:
            response = refusal(error)
        return await response(scope, receive, send)
