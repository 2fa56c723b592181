"""Gives each request an id, a log line and a place in the latency histogram."""

import logging
import random
import re
import time
from functools import cache
from http import HTTPMethod

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ariel import logs, metrics
from ariel.api.errors import problem

log = logging.getLogger("ariel.request")

_USABLE_ID = re.compile(rb"[!-~]{1,200}")
_CLIENT_LEFT = 499
_METHODS = frozenset(HTTPMethod.__members__)
_seconds = cache(metrics.REQUEST_SECONDS.labels)


class Observed:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        started, status = time.perf_counter(), 0
        given = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
        request_id = given if _USABLE_ID.fullmatch(given) else b"%016x" % random.getrandbits(64)
        logs.request_id.set(request_id.decode())

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                # A caller's id always comes back unchanged, even one that is unfit for the log.
                ours = [(b"x-request-id", given or request_id), (b"cache-control", b"no-store")]
                message["headers"] = [*message["headers"], *ours]
            await send(message)

        try:
            await self.app(scope, receive, send_with_id)
        except ClientDisconnect:
            status = _CLIENT_LEFT
        except Exception:
            log.exception("request failed")
            if not status:
                await problem(500, "internal", "Ariel failed. Treat this as a refusal.")(scope, receive, send_with_id)
        seconds = time.perf_counter() - started
        # The route's template, not the path: a user id may be an email address.
        route = getattr(scope.get("route"), "path", "unmatched")
        method = scope["method"] if scope["method"] in _METHODS else "other"
        _seconds(method, route, status).observe(seconds)
        fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 2)}
        logs.log_request(fields)
        return None
