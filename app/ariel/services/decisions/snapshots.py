"""Loads what decisions read, and keeps each user's part of it in a bounded cache.

A cached copy may be out of date. The commit of whatever was planned on it checks that.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache

from ariel.engine.decide import decide
from ariel.engine.match import Statements
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Ruling
from ariel.engine.statement import Rule, of_rule
from ariel.ladders.community import Community
from ariel.ladders.hints import Hints
from ariel.records import now
from ariel.records.decisions import Decision
from ariel.services.decisions.call import Call
from ariel.services.decisions.idempotency import replay, unexpired
from ariel.store import escalations, idempotency, judgments, keys, ontologies, parties, rules, users
from ariel.store.database import Connection
from ariel.store.escalations import Asked, OneTimeAnswer
from ariel.store.idempotency import Attempt
from ariel.store.users import UserState
from ariel.terms.flow import Asker, Judgment
from ariel.terms.meaning import ANY_PURPOSE
from ariel.terms.norms import Norms

_OVERHEAD = 20  # What a user costs beside their judgments and escalations, counted in judgments.


class RuleBook(NamedTuple):
    revision: str
    statements: Statements
    names_purposes: bool

    @classmethod
    def of(cls, rules: Iterable[Rule], norms: Norms, revision: str = "") -> "RuleBook":
        statements = [of_rule(rule, norms) for rule in rules]
        return cls(revision, Statements(statements), any(each.purposes[0].name != ANY_PURPOSE for each in statements))


@dataclass(frozen=True)
class UserSnapshot:
    """One user."""

    state: UserState
    profile: Profile
    rules: RuleBook
    answers: list[OneTimeAnswer]
    asked: Mapping[str, Asked] = field(default_factory=dict)  # By key.

    @property
    def size(self) -> int:
        asked = sum(len(each.links) for each in self.asked.values())
        return _OVERHEAD + len(self.profile.standing) + len(self.profile.limited) + asked

    def replay_revision(self, moment: datetime) -> str:
        """A stored decision answers a retry only while this is what it was."""
        expiries = (each.limit.expires_at for each in self.profile.limited)
        next_expiry = min((each for each in expiries if each and each > moment), default="")
        return f"{self.state.revision}{self.rules.revision}{next_expiry}"

    def refused_once(self, key_id: str | None) -> list[Judgment]:
        return [each.judgment for each in self.answers if each.key_id == key_id and each.is_refusal]

    def decide(self, request: Request, asker: Asker, hints: Hints) -> Ruling:
        return decide(request._replace(rules=self.rules.statements, asker=asker), self.profile, hints)


class Snapshot(NamedTuple):
    """All that one call is planned on."""

    users: Mapping[str, UserSnapshot]
    holder: Attempt | None = None  # Whatever has the call's token, even if it has expired.
    earlier: Sequence[Attempt] = ()  # The record of this same call.
    replay: Sequence[Decision] = ()  # Its decisions, if they still stand.


class Profiles:
    def __init__(self, capacity: int, norms: Norms, community: Community | None, *, with_llm: bool) -> None:
        self._norms, self._community, self._with_llm = norms, community, with_llm
        self._lock = threading.Lock()
        self._cache: LRUCache[str, UserSnapshot] = LRUCache(capacity, lambda loaded: min(capacity, loaded.size))
        self._rules, self._loading_rules = RuleBook.of((), norms), threading.Lock()

    def for_a_rehearsal(self, user_id: str) -> "Profiles":
        """With a cache of its own, since what it will load is never stored."""
        other = Profiles(1, self._norms, self._community, with_llm=self._with_llm)
        other._rules = self._rules
        if loaded := self.cached(user_id):
            other._cache[user_id] = loaded
        return other

    def cached(self, user_id: str) -> UserSnapshot | None:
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
        loaded = {state.user.id: self.current(connection, state) for state in states}
        revisions = {user_id: each.replay_revision(now()) for user_id, each in loaded.items()}
        if stored := replay(connection, earlier, revisions):
            return Snapshot({}, replay=stored)
        return Snapshot(loaded, found[0] if found else None, earlier)

    def current(self, connection: Connection, state: UserState) -> UserSnapshot:
        """The state was read first, so a change during the load leaves the copy with an old stamp, never a new one."""
        user_id = state.user.id
        in_force, old = self.rules(connection, state), self.cached(user_id)
        if (
            old
            and old.rules is in_force
            and (old.state.stamp, old.state.escalations_opened) == (state.stamp, state.escalations_opened)
        ):
            return old
        unchanged = old if old and old.state.profile_stamp == state.profile_stamp else None
        loaded = UserSnapshot(
            state,
            unchanged.profile if unchanged else self._profile(connection, state),
            in_force,
            escalations.one_time_answers(connection, user_id),
            escalations.asked(connection, user_id),
        )
        with self._lock:
            self._cache[user_id] = loaded
        return loaded

    def rules(self, connection: Connection, state: UserState) -> RuleBook:
        """As they were when the state was read, or later. All the cached users share one copy."""
        with self._loading_rules:
            known = self._rules.revision
            if state.rules_revision != known and (revision := rules.revision(connection)) != known:
                self._rules = RuleBook.of(rules.all_rules(connection), self._norms, revision)
                with self._lock:
                    self._cache.update({each: replace(old, rules=self._rules) for each, old in self._cache.items()})
            return self._rules

    def follow(self, snapshot: Snapshot, changed: Mapping[str, UserSnapshot]) -> None:
        """Takes users as a commit has left them, which saves reading them back."""
        with self._lock:
            for user_id, loaded in changed.items():
                if self._cache.get(user_id) is snapshot.users[user_id]:
                    self._cache[user_id] = loaded

    def timeline(self, connection: Connection, user_id: str) -> list[Judgment]:
        """The user's judgments as they are now. Those in the cached copy need not be read again."""
        cached = self.cached(user_id)
        if cached and cached.state.rewritten_at == users.get(connection, user_id).rewritten_at:
            return judgments.timeline(connection, user_id, cached.profile.timeline)
        return judgments.timeline(connection, user_id)

    def community_for(self, state: UserState) -> Community | None:
        return self._community if state.user.settings.use_community else None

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
        own = self._norms.parties.contacts(parties.as_told(connection, user.id))
        rewritten = ontology is not None and state.built_revision < state.rewritten_at
        settings, community = user.settings, self.community_for(state)
        policy = Policy(settings.mode, settings.conflicts, pins, state.mind_change, own, rewritten, community)
        limited = judgments.limited(connection, user.id)
        profile = Profile(self.timeline(connection, user.id), ontology, policy, self._norms, limited)
        _ = profile.statements  # Parsed here, and not by the first decision, which runs on the event loop.
        return profile
