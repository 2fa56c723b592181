"""Brings the person to their question, by URL elicitation. Accepting one only opens the link, and allows nothing."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import uuid4

import anyio
from mcp.types import (
    CLIENT_CAPABILITIES_META_KEY,
    JSONRPCError,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
    RequestId,
)

from ariel_client.mcp.session import Deliver

MESSAGE = "Ariel needs your answer before the assistant shares something. Open the question?"
# The requests that may be answered with a call for more input.
RESUMABLE = ("tools/call", "prompts/get", "resources/read")
_PREFIX = "ariel-mcp:"
_ROUND = ("requestState", "inputResponses")


def opens_links(capabilities: object) -> bool:
    match capabilities:
        case {"elicitation": {"url": dict()}}:
            return True
    return False


def can_resume(request: JSONRPCRequest) -> bool:
    """Whether the client takes an invitation as the request's result, as it does since 2026-07-28."""
    meta = (request.params or {}).get("_meta")
    capabilities = meta.get(CLIENT_CAPABILITIES_META_KEY) if isinstance(meta, dict) else None
    return request.method in RESUMABLE and opens_links(capabilities)


def as_result(request: JSONRPCRequest, link: str) -> JSONRPCResponse:
    """The state holds the server's own round. It needs no seal: the request that it restores is checked."""
    own_round = {key: value for key, value in (request.params or {}).items() if key in _ROUND}
    result = {
        "resultType": "input_required",
        "inputRequests": {"ariel": {"method": "elicitation/create", "params": _invitation(link)}},
        "requestState": _PREFIX + json.dumps(own_round),
    }
    return JSONRPCResponse(jsonrpc="2.0", id=request.id, result=result)


def resumed(request: JSONRPCRequest) -> tuple[JSONRPCRequest, bool | None]:
    """The request as it was before an invitation, and whether that was accepted. None if there was no invitation."""
    params = request.params or {}
    state = params.get("requestState")
    if not isinstance(state, str) or not state.startswith(_PREFIX):
        return request, None
    try:
        own_round = {key: value for key, value in json.loads(state.removeprefix(_PREFIX)).items() if key in _ROUND}
    except (ValueError, AttributeError, RecursionError):
        own_round = {}
    original = request.model_copy(update={"params": {k: v for k, v in params.items() if k not in _ROUND} | own_round})
    match params:
        case {"inputResponses": {"ariel": {"action": "accept"}}}:
            return original, True
    return original, False


class Invitations:
    """Those of 2025-11-25, which are requests to the client while its call is held."""

    def __init__(self, tell: Deliver) -> None:
        self.welcome = False
        self._tell = tell
        self._open: dict[RequestId, anyio.CancelScope] = {}

    @asynccontextmanager
    async def to(self, link: str) -> AsyncIterator[str]:
        """Gives the invitation's id. The block is cut short if the person declines."""
        id = _PREFIX + uuid4().hex
        params = _invitation(link) | {"elicitationId": id}
        try:
            with anyio.CancelScope() as self._open[id]:
                await self._tell(JSONRPCRequest(jsonrpc="2.0", id=id, method="elicitation/create", params=params))
                yield id
        finally:
            if self._open.pop(id, None):  # The client never replied, and may still be showing it.
                cancelled = JSONRPCNotification(
                    jsonrpc="2.0", method="notifications/cancelled", params={"requestId": id}
                )
                with (
                    anyio.move_on_after(1, shield=True),
                    suppress(anyio.BrokenResourceError, anyio.ClosedResourceError),
                ):
                    await self._tell(cancelled)

    async def complete(self, id: str) -> None:
        method = "notifications/elicitation/complete"
        await self._tell(JSONRPCNotification(jsonrpc="2.0", method=method, params={"elicitationId": id}))

    def takes(self, reply: JSONRPCResponse | JSONRPCError) -> bool:
        """Whether the reply is to an invitation, and so not for the server."""
        if not isinstance(reply.id, str) or not reply.id.startswith(_PREFIX):
            return False
        waiting = self._open.pop(reply.id, None)
        if waiting and isinstance(reply, JSONRPCResponse) and reply.result.get("action") != "accept":
            waiting.cancel()
        return True


def _invitation(link: str) -> dict[str, Any]:
    return {"mode": "url", "message": MESSAGE, "url": link}
