"""The proxy's session with the server.

An HTTP server may end a session, and its client must then shake hands again. A client on stdio knows nothing of that,
so the proxy repeats the client's handshake for it.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import uuid4

import anyio
from mcp.shared.exceptions import SessionNotFoundError
from mcp.shared.message import ClientMessageMetadata, SessionMessage
from mcp.types import JSONRPCError, JSONRPCMessage, JSONRPCNotification, JSONRPCRequest, JSONRPCResponse, RequestId

from ariel_client.mcp import routing
from ariel_client.mcp.upstream import NO_SESSION, Streams

Deliver = Callable[[JSONRPCMessage], Awaitable[None]]
HANDSHAKE_SECONDS = 30


class Session:
    def __init__(self, streams: Streams) -> None:
        self._incoming, self._outgoing = streams
        self.revision: str | None = None
        self._hello: JSONRPCRequest | None = None
        self._own_id = f"ariel-{uuid4().hex}"
        self._greeted = anyio.Event()
        self._renewing = anyio.Lock()
        self._number = 0
        # Requests that may be sent once more, with their headers and the number of the session that they went to.
        self._open: dict[RequestId, tuple[JSONRPCRequest, dict[str, str], int]] = {}

    async def send(self, message: JSONRPCMessage, schemas: routing.Schemas) -> None:
        headers = routing.headers(message, self.revision, schemas)
        async with self._renewing:
            match message:
                case JSONRPCRequest(method="initialize"):
                    self._hello, headers = message, NO_SESSION
                case JSONRPCRequest():
                    self._open[message.id] = message, headers, self._number
                case JSONRPCNotification(method="notifications/cancelled", params={"requestId": int() | str() as id}):
                    self._open.pop(id, None)
            await self._write(message, headers)

    async def read(self, deliver: Deliver) -> None:
        """Hands over the server's messages until it stops."""
        async with anyio.create_task_group() as tasks:
            async for item in self._incoming:
                if not isinstance(item, SessionMessage):
                    continue
                message = item.message
                if isinstance(message, JSONRPCResponse | JSONRPCError) and message.id is not None:
                    ended = getattr(item.metadata, "error_type", None) is SessionNotFoundError
                    if message.id == self._own_id:
                        self._greeted.set()
                        continue
                    if ended and self._hello and message.id in self._open:
                        tasks.start_soon(self._send_again, message.id, self._hello)
                        continue
                    self._note(message.id, message)
                await deliver(message)
            tasks.cancel_scope.cancel()

    def _note(self, id: RequestId, reply: JSONRPCResponse | JSONRPCError) -> None:
        self._open.pop(id, None)
        match getattr(reply, "result", None):
            case {"protocolVersion": str(revision)} if self._hello and self._hello.id == id:
                self.revision = revision

    async def _send_again(self, id: RequestId, hello: JSONRPCRequest) -> None:
        """A request that met an ended session has not run. If it fails again, the client gets that error."""
        async with self._renewing:
            if id in self._open and self._open[id][2] == self._number:
                await self._renew(hello)
            if id in self._open:
                request, headers, _ = self._open.pop(id)
                await self._write(request, headers)

    async def _renew(self, hello: JSONRPCRequest) -> None:
        self._number += 1
        self._greeted = anyio.Event()
        await self._write(hello.model_copy(update={"id": self._own_id}), NO_SESSION)
        with anyio.move_on_after(HANDSHAKE_SECONDS):
            await self._greeted.wait()
        ready = JSONRPCNotification(jsonrpc="2.0", method="notifications/initialized")
        await self._write(ready, routing.headers(ready, self.revision, {}))

    async def _write(self, message: JSONRPCMessage, headers: dict[str, str]) -> None:
        item = SessionMessage(message, ClientMessageMetadata(headers=headers))
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):  # `read` reports a server's end.
            await self._outgoing.send(item)
