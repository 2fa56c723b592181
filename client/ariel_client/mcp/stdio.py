"""The client's side of the proxy: this process's standard input and output."""

import asyncio
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from threading import Thread
from typing import IO

import anyio
from mcp.server.stdio import stdio_server

from ariel_client.mcp.upstream import Streams


class Input(anyio.AsyncFile[str]):
    """A file that can be ended from inside. A plain read would keep the process alive after its server had died."""

    def __init__(self, file: IO[str]) -> None:
        super().__init__(file)
        self._loop = asyncio.get_running_loop()
        self._lines = asyncio.Queue[str]()
        Thread(target=self._read, daemon=True).start()

    async def readline(self) -> str:
        return await self._lines.get()

    def end(self) -> None:
        self._put("")

    def _read(self) -> None:
        try:
            for line in self.wrapped:
                self._put(line)
        finally:
            self.end()

    def _put(self, line: str) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)


@asynccontextmanager
async def connect() -> AsyncIterator[Streams]:
    # Not sys.stdin itself: Python aborts at exit if a thread still reads that.
    lines = Input(open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False))  # noqa: ASYNC230, SIM115
    # The server has its own process group, so it stops only if the proxy lives to stop it.
    # A handler set with `signal.signal` can go unrun, since it does not wake a loop that is going to sleep.
    with suppress(NotImplementedError):  # Windows ends a process without a signal.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, lines.end)
    async with stdio_server(stdin=lines) as (incoming, outgoing), incoming, outgoing:
        yield incoming, outgoing
        lines.end()
