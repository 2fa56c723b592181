"""Loads what decisions read, and keeps each user's part of it in a bounded cache.

A cached copy may be out of date. The commit of whatever was planned on it checks that.
"""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache

from ariel.engine.flow import Judgment
from ariel.engine.norms import Norms
from ariel.engine.profile import Policy, Profile
from ariel.records.decisions import Decision
from ariel.services.decisions.call import Call
from ariel.services.decisions.idempotency import replay, unexpired
from ariel.store import escalations, idempotency, judgments, keys, ontologies, parties, users
from ariel.store.database import Connection
from ariel.store.escalations import Asked, OneTimeAnswer
from ariel.store.idempotency import Attempt
from ariel.store.users import UserState

_OVERHEAD = 20  # What a user costs beside their judgments and escalations, counted in judgments.


@dataclass(frozen=True)
class Loaded:
    """One user."""

    state: UserState
    profile: Profile
    answers: list[OneTimeAnswer]
    asked: Mapping[str, Asked] = field(default_factory=dict)  # By key.

    @property
    def size(self) -> int:
        return _OVERHEAD + self.profile.size + sum(len(each.links) for each in self.asked.values())


class Snapshot(NamedTuple):
    """All that one call is planned on."""

    users: Mapping[str, Loaded]
    holder: Attempt | None = None  # Whatever has the call's token, even if it has expired.
    earlier: Sequence[Attempt] = ()  # The record of this same call.
    replay: Sequence[Decision] = ()  # Its decisions, if they still stand.


class Profiles:
    def __init__(self, capacity: int, norms: Norms, *, with_llm: bool) -> None:
        self._norms, self._with_llm = norms, with_llm
        self._lock = threading.Lock()
        self._cache: LRUCache[str, Loaded] = LRUCache(capacity, lambda loaded: min(capacity, loaded.size))

    def cached(self, user_id: str) -> Loaded | None:
        with self._lock:
            return self._cache.get(user_id)

    def cached_snapshot(self, call: Call) -> Snapshot | None:
        """Takes the call for a first attempt, which the commit checks too."""
        found = {user_id: loaded for user_id in call.user_ids if (loaded := self.cached(user_id))}
        return Snapshot(found) if len(found) == len(call.user_ids) else None

    def snapshot(self, connection: Connection, call: Call, *, lock: bool = False) -> Snapshot:
        states = [users.get(connection, user_id, lock=lock) for user_id in call.user_ids]
        keys.require_active(connection, call.caller.id, lock=lock)
        found = idempotency.find(connection, call.token) if call.idempotency_key else []
        earlier = unexpired(call, found)
        if stored := replay(connection, earlier, {state.user.id: state.revision for state in states}):
            return Snapshot({}, replay=stored)
        loaded = {state.user.id: self.current(connection, state) for state in states}
        return Snapshot(loaded, found[0] if found else None, earlier)

    def current(self, connection: Connection, state: UserState) -> Loaded:
        """The state was read first, so a change during the load leaves the copy with an old stamp, never a new one."""
        user_id = state.user.id
        old = self.cached(user_id)
        if old and (old.state.stamp, old.state.escalations_opened) == (state.stamp, state.escalations_opened):
            return old
        unchanged = old.profile if old and old.state.profile_stamp == state.profile_stamp else None
        loaded = Loaded(
            state,
            unchanged or self._profile(connection, state),
            escalations.one_time_answers(connection, user_id),
            escalations.asked(connection, user_id),
        )
        with self._lock:
            self._cache[user_id] = loaded
        return loaded

    def follow(self, snapshot: Snapshot, changed: Mapping[str, Loaded]) -> None:
        """Takes users as a commit has left them, which saves reading them back."""
        with self._lock:
            for user_id, loaded in changed.items():
                if self._cache.get(user_id) is snapshot.users[user_id]:
                    self._cache[user_id] = loaded

    def timeline(self, connection: Connection, user_id: str) -> list[Judgment]:
        """The user's judgments as they are now. Those in the cached copy need not be read again."""
        cached = self.cached(user_id)
        return judgments.timeline(connection, user_id, cached.profile.timeline if cached else ())

    def forget(self, user_id: str) -> None:
        with self._lock:
            self._cache.pop(user_id, None)

    def _profile(self, connection: Connection, state: UserState) -> Profile:
        user, version = state.user, state.ontology_version
        ontology = ontologies.get(connection, user.id, version)[1] if version else None
        if ontology and not self._with_llm:
            ontology = ontology.without_llm
        # Where new norms have merged two pinned terms, the riskier level holds.
        by_level = sorted(state.pins, key=lambda pin: pin.level)
        pins = {(pin.parameter, self._norms.name(pin.parameter, pin.term)): pin.level for pin in by_level}
        own = self._norms.parties.own(parties.as_told(connection, user.id))
        policy = Policy(user.settings.mode, user.settings.conflicts, pins, state.mind_change, own)
        return Profile(self.timeline(connection, user.id), ontology, policy, self._norms)
