"""Loads what a decision needs of one user, and keeps it in a bounded cache.

A cached copy may be out of date. Whoever uses one checks its stamp when the decision is written.
"""

import threading
from dataclasses import dataclass, field

from cachetools import LRUCache

from ariel.engine.norms import Norms
from ariel.engine.profile import Policy, Profile
from ariel.records.escalations import EscalationLink
from ariel.store import escalations, judgments, ontologies
from ariel.store.database import Connection
from ariel.store.escalations import OneTimeAnswer
from ariel.store.users import UserState

_OVERHEAD = 20  # What a user costs beside their judgments, counted in judgments.


@dataclass(frozen=True)
class Loaded:
    state: UserState
    profile: Profile
    answers: list[OneTimeAnswer]
    # The open questions seen so far, by key and flow digest. Closing one early changes the user's revision.
    questions: dict[str, dict[str, EscalationLink]] = field(default_factory=dict)


class Profiles:
    def __init__(self, capacity: int, norms: Norms, *, with_llm: bool) -> None:
        self._norms, self._with_llm = norms, with_llm
        self._lock = threading.Lock()
        self._cache: LRUCache[str, Loaded] = LRUCache(
            capacity, lambda loaded: min(capacity, _OVERHEAD + loaded.profile.size)
        )

    def cached(self, user_id: str) -> Loaded | None:
        with self._lock:
            return self._cache.get(user_id)

    def current(self, connection: Connection, state: UserState) -> Loaded:
        """The state was read first, so a change during the load leaves the copy with an old stamp, never a new one."""
        user = state.user
        loaded = self.cached(user.id)
        if loaded is None or loaded.state.stamp != state.stamp:
            version = state.ontology_version
            ontology = ontologies.get(connection, user.id, version)[1] if version else None
            if ontology and not self._with_llm:
                ontology = ontology.without_llm
            # Where new norms have merged two pinned terms, the riskier level holds.
            by_level = sorted(state.pins, key=lambda pin: pin.level)
            pins = {(pin.parameter, self._norms.of[pin.parameter].name(pin.term)): pin.level for pin in by_level}
            policy = Policy(user.settings.mode, user.settings.conflicts, pins, state.mind_change)
            profile = Profile(judgments.timeline(connection, user.id), ontology, policy, self._norms)
            loaded = Loaded(state, profile, escalations.one_time_answers(connection, user.id))
            with self._lock:
                self._cache[user.id] = loaded
        return loaded

    def forget(self, user_id: str) -> None:
        with self._lock:
            self._cache.pop(user_id, None)
