"""Answers requests for decisions: load, decide, record.

Most calls change nothing but the log. They are decided on the cached profile and written together with those of
other callers, by one statement that also checks the profile and the key. Any other call, and any that fails
that check, is decided under a lock on its users.
"""

import asyncio
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ariel import metrics
from ariel.engine.flow import Flow
from ariel.engine.request import Hints
from ariel.errors import NotFound
from ariel.records.decisions import Decision
from ariel.services.accounts.access import reach
from ariel.services.decisions.decide_locked import decide_locked
from ariel.services.decisions.plan import Call, rule
from ariel.services.decisions.snapshots import Loaded
from ariel.services.decisions.user_queue import UserQueue
from ariel.services.runtime import Runtime
from ariel.store import decisions, keys, users
from ariel.store.rows import digest_flow

_counter = cache(metrics.DECISIONS.labels)


class Answer(NamedTuple):
    """A decision as its caller may see it, and the same as JSON."""

    decision: Decision
    json: str


def _answer(decision: Decision) -> Answer:
    return Answer(decision, decisions.document(decision))


class Decider:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._writer = runtime.writer
        self._turns = UserQueue()

    async def decide(self, call: Call) -> list[Answer]:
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
        for decision, _ in made if new else ():
            _counter(decision.decision, decision.reason).inc()
        if call.caller.evidence:
            return made
        return [_answer(replace(decision, explanation=None, precedents=(), votes=None)) for decision, _ in made]

    async def _under_lock(self, call: Call) -> tuple[list[Answer], bool]:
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
            await asyncio.to_thread(self._check_key, call)
            # The local placements, which a late LLM falls back on, are made during the wait.
            await asyncio.gather(placer.mapper.wait_for(awaited), self._place(flows))
        await self._place(flows)
        async with self._turns.take(call.user_ids):
            made, new = await asyncio.to_thread(decide_locked, self._runtime, call)
        return [_answer(decision) for decision in made], new

    def _check_key(self, call: Call) -> None:
        """The write checks it too, but by then a revoked key's terms would have gone to the LLM."""
        with self._runtime.database.read() as connection:
            keys.require_active(connection, call.caller.id)

    async def _load(self, user_id: str, *, fresh: bool = False) -> Loaded:
        return (not fresh and self._runtime.profiles.cached(user_id)) or await asyncio.to_thread(self._read, user_id)

    def _read(self, user_id: str) -> Loaded:
        with self._runtime.database.read() as connection:
            return self._runtime.profiles.current(connection, users.get(connection, user_id))

    async def _place(self, flows: list[tuple[Flow, Loaded]]) -> list[Hints]:
        placer = self._runtime.placer
        return [placer.ready(*each) or await asyncio.to_thread(placer.place, *each) for each in flows]

    async def _from_cache(self, call: Call, user_id: str) -> list[Answer] | None:
        loaded = await self._load(user_id)
        if loaded.profile.llm and any(self._runtime.placer.awaited(flow, loaded) for flow in call.flows):
            return None
        made, spent = rule(call, {user_id: loaded}, await self._place([(flow, loaded) for flow in call.flows]))
        if spent:
            return None
        for decision in made:
            if decision.decision == "escalate":
                link = loaded.questions.get(call.caller.id, {}).get(digest_flow(self._runtime.norms.key(decision.flow)))
                if link is None or link.expires_at <= decision.created_at:
                    return None
                decision.escalation = link
        entries = [decisions.entry(decision, loaded.state.revision) for decision in made]
        if not await self._writer.write(entries):
            return None
        return [Answer(decision, entry.document) for decision, entry in zip(made, entries, strict=True)]
