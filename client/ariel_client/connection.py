"""Carries out an exchange over HTTP, blocking or on an event loop."""

import asyncio
import json
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from typing import Any, cast

import httpx

from ariel_client.errors import misconfigured
from ariel_client.exchange import Result, Send, Steps

Transport = httpx.BaseTransport | httpx.AsyncBaseTransport


class Connection:
    def __init__(
        self, url: str | None, key: str | None, user_id: str | None, timeout: float, transport: Transport | None
    ) -> None:
        key = _setting(key, "key").strip()
        if not (key.isascii() and key.isprintable()):
            raise misconfigured("the key must be printable ASCII")
        self._user_id = os.environ.get("ARIEL_USER_ID") if user_id is None else user_id
        self._timeout = timeout
        self._options: dict[str, Any] = {
            "base_url": _address(_setting(url, "url")),
            "headers": {"Authorization": f"Bearer {key}", "Content-Type": "application/json"},
            # Made once, since loading the certificates blocks.
            "verify": httpx.create_ssl_context(),
            # Each waiting call holds a connection, and must not keep others from being decided.
            "limits": httpx.Limits(max_connections=None, max_keepalive_connections=20),
        }
        if transport is not None:
            self._options["transport"] = _Borrowed(transport)
        self._http = httpx.Client(**self._options)
        self._pools: dict[asyncio.AbstractEventLoop, httpx.AsyncClient] = {}

    def user(self, user_id: str | None) -> str:
        """An empty id is an error: it must not fall back to another person's."""
        if chosen := self._user_id if user_id is None else user_id:
            return chosen
        raise misconfigured("pass user_id or set ARIEL_USER_ID")

    def close(self) -> None:
        self._http.close()

    @asynccontextmanager
    async def pooled(self) -> AsyncIterator[None]:
        """Async connections belong to one loop, so they are kept only for a block that runs on it."""
        loop = asyncio.get_running_loop()
        async with httpx.AsyncClient(**self._options) as self._pools[loop]:
            try:
                yield
            finally:
                self._pools.pop(loop, None)

    def run(self, steps: Steps[Result]) -> Result:
        answer: httpx.Response | httpx.RequestError | None = None
        try:
            while True:
                step, answer = steps.send(answer), None
                if not isinstance(step, Send):
                    time.sleep(step)
                    continue
                try:
                    answer = self._http.send(self._request(step))
                except httpx.RequestError as error:
                    answer = error
        except StopIteration as end:
            return cast(Result, end.value)

    async def arun(self, steps: Steps[Result]) -> Result:
        answer: httpx.Response | httpx.RequestError | None = None
        async with AsyncExitStack() as stack:
            http = self._pools.get(asyncio.get_running_loop())
            http = http or await stack.enter_async_context(httpx.AsyncClient(**self._options))
            try:
                while True:
                    step, answer = steps.send(answer), None
                    if not isinstance(step, Send):
                        await asyncio.sleep(step)
                        continue
                    try:
                        answer = await http.send(self._request(step))
                    except httpx.RequestError as error:
                        answer = error
            except StopIteration as end:
                return cast(Result, end.value)

    def _request(self, step: Send) -> httpx.Request:
        # Escaped to ASCII, so that text which UTF-8 cannot hold gets Ariel's own error.
        content = None if step.body is None else json.dumps(step.body)
        timeout = httpx.Timeout(self._timeout, read=self._timeout + step.wait)
        headers = step.headers | _trace_headers()
        return self._http.build_request(step.method, step.path, content=content, headers=headers, timeout=timeout)


class _Borrowed(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """The caller's transport, for plain and async tools alike. Closing a client leaves it open."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if not isinstance(self._transport, httpx.BaseTransport):
            raise misconfigured("an async transport cannot serve a call that is not async")
        return self._transport.handle_request(request)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        if isinstance(self._transport, httpx.AsyncBaseTransport):
            return await self._transport.handle_async_request(request)
        return await asyncio.to_thread(self._read_whole, request)

    def _read_whole(self, request: httpx.Request) -> httpx.Response:
        with closing(self.handle_request(request)) as answer:
            body = b"".join(cast(httpx.SyncByteStream, answer.stream))
        return httpx.Response(answer.status_code, headers=answer.headers, stream=httpx.ByteStream(body))


def _trace_headers() -> dict[str, str]:
    """The current OpenTelemetry span, if the program has any. Its baggage could hold personal data, and stays here."""
    headers: dict[str, str] = {}
    if "opentelemetry.trace" in sys.modules:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(headers)
    return headers


def _setting(given: str | None, name: str) -> str:
    variable = f"ARIEL_{name.upper()}"
    value = os.environ.get(variable, "") if given is None else given
    if not value.strip():
        raise misconfigured(f"pass {name} or set {variable}")
    return value


def _address(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise misconfigured("the url must be an http:// or https:// address")
    return url
