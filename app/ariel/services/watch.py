"""Waits for escalations to close. One query a tick serves every waiter, whichever replica takes the answer."""

import asyncio
from contextlib import suppress

from ariel.errors import Unavailable
from ariel.services.runtime import Runtime
from ariel.store import escalations

_TICK_SECONDS = 0.1


class Watcher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._waiting: dict[asyncio.Event, str] = {}
        self._polling: asyncio.Task[None] | None = None
        self._closed = False

    async def wait(self, escalation_id: str, seconds: float) -> None:
        """Returns when the escalation is no longer pending, the time is up or the process is stopping."""
        changed = asyncio.Event()
        self._waiting[changed] = escalation_id
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), seconds)
        finally:
            del self._waiting[changed]

    def close(self) -> None:
        self._closed = True

    async def _poll(self) -> None:
        while self._waiting:
            watched = dict(self._waiting)
            pending = set() if self._closed else await asyncio.to_thread(self._pending, set(watched.values()))
            for changed, escalation_id in watched.items():
                if escalation_id not in pending:
                    changed.set()
            await asyncio.sleep(_TICK_SECONDS)

    def _pending(self, ids: set[str]) -> set[str]:
        try:
            with self._runtime.database.read() as connection:
                return escalations.still_pending(connection, ids)
        except Unavailable:
            return ids
