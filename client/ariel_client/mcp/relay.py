"""Carries messages between an MCP client and its server, and holds each tool call until Ariel allows it.

The proxy takes no part in the handshake, so the two ends agree on a revision and capabilities as they would alone.
"""

import json
import logging
from collections import deque
from typing import Any
from uuid import uuid4

import anyio
from anyio.abc import TaskGroup
from mcp.shared.message import SessionMessage
from mcp.types import (
    INTERNAL_ERROR,
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    ErrorData,
    JSONRPCError,
    JSONRPCMessage,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
    RequestId,
)
from pydantic import ValidationError

from ariel_client.mcp import surrogates
from ariel_client.mcp.declarations import arguments_of
from ariel_client.mcp.gate import Gate
from ariel_client.mcp.session import Session
from ariel_client.mcp.upstream import Streams

logger = logging.getLogger(__name__)

MAX_PAUSED = 100


class Relay:
    def __init__(self, client: Streams, server: Streams, gate: Gate) -> None:
        self._from_client, self._to_client = client
        self._server = Session(server)
        self._gate = gate
        self.server_stopped = False
        self._schemas: dict[str, dict[str, Any]] = {}
        self._held: dict[RequestId, anyio.CancelScope] = {}
        self._sent: dict[RequestId, tuple[JSONRPCRequest, str]] = {}
        # Allowed calls that the server handed back for more input, with their call ids.
        self._paused: deque[tuple[str, str]] = deque(maxlen=MAX_PAUSED)

    async def run(self) -> None:
        """Returns when either end leaves."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._read_server, tasks)
            async for item in self._from_client:
                # Batches aside, the transport has already answered or logged a line that it could not parse.
                if isinstance(item, SessionMessage):
                    await self._route(item.message, tasks)
                elif _is_batch(item):
                    refusal = _error(None, INVALID_REQUEST, "ariel-mcp takes no batches. Send each message alone.")
                    await self._tell(refusal)
            tasks.cancel_scope.cancel()

    async def _route(self, message: JSONRPCMessage, tasks: TaskGroup) -> None:
        match message:
            case JSONRPCRequest(method="tools/call"):
                self._held[message.id] = scope = anyio.CancelScope()
                tasks.start_soon(self._hold, message, scope)
                return
            case JSONRPCRequest(method=method) if _resembles(method, "tools/call"):
                refusal = _error(message.id, METHOD_NOT_FOUND, "The method is spelled tools/call.")
                await self._tell(refusal)
                return
            case JSONRPCNotification(method=method) if _resembles(method, "tools/call"):
                logger.warning("Dropped a tool call that has no id.")
                return
            case JSONRPCNotification(method="notifications/cancelled", params={"requestId": int() | str() as id}):
                self._sent.pop(id, None)
                if id in self._held:
                    self._held[id].cancel()
        await self._forward(message)

    async def _hold(self, request: JSONRPCRequest, scope: anyio.CancelScope) -> None:
        with scope:
            call_id = self._call_id(request.params or {})
            if refusal := await self._refusal(request, call_id):
                await self._tell(refusal)
            else:
                await self._forward(request, call_id)
        self._held.pop(request.id, None)

    async def _refusal(self, request: JSONRPCRequest, call_id: str) -> JSONRPCMessage | None:
        params = request.params or {}
        tool, arguments = params.get("name"), params.get("arguments")
        if not isinstance(tool, str) or not isinstance(arguments, dict | None):
            return _error(request.id, INVALID_PARAMS, "A tool call needs a name, and an object as its arguments.")
        if any(_resembles(key, "name", "arguments") for key in params.keys() - {"name", "arguments"}):
            return _error(request.id, INVALID_PARAMS, "A tool call's keys are spelled name and arguments.")
        listed = arguments_of(self._schemas.get(tool, {}))
        objection = await self._gate.objection(tool, arguments or {}, call_id, listed)
        if objection is None:
            return None
        if params.get("task") is not None:  # That client expects a task, and could not read a tool's result.
            return _error(request.id, INTERNAL_ERROR, objection)
        result = {"content": [{"type": "text", "text": objection}], "isError": True, "resultType": "complete"}
        return JSONRPCResponse(jsonrpc="2.0", id=request.id, result=result)

    def _call_id(self, params: dict[str, Any]) -> str:
        """A call that resumes keeps its id, so that a one-time answer covers all of its rounds."""
        if params.get("requestState") is None and params.get("inputResponses") is None:
            return uuid4().hex
        this_round = _round(params, params.get("requestState"))
        for paused in self._paused:
            if paused[0] == this_round:
                self._paused.remove(paused)
                return paused[1]
        return uuid4().hex

    async def _forward(self, message: JSONRPCMessage, call_id: str = "") -> None:
        if isinstance(message, JSONRPCRequest):
            self._sent[message.id] = message, call_id
        await self._server.send(message, self._schemas)

    async def _tell(self, message: JSONRPCMessage) -> None:
        await self._to_client.send(SessionMessage(surrogates.sendable(message)))

    async def _read_server(self, tasks: TaskGroup) -> None:
        await self._server.read(lambda message: self._tell(self._note(message)))
        self.server_stopped = True
        tasks.cancel_scope.cancel()

    def _note(self, message: JSONRPCMessage) -> JSONRPCMessage:
        """Learns from the server's message, and returns what the client gets."""
        if not isinstance(message, JSONRPCResponse | JSONRPCError) or message.id not in self._sent:
            return message
        request, call_id = self._sent.pop(message.id)
        match request.method, getattr(message, "result", None):
            case "tools/call", {"resultType": "input_required", **result}:
                self._paused.append((_round(request.params or {}, result.get("requestState")), call_id))
            case "tools/list", {"tools": list(tools), **result}:
                for tool in tools:
                    match tool:
                        case {"name": str(name), "inputSchema": dict(schema)}:
                            self._schemas[name] = schema
                is_last = result.get("nextCursor") is None
                if is_last and (faults := list(self._gate.declarations.mismatches(self._schemas))):
                    text = " ".join(["The declarations do not fit the server.", *faults])
                    logger.error("%s", text)
                    return _error(request.id, INTERNAL_ERROR, f"ariel-mcp: {text}")
        return message


def _round(params: dict[str, Any], state: object) -> str:
    return json.dumps([params.get("name"), params.get("arguments"), state], sort_keys=True)


def _resembles(word: str, *names: str) -> bool:
    """Some servers, such as those that use Go's JSON decoder, ignore case."""
    return word.strip().casefold() in names


def _is_batch(error: Exception) -> bool:
    faults = error.errors() if isinstance(error, ValidationError) else []
    return any(len(fault["loc"]) <= 1 and isinstance(fault["input"], list) for fault in faults)


def _error(id: RequestId | None, code: int, text: str) -> JSONRPCError:
    return JSONRPCError(jsonrpc="2.0", id=id, error=ErrorData(code=code, message=text))
