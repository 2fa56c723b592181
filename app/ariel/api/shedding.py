"""Answers 503 at once when too much is under way, so that nothing queues without bound."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import ASGIApp, Receive, Scope, Send

from ariel import limits
from ariel.api.problems import problem
from ariel.errors import Unavailable

_BYTES_A_PLACE = 100_000
_ALWAYS_SERVED = ("/healthz", "/metrics")


class Shedding:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.taken = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _ALWAYS_SERVED:
            return await self.app(scope, receive, send)
        if self.taken >= scope["state"]["runtime"].settings.concurrent_requests:
            return await problem(503, Unavailable.code, "Ariel is overloaded.")(scope, receive, send)
        scope["shedding"], places = self, _places(scope)
        self.taken += places
        try:
            return await self.app(scope, receive, send)
        finally:
            self.taken -= places


def _places(scope: Scope) -> int:
    """A large body counts as several requests, which bounds the memory that bodies take."""
    for name, value in scope["headers"]:
        if name == b"content-length":
            return 1 + min(int(value), limits.IMPORT_BYTES) // _BYTES_A_PLACE
        if name == b"transfer-encoding":
            return (
                1 + (limits.IMPORT_BYTES if scope["path"].endswith("/import") else limits.JSON_BYTES) // _BYTES_A_PLACE
            )
    return 1


@contextmanager
def idle(scope: Scope) -> Iterator[None]:
    """Gives up the request's place while it only waits."""
    shedding: Shedding = scope["shedding"]
    shedding.taken -= 1
    try:
        yield
    finally:
        shedding.taken += 1
