"""Reads a flow for coverage: which wider names each of its terms lies within."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ariel.engine.flow import FlowKey
from ariel.engine.norms import ANY_PURPOSE, SENSITIVE, Norms, Reading, Risk, words
from ariel.engine.party import Party, only_a_name
from ariel.engine.request import NO_HINTS, Hints
from ariel.engine.terms import is_address


@dataclass(frozen=True, slots=True)
class Extent:
    """A recipient or a purpose, by the names that take it in."""

    surely: tuple[str, ...]  # From its own name to the widest.
    approved_by: frozenset[str]  # Those of them whose approval is an approval of it.
    possibly: frozenset[str]  # The wordings of all that a refusal of it may have meant.


@dataclass(frozen=True, slots=True)
class Scope:
    key: FlowKey
    data: Reading
    recipient: Extent
    purpose: Extent
    protected: bool  # A yes to `everything` does not take in its data.
    party: Party
    whole: FlowKey  # The flow as it was asked. It differs from `key` where the recipient is a list.


@lru_cache(maxsize=20_000)
def wording(name: str) -> str:
    """A name without its punctuation, under which no refusal can be slipped past."""
    return name if is_address(name) else " ".join(words(name)) or name


def scope_of(key: FlowKey, norms: Norms, hints: Hints = NO_HINTS, party: Party | None = None) -> Scope:
    """The flow as it goes to one of its parties. With none given, the recipient is a name and no more."""
    data = norms.data_types.read(key.data_type)
    about_a_child = bool(norms.roles.read(key.data_subject).concerns)
    protected = not data.known or bool(data.concerns) or (data.level or 0) >= SENSITIVE or about_a_child
    risks = None if hints.risks is None else frozenset(hints.risks)
    party = party or only_a_name(key.data_recipient)
    return Scope(
        key=key if party.name == key.data_recipient else key._replace(data_recipient=party.name),
        data=data,
        recipient=_recipient(party, norms),
        purpose=_purpose(key.transmission_principle, norms, risks),
        protected=protected,
        party=party,
        whole=key,
    )


def _extent(surely: Iterable[str], approved_by: Iterable[str], possibly: set[str]) -> Extent:
    return Extent(tuple(dict.fromkeys(surely)), frozenset(approved_by), frozenset(map(wording, possibly.union(surely))))


@lru_cache(maxsize=20_000)
def _recipient(party: Party, norms: Norms) -> Extent:
    # The words of an address are anyone's to choose, and `party.possibly` has those that count.
    by_words = () if party.host else norms.roles.read(party.name).touches
    return _extent(party.surely, party.surely, {*party.possibly, *by_words})


@lru_cache(maxsize=20_000)
def _purpose(name: str, norms: Norms, seen: frozenset[Risk] | None) -> Extent:
    purposes = norms.purposes
    reading = purposes.read(name)
    sure = [purposes.name(risk) for risk in reading.covers]
    possible = {purposes.name(risk) for risk in (*reading.concerns, *(seen or ()))}
    approved_by = [name]
    if len(sure) == 1 and (reading.level or 0) <= (purposes.read(sure[0]).level or 0):
        approved_by += sure
    if not possible and (reading.known or seen is not None) and (reading.level or 0) < SENSITIVE:
        approved_by.append(ANY_PURPOSE)
    return _extent([name, *sure, ANY_PURPOSE], approved_by, possible | reading.touches)
