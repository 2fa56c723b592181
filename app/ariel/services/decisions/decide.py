"""The one path of every call for decisions: take a snapshot, plan, commit.

The snapshot usually comes from the cache, and the commit is shared with other callers. A plan that turns out stale is
made again on a fresh snapshot, and the last time under a lock on its users.
"""

import asyncio
import math
from dataclasses import replace
from functools import cache, partial

from ariel import metrics
from ariel.errors import NotFound, Unavailable
from ariel.ladders.hints import Hints
from ariel.ladders.ontology import Draft
from ariel.records.decisions import Logged
from ariel.services.accounts.access import reach
from ariel.services.decisions.call import Call
from ariel.services.decisions.plan import Plan, plan_decisions
from ariel.services.decisions.snapshots import Snapshot, UserSnapshot
from ariel.services.decisions.trial import meet_in_a_trial
from ariel.services.decisions.user_queue import UserQueue
from ariel.services.runtime import Runtime
from ariel.store import commits, decisions, idempotency
from ariel.store.mappings import Wanted
from ariel.terms.flow import Flow

_TRIES_WITHOUT_A_LOCK = 2
_counter, _dry_run_counter = cache(metrics.DECISIONS.labels), cache(metrics.DRY_RUNS.labels)


class Decider:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._reading = UserQueue("snapshot", threads=4, wait_seconds=15)
        self._locking = UserQueue("locked-decision", threads=4, wait_seconds=15)
        # One thread leaves the other cores to the decisions that need no model. And a waiting request holds one of
        # the process's places, of which no user may take more than a quarter.
        most_each = math.ceil(runtime.settings.concurrent_requests / 4)
        self.models = UserQueue("model", threads=1, wait_seconds=60, most_each=most_each)

    async def decide(self, call: Call) -> list[Logged]:
        """The decisions as their caller may see them. They are durable by now."""
        for user_id in call.user_ids:
            reach(call.caller, user_id)
        try:
            made = await self._decide_for_anyone(call)
        except NotFound:
            # Another replica erased one of these users, so their history must not stay in memory here.
            for user_id in call.user_ids:
                self._runtime.profiles.forget(user_id)
            raise
        if call.caller.evidence:
            return made
        return [decisions.logged(replace(each, explanation=None, precedents=(), votes=None)) for each, _ in made]

    async def _decide_for_anyone(self, call: Call) -> list[Logged]:
        try:
            return await self._decide(call)
        except NotFound:
            if not all(request.dry_run for request in call.requests):
                raise
        await asyncio.to_thread(meet_in_a_trial, self._runtime, call.caller, call.user_ids)
        return await self._decide(call)

    async def _decide(self, call: Call) -> list[Logged]:
        runtime = self._runtime
        snapshot = runtime.profiles.cached_snapshot(call)
        waited = False
        for _ in range(_TRIES_WITHOUT_A_LOCK):
            # Terms go to the LLM only for a key and a draft that were current a moment ago.
            if snapshot is None or self._unmapped(call, snapshot):
                snapshot = await self._reading.run(call.user_ids, partial(self._read, call))
            if snapshot.replay:
                return [decisions.logged(made) for made in snapshot.replay]
            if not waited and runtime.placer.mapper and (terms := self._unmapped(call, snapshot)):
                # The local placements, which a late LLM falls back on, are made during the wait.
                await asyncio.gather(runtime.placer.mapper.wait_for(terms), self._place(call, snapshot))
                waited = True
            hints = await self._place(call, snapshot)
            if snapshot.holder:
                break  # Only a lock keeps two retries from both replacing the record.
            plan = plan_decisions(call, snapshot, hints, runtime.settings)
            if await runtime.writer.write(plan.commit):
                return self._stored(snapshot, plan)
            snapshot = None
        return await self._locking.run(call.user_ids, partial(self._decide_under_lock, call))

    def _decide_under_lock(self, call: Call) -> list[Logged]:
        """The earlier tries have placed the terms, unless a user has changed since."""
        runtime = self._runtime
        # The lock does not cover the token. If another call takes it first, the second round finds that call's record.
        for _ in range(2):
            with runtime.database.write() as connection:
                snapshot = runtime.profiles.snapshot(connection, call, lock=True)
                if snapshot.replay:
                    return [decisions.logged(made) for made in snapshot.replay]
                hints = [runtime.placer.place(*each) for each in _flows(call, snapshot)]
                plan = plan_decisions(call, snapshot, hints, runtime.settings)
                if snapshot.holder:
                    idempotency.forget(connection, snapshot.holder)
                if not (stored := commits.store(connection, [plan.commit])):
                    connection.rollback()
            if stored:
                return self._stored(snapshot, plan)
        raise Unavailable("The database is busy.")

    def _read(self, call: Call) -> Snapshot:
        with self._runtime.database.read() as connection:
            return self._runtime.profiles.snapshot(connection, call)

    def _unmapped(self, call: Call, snapshot: Snapshot) -> dict[Wanted, Draft]:
        """The terms to ask the LLM about."""
        placer = self._runtime.placer
        if placer.mapper is None:
            return {}
        inferred = (each for request, each in zip(call.requests, _flows(call, snapshot), strict=True) if request.infer)
        return dict(term for each in inferred for term in placer.awaited(*each).items())

    async def _place(self, call: Call, snapshot: Snapshot) -> list[Hints]:
        """Each flow is a job of its own, so a batch takes turns with other users' calls."""
        placer, found = self._runtime.placer, []
        for flow, loaded in _flows(call, snapshot):
            if (hints := placer.ready(flow, loaded)) is None:
                call.model_jobs += 1
                hints = await self.models.run([loaded.state.user.id], partial(placer.place, flow, loaded))
            found.append(hints)
        return found

    def _stored(self, snapshot: Snapshot, plan: Plan) -> list[Logged]:
        self._runtime.profiles.follow(snapshot, plan.changed)
        for made, _ in plan.decisions:
            (_dry_run_counter if made.dry_run else _counter)(made.decision, made.reason).inc()
        return plan.decisions


def _flows(call: Call, snapshot: Snapshot) -> list[tuple[Flow, UserSnapshot]]:
    return [(flow, snapshot.users[request.user_id]) for request, flow in zip(call.requests, call.flows, strict=True)]
