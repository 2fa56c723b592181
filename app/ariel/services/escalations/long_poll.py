"""Waits for escalations to close. One query a tick serves every waiter, whichever replica takes the answer."""

import asyncio
from contextlib import suppress

from ariel import limits
from ariel.errors import NotFound, Unavailable
from ariel.records.escalations import Escalation
from ariel.services.escalations.close import confirm_expiry, is_overdue
from ariel.services.runtime import Runtime
from ariel.store import escalations

_TICK_SECONDS = 0.1


class Watcher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._waiting: dict[asyncio.Future[Escalation | None], Escalation] = {}
        self._polling: asyncio.Task[None] | None = None
        self._closed = False

    async def wait(self, escalation: Escalation, seconds: float) -> Escalation:
        """Returns it once it is no longer pending, the time is up or the process is stopping."""
        if len(self._waiting) >= limits.LONG_POLLS:
            raise Unavailable("Too many requests are waiting.")
        changed = asyncio.get_running_loop().create_future()
        self._waiting[changed] = escalation
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            await asyncio.wait([changed], timeout=seconds)
        finally:
            del self._waiting[changed]
        latest: Escalation | None = changed.result() if changed.done() else escalation
        if latest is None:
            raise NotFound("escalation")
        return await asyncio.to_thread(confirm_expiry, self._runtime, latest) if is_overdue(latest) else latest

    def close(self) -> None:
        self._closed = True

    async def _poll(self) -> None:
        while self._waiting:
            watched = dict(self._waiting)
            closed = await asyncio.to_thread(self._no_longer_pending, {each.id for each in watched.values()})
            for changed, escalation in watched.items():
                if not changed.done() and (escalation.id in closed or self._closed):
                    changed.set_result(closed.get(escalation.id, escalation))
            await asyncio.sleep(_TICK_SECONDS)

    def _no_longer_pending(self, ids: set[str]) -> dict[str, Escalation | None]:
        """None stands for one that was erased."""
        with suppress(Unavailable), self._runtime.database.read() as connection:
            closed = ids - escalations.still_pending(connection, ids)
            return {**dict.fromkeys(closed), **escalations.several(connection, closed)} if closed else {}
        return {}
