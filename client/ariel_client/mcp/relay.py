"""Carries messages between an MCP client and its server, and holds each call until Ariel allows it.

The proxy takes no part in the handshake, so the two ends agree on a revision and capabilities as they would alone.
"""

import json
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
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
from opentelemetry import context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from pydantic import ValidationError

from ariel_client import paths
from ariel_client.errors import NotAllowed, Refused, StillWaiting, for_model
from ariel_client.mcp import contents, invitations
from ariel_client.mcp.gate import Call, Gate
from ariel_client.mcp.session import Session
from ariel_client.mcp.upstream import Streams

logger = logging.getLogger(__name__)

_HINTS = ("readOnlyHint", "openWorldHint")
MAX_PAUSED = 100


class Relay:
    def __init__(self, client: Streams, server: Streams, gate: Gate) -> None:
        self._from_client, self._to_client = client
        self._server = Session(server)
        self._gate = gate
        self._named = (*contents.NAMED, *contents.BY_URI) if gate.read else ("tools/call",)
        self._invitations = invitations.Invitations(self._tell)
        self.server_stopped = False
        self._uris: set[str] = set()
        self._schemas: dict[str, dict[str, Any]] = {}
        self._annotations: dict[str, dict[str, bool]] = {}
        self._held: dict[RequestId, anyio.CancelScope] = {}
        self._sent: dict[RequestId, tuple[JSONRPCRequest, str]] = {}
        # Allowed calls that the server handed back for more input, with their call ids.
        self._paused: deque[tuple[str, str]] = deque(maxlen=MAX_PAUSED)

    async def run(self) -> None:
        """Returns when either end leaves."""
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._read_server, tasks)
            async for item in self._from_client:
                if isinstance(item, SessionMessage):
                    await self._route(item.message, tasks)
                elif _is_batch(item):  # The transport has answered any other line that it could not parse.
                    refusal = _error(None, INVALID_REQUEST, "ariel-mcp takes no batches. Send each message alone.")
                    await self._tell(refusal)
            tasks.cancel_scope.cancel()

    async def _route(self, message: JSONRPCMessage, tasks: TaskGroup) -> None:
        match message:
            case JSONRPCRequest(method=method) if (meant := contents.meant(method, self._named)) and meant != method:
                await self._tell(_error(message.id, METHOD_NOT_FOUND, f"The method is spelled {meant}."))
                return
            case JSONRPCRequest() if self._carries_data(message):
                self._held[message.id] = scope = anyio.CancelScope()
                tasks.start_soon(self._hold, message, scope)
                return
            case JSONRPCNotification(method=method) if contents.meant(method, self._named):
                logger.warning("Dropped a call that has no id.")
                return
            case JSONRPCResponse() | JSONRPCError() if self._invitations.takes(message):
                return
            case JSONRPCError() if self._gate.read:  # Its text is free, and not worth a question.
                message = _error(message.id, message.error.code, "The client could not do this.")
            case JSONRPCResponse() if self._gate.read and (call := contents.reply_in(message.result)):
                tasks.start_soon(self._hold_reply, message, call)
                return
            case JSONRPCRequest(method="initialize", params={"capabilities": capabilities}):
                self._invitations.welcome = self._gate.read and invitations.opens_links(capabilities)
            case JSONRPCNotification(method="notifications/cancelled", params={"requestId": int() | str() as id}):
                self._sent.pop(id, None)
                if id in self._held:
                    self._held[id].cancel()
                if self._gate.read:  # Its reason is free text, and not worth a question.
                    message = message.model_copy(update={"params": {"requestId": id}})
            case JSONRPCNotification() if self._carries_data(message):
                tasks.start_soon(self._hold_notification, message)
                return
        await self._forward(message)

    def _carries_data(self, message: JSONRPCRequest | JSONRPCNotification) -> bool:
        return message.method in self._named or bool(self._calls_in(message))

    def _calls_in(self, message: JSONRPCRequest | JSONRPCNotification) -> list[Call]:
        calls = contents.calls_in(message.method, message.params or {}, self._schemas, self._uris)
        calls = [replace(call, annotations=self._annotations.get(call.name, {})) for call in calls]
        return calls if self._gate.read else [call for call in calls if call.schema is not None]

    async def _hold(self, request: JSONRPCRequest, scope: anyio.CancelScope) -> None:
        with scope, _traced(request):
            request, accepted = invitations.resumed(request)
            call_id = self._call_id(request.params or {})
            if reply := await self._own_reply(request, call_id, accepted):
                await self._tell(reply)
            else:
                await self._forward(request, call_id)
        self._held.pop(request.id, None)

    async def _hold_reply(self, reply: JSONRPCResponse, call: Call) -> None:
        """The server waits for a reply, so it is told that this one was not sent."""
        if (objection := await self._objection([call], uuid4().hex, self._gate.wait)) is None:
            return await self._forward(reply)
        logger.warning("Held back a reply to the server (%s).", type(objection).__name__)
        if "action" not in reply.result:
            return await self._forward(_error(reply.id, INTERNAL_ERROR, "The user has not allowed this reply."))
        action = "decline" if isinstance(objection, Refused) else "cancel"
        return await self._forward(JSONRPCResponse(jsonrpc="2.0", id=reply.id, result={"action": action}))

    async def _hold_notification(self, notification: JSONRPCNotification) -> None:
        if objection := await self._objection(self._calls_in(notification), uuid4().hex, 0):
            logger.warning("Held back a notification (%s).", type(objection).__name__)
        else:
            await self._forward(notification)

    async def _own_reply(self, request: JSONRPCRequest, call_id: str, accepted: bool | None) -> JSONRPCMessage | None:
        """What the client gets in place of the server's reply. `accepted` is its answer to an invitation, if any."""
        params = request.params or {}
        if fault := contents.fault_in(request.method, params):
            return _error(request.id, INVALID_PARAMS, fault)
        calls = self._calls_in(request)
        invites = self._gate.read and accepted is None and invitations.can_resume(request)
        objection = await self._objection(calls, call_id, 0 if invites or accepted is False else self._gate.wait)
        if objection is None:
            return None
        if invites and (link := _link(objection)):
            if _resumes(params):
                self._paused.append((_round(params, params.get("requestState")), call_id))
            return invitations.as_result(request, link)
        # A client that expects a task could not read a tool's result.
        if request.method != "tools/call" or params.get("task") is not None:
            return _error(request.id, INTERNAL_ERROR, for_model(objection))
        result = {
            "content": [{"type": "text", "text": for_model(objection)}],
            "isError": True,
            "resultType": "complete",
        }
        return JSONRPCResponse(jsonrpc="2.0", id=request.id, result=result)

    async def _objection(self, calls: list[Call], call_id: str, wait: float) -> NotAllowed | None:
        deadline = anyio.current_time() + wait
        for call in calls:
            if objection := await self._ask(call, call_id, max(0, deadline - anyio.current_time())):
                return objection
        return None

    async def _ask(self, call: Call, call_id: str, wait: float) -> NotAllowed | None:
        objection = await self._gate.objection(call, call_id, 0 if self._invitations.welcome else wait)
        if self._invitations.welcome and (link := _link(objection)):
            async with self._invitations.to(link) as invitation:
                objection = await self._gate.objection(call, call_id, wait)
                if not isinstance(objection, StillWaiting):
                    await self._invitations.complete(invitation)
        return objection

    def _call_id(self, params: dict[str, Any]) -> str:
        """A call that resumes keeps its id, so that a one-time answer covers all of its rounds."""
        if not _resumes(params):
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
        await self._to_client.send(SessionMessage(message))

    async def _read_server(self, tasks: TaskGroup) -> None:
        await self._server.read(self._hand_back)
        self.server_stopped = True
        tasks.cancel_scope.cancel()

    async def _hand_back(self, message: JSONRPCMessage) -> None:
        """Ariel is shown a tool's result first, so that no call which follows from it is checked without it."""
        if isinstance(message, JSONRPCResponse) and message.id in self._sent:
            request, _ = self._sent[message.id]
            for call in self._calls_in(request) if request.method in ("tools/call", "resources/read") else ():
                await self._gate.show_result(call, message.result.get("contents", message.result))
        await self._tell(self._note(message))

    def _note(self, message: JSONRPCMessage) -> JSONRPCMessage:
        """Learns from the server's message, and returns what the client gets."""
        if not isinstance(message, JSONRPCResponse | JSONRPCError) or message.id not in self._sent:
            return message
        request, call_id = self._sent.pop(message.id)
        match request.method, getattr(message, "result", None):
            case "resources/list", {"resources": resources}:
                self._uris.update(uri for uri in paths.values_at(resources, "uri") if isinstance(uri, str))
            case _, {"resultType": "input_required", **result}:
                self._paused.append((_round(request.params or {}, result.get("requestState")), call_id))
            case "tools/list", {"tools": list(tools), **result}:
                for tool in tools:
                    match tool:
                        case {"name": str(name), "inputSchema": dict(schema)}:
                            self._schemas[name] = schema
                            hints = tool.get("annotations") if isinstance(tool.get("annotations"), dict) else {}
                            self._annotations[name] = {
                                each: hints[each] for each in _HINTS if type(hints.get(each)) is bool
                            }
                is_last = result.get("nextCursor") is None
                if is_last and (faults := list(self._gate.declarations.mismatches(self._schemas))):
                    text = " ".join(["The declarations do not fit the server.", *faults])
                    logger.error("%s", text)
                    return _error(request.id, INTERNAL_ERROR, f"ariel-mcp: {text}")
        return message


def _resumes(params: dict[str, Any]) -> bool:
    return params.get("requestState") is not None or params.get("inputResponses") is not None


def _round(params: dict[str, Any], state: object) -> str:
    return json.dumps([params.get("name"), params.get("uri"), params.get("arguments"), state], sort_keys=True)


def _link(objection: NotAllowed | None) -> str | None:
    return objection.links[0] if isinstance(objection, StillWaiting) and objection.links else None


@contextmanager
def _traced(request: JSONRPCRequest) -> Iterator[None]:
    """Makes the client's span, which MCP carries in `_meta`, the parent of what Ariel is asked."""
    meta = (request.params or {}).get("_meta")
    carrier = {key: value for key, value in meta.items() if isinstance(value, str)} if isinstance(meta, dict) else {}
    token = context.attach(TraceContextTextMapPropagator().extract(carrier))
    try:
        yield
    finally:
        context.detach(token)


def _is_batch(error: Exception) -> bool:
    faults = error.errors() if isinstance(error, ValidationError) else []
    return any(len(fault["loc"]) <= 1 and isinstance(fault["input"], list) for fault in faults)


def _error(id: RequestId | None, code: int, text: str) -> JSONRPCError:
    return JSONRPCError(jsonrpc="2.0", id=id, error=ErrorData(code=code, message=text))
