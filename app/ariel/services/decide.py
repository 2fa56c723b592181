"""Answers requests for decisions: load, decide, record.

Most calls change nothing but the log. They are decided on the cached profile and written together with those of
other callers, by one statement that also checks the profile and the key. Any other call, and any that fails
that check, is decided under a lock on its users.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ariel import metrics
from ariel.engine.flow import Flow
from ariel.errors import NotFound
from ariel.records import Decision
from ariel.services.access import reach, shown_to
from ariel.services.decide_locked import decide_locked
from ariel.services.load import Loaded
from ariel.services.place import Placed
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
        try:
            made = await self._from_cache(call, user_ids[0]) if not (user_ids[1:] or call.idempotency_key) else None
            made, new = (made, True) if made else await self._under_lock(call)
        except NotFound:
            # Another replica erased one of these users, so their history must not stay in memory here.
            for user_id in user_ids:
                self._runtime.profiles.forget(user_id)
            raise
        for decision in made if new else ():
            metrics.DECISIONS.labels(decision.decision, decision.reason).inc()
        return [shown_to(call.caller, decision) for decision in made]

    async def _under_lock(self, call: Call) -> tuple[list[Decision], bool]:
        """Terms are placed before any lock is taken. The locked path finds that done, unless the user has changed."""
        placer = self._runtime.placer
        # Only the current draft is worth a call to the LLM.
        loaded = {user_id: await self._load(user_id, fresh=placer.mapper is not None) for user_id in call.user_ids}
        flows = [
            (flow, loaded[request.user_id])
            for request, flow in zip(call.requests, call.flows, strict=True)
            if request.infer
        ]
        if placer.mapper and (awaited := dict(term for each in flows for term in placer.awaited(*each).items())):
            # The local placements, which a late LLM falls back on, are made during the wait.
            await asyncio.gather(placer.mapper.wait_for(awaited), self._place(flows))
        await self._place(flows)
        return await asyncio.to_thread(decide_locked, self._runtime, call)

    async def _load(self, user_id: str, *, fresh: bool = False) -> Loaded:
        return (not fresh and self._runtime.profiles.cached(user_id)) or await asyncio.to_thread(self._read, user_id)

    def _read(self, user_id: str) -> Loaded:
        with self._runtime.database.read() as connection:
            return self._runtime.profiles.current(connection, users.get(connection, user_id))

    async def _place(self, flows: list[tuple[Flow, Loaded]]) -> list[Placed]:
        placer = self._runtime.placer
        return [placer.ready(*each) or await asyncio.to_thread(placer.place, *each) for each in flows]

    async def _from_cache(self, call: Call, user_id: str) -> list[Decision] | None:
        loaded = await self._load(user_id)
        if any(self._runtime.placer.awaited(flow, loaded) for flow in call.flows):
            return None
        made, spent = rule(call, {user_id: loaded}, await self._place([(flow, loaded) for flow in call.flows]))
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
