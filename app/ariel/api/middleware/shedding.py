"""Answers 503 at once when too much is under way, so that nothing queues without bound."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ariel import limits
from ariel.api.errors import problem
from ariel.errors import Unavailable

_BYTES_A_PLACE = 100_000
_ALWAYS_SERVED = ("/healthz", "/metrics")
# A body has this long to arrive, and earns more time as it does.
_BODY_SECONDS, _BODY_BYTES_A_SECOND = 10.0, 20_000


@dataclass
class Places:
    most: int
    taken: int = 0


class Shedding:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _ALWAYS_SERVED:
            return await self.app(scope, receive, send)
        places: Places = scope["state"]["places"]
        if places.taken >= places.most:
            return await problem(503, Unavailable.code, "Ariel is overloaded.")(scope, receive, send)
        needed = _places(scope)
        places.taken += needed
        try:
            return await self.app(scope, _paced(receive), send)
        finally:
            places.taken -= needed


def _places(scope: Scope) -> int:
    """A large body counts as several requests, which bounds the memory that bodies take."""
    if scope["path"].startswith("/sign-in"):
        return 1  # Its body is small, and anyone may send one.
    for name, value in scope["headers"]:
        if name == b"content-length":
            return 1 + min(int(value), limits.IMPORT_BYTES) // _BYTES_A_PLACE
        if name == b"transfer-encoding":
            return (
                1 + (limits.IMPORT_BYTES if scope["path"].endswith("/import") else limits.JSON_BYTES) // _BYTES_A_PLACE
            )
    return 1


def _paced(receive: Receive) -> Receive:
    """Gives up on a body that stalls or trickles, which would otherwise hold its places for ever."""
    seconds, more = _BODY_SECONDS, True

    async def paced() -> Message:
        nonlocal seconds, more
        if not more:
            return await receive()
        started = time.monotonic()
        try:
            async with asyncio.timeout(seconds):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, "The body arrived too slowly.", {"Connection": "close"}) from None
        seconds += len(message.get("body", b"")) / _BODY_BYTES_A_SECOND - (time.monotonic() - started)
        more = message.get("more_body", False)
        return message

    return paced


@contextmanager
def idle(scope: Scope) -> Iterator[None]:
    """Gives up the request's places while it only waits."""
    places, held = scope["state"]["places"], _places(scope)
    places.taken -= held
    try:
        yield
    finally:
        places.taken += held
