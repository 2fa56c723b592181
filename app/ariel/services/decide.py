"""Answers requests for decisions: load, decide, record.

Most calls change nothing but the log. They are decided on the cached profile and written together with those of
other callers, by one statement that also checks the profile and the key. Any other call, and any that fails
that check, is decided under a lock on its users.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ariel import metrics
from ariel.engine.ontology import Placements
from ariel.errors import NotFound
from ariel.records import Decision
from ariel.services.access import reach, shown_to
from ariel.services.decide_locked import decide_locked
from ariel.services.load import Loaded
from ariel.services.rule import Call, rule
from ariel.services.runtime import Runtime
from ariel.store import decisions, users
from ariel.store.rows import digest


class Decider:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._queue: list[tuple[list[decisions.Entry], asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._writer = ThreadPoolExecutor(1, "decision-log")

    async def decide(self, call: Call) -> list[Decision]:
        user_ids = call.user_ids
        for user_id in user_ids:
            reach(call.caller, user_id)
        loaded = [self._runtime.profiles.cached(u) or await asyncio.to_thread(self._load, u) for u in user_ids]
        # Placed before any lock is taken. The locked path finds the work done, unless the user has changed.
        placed = await self._place(call, dict(zip(user_ids, loaded, strict=True)))
        made, new = None, True
        if len(loaded) == 1 and call.idempotency_key is None:
            made = await self._from_cache(call, loaded[0], placed)
        if made is None:
            try:
                made, new = await asyncio.to_thread(decide_locked, self._runtime, call)
            except NotFound:
                # Another replica erased one of these users, so their history must not stay in memory here.
                for user_id in user_ids:
                    self._runtime.profiles.forget(user_id)
                raise
        for decision in made if new else ():
            metrics.DECISIONS.labels(decision.decision, decision.reason).inc()
        return [shown_to(call.caller, decision) for decision in made]

    def _load(self, user_id: str) -> Loaded:
        with self._runtime.database.read() as connection:
            return self._runtime.profiles.current(connection, users.get(connection, user_id))

    async def _place(self, call: Call, loaded: dict[str, Loaded]) -> list[Placements]:
        placer, placed = self._runtime.placer, []
        for request, flow in zip(call.requests, call.flows, strict=True):
            if (placements := placer.ready(flow, loaded[request.user_id])) is None:
                placements = await asyncio.to_thread(placer.place, flow, loaded[request.user_id])
            placed.append(placements)
        return placed

    async def _from_cache(self, call: Call, loaded: Loaded, placed: list[Placements]) -> list[Decision] | None:
        made, spent = rule(call, {loaded.state.user.id: loaded}, placed)
        if spent:
            return None
        for decision in made:
            if decision.decision == "escalate":
                link = loaded.questions.get(call.caller.id, {}).get(digest(self._runtime.norms.key(decision.flow)))
                if link is None or link.expires_at <= decision.created_at:
                    return None
                decision.escalation = link
        written = asyncio.get_running_loop().create_future()
        self._queue.append(([decisions.entry(decision, loaded.state.revision) for decision in made], written))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_queue())
        return made if await written else None

    async def _write_queue(self) -> None:
        """Whatever arrives during one commit goes into the next."""
        loop = asyncio.get_running_loop()
        while self._queue:
            taken, self._queue = self._queue, []
            entries = [entry for own, _ in taken for entry in own]
            try:
                ids = await loop.run_in_executor(self._writer, decisions.commit, self._runtime.database, entries)
            except Exception as error:
                for _, written in taken:
                    if not written.done():
                        written.set_exception(error)
            else:
                for own, written in taken:
                    if not written.done():
                        written.set_result(own[0].id in ids)
