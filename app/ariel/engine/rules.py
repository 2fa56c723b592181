"""An operator's rules, which bind every user. Each covers what a refusal would, whoever sends data about whomever.

A rule never allows. Where it only may apply, it demands the same one-time yes as an `ask` rule.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ariel.engine.coverage import Cover, Index, covers, data_clues, surely_goes_to
from ariel.engine.flow import Flow, FlowKey
from ariel.engine.norms import ANY_PURPOSE, EVERYONE, EVERYTHING, UNREAD, Norms
from ariel.engine.party import NO_PARTIES, OwnParties, Party
from ariel.engine.purposes import Purpose
from ariel.engine.rule_terms import data_meant, purposes_meant, recipients_meant
from ariel.engine.ruling import Effect, RuleMatch
from ariel.engine.scope import Scope, scope_of


@dataclass(frozen=True)
class Rule:
    """Its terms are as they were typed, and a missing one means any."""

    id: str
    name: str
    effect: Effect
    data_type: str | None = None
    data_recipient: str | None = None
    transmission_principle: str | None = None
    except_recipients: tuple[str, ...] = ()


class _Filed(NamedTuple):
    key: FlowKey
    rule: Rule
    meant: Cover  # How surely the operator meant this key.


class Rules:
    def __init__(self, rules: Iterable[Rule], norms: Norms, revision: str = "") -> None:
        self.revision, self._norms = revision, norms
        by_data: dict[str, list[_Filed]] = defaultdict(list)
        for rule in rules:
            for each in _filed(rule, norms):
                by_data[each.key.data_type].append(each)
        self._by_data = {name: Index(filed, norms) for name, filed in by_data.items()}
        self._data_by_clue: dict[str, list[str]] = defaultdict(list)
        for name in by_data:
            for clue in data_clues(name, norms):
                self._data_by_clue[clue].append(name)
        purposes = {each.key.transmission_principle for filed in by_data.values() for each in filed}
        self.name_purposes = bool(purposes - {ANY_PURPOSE})
        self._for_anyone = lru_cache(20_000)(self._without_own_parties)

    def match(self, flow: Flow, role: str | None, own: OwnParties, aim: Purpose | None) -> RuleMatch | None:
        """The strictest rule on this flow. With no `aim`, its purpose is read by its words alone."""
        if not self._by_data:
            return None
        found = self._for_anyone(flow, role, aim)
        if not own.named:
            return found
        # What a user says of a party can bring it under a rule, and can neither take it out nor make it an exception.
        key, read = self._norms.key(flow), self._norms.parties.read
        known = {party.name: party for party in read(flow.data_recipient, NO_PARTIES, role)}
        told = (party for party in read(flow.data_recipient, own, role) if party != known.get(party.name))
        return strictest([found, *(self._strictest(key, party, known.get(party.name), aim) for party in told)])

    def _without_own_parties(self, flow: Flow, role: str | None, aim: Purpose | None) -> RuleMatch | None:
        key, parties = self._norms.key(flow), self._norms.parties.read(flow.data_recipient, NO_PARTIES, role)
        return strictest(self._strictest(key, party, party, aim) for party in parties)

    def _strictest(self, key: FlowKey, party: Party, known: Party | None, aim: Purpose | None) -> RuleMatch | None:
        """`known` is the party as it is without the user's word."""
        asked, found = scope_of(key, self._norms, aim, party), []
        for filed in self._near(asked):
            rule, cover = filed.rule, min(filed.meant, self._covers(filed.key, asked))
            if cover and not (known and self._excepts(rule, known)):
                found.append(RuleMatch(rule.id, rule.name, rule.effect, cover == Cover.SURELY))
        return strictest(found)

    def _near(self, asked: Scope) -> Iterator[_Filed]:
        names: Iterable[str] = self._by_data
        if asked.key.data_type not in (EVERYTHING, UNREAD):
            clues = data_clues(asked.key.data_type, self._norms) | {EVERYTHING}
            names = {name for clue in clues for name in self._data_by_clue.get(clue, ())}
        for name in names:
            yield from self._by_data[name].near(asked)

    def _covers(self, key: FlowKey, asked: Scope) -> Cover:
        cover = covers(key, "inappropriate", asked, self._norms)
        if not cover and asked.key.data_type == UNREAD:
            # What could not be read may hold any data.
            return min(Cover.MAYBE, self._covers(key, replace(asked, key=asked.key._replace(data_type=EVERYTHING))))
        return cover

    def _excepts(self, rule: Rule, party: Party) -> bool:
        return any(surely_goes_to(party, each, self._norms) for each in rule.except_recipients)


def strictest(found: Iterable[RuleMatch | None]) -> RuleMatch | None:
    """A sure denial before any question, a sure rule before a doubtful one, and then the oldest."""
    return min(filter(None, found), key=lambda each: (not each.denies, not each.certain, each.id), default=None)


def _filed(rule: Rule, norms: Norms) -> Iterator[_Filed]:
    for (data, data_cover), recipient, (purpose, purpose_cover) in product(
        data_meant(rule.data_type, norms).items(),
        recipients_meant(rule.data_recipient, norms),
        purposes_meant(rule.transmission_principle, norms).items(),
    ):
        key = FlowKey(
            data_type=data,
            data_subject=EVERYONE,
            data_sender=EVERYONE,
            data_recipient=recipient,
            transmission_principle=purpose,
        )
        yield _Filed(key, rule, min(data_cover, purpose_cover))
