"""Bounds what a connection holds before the application sees it, which uvicorn does not."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_HEAD_BYTES = 64 * 1024
_HEAD_SECONDS = 30.0
_PIPELINED = 16


class BoundedConnection(HttpToolsProtocol):
    _held = 0  # The bytes of an unfinished head, with whatever arrived beside them.
    _deaf = False
    _head_due: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._deaf:
            return
        self._held += len(data)
        super().data_received(data)
        if self._held > _HEAD_BYTES and not self._deaf:
            self._refuse_head()
        elif self.cycle is None or self.cycle.response_complete:
            self._await_head()

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= _PIPELINED:
            # The queued requests are answered, and the last answer closes the connection.
            self._deaf, self.cycle.keep_alive = True, False
        elif self._held > _HEAD_BYTES and len(self.url) + sum(len(n) + len(v) for n, v in self.headers) > _HEAD_BYTES:
            self._refuse_head()
        if not self._deaf:
            self._held = 0
            self._stop_waiting()
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if not self._deaf:
            self._held = 0
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not self._deaf:
            super().on_message_complete()

    def _refuse_head(self) -> None:
        self._deaf = True
        if not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def _await_head(self) -> None:
        self._head_due = self._head_due or self.loop.call_later(_HEAD_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._head_due:
            self._head_due.cancel()
            self._head_due = None
