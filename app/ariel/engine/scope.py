"""Reads a flow for coverage: which wider names each of its terms lies within."""

from dataclasses import dataclass
from functools import lru_cache

from ariel.engine.flow import FlowKey
from ariel.engine.norms import ANY_PURPOSE, EVERYONE, SENSITIVE, Norms, Reading, Risk, words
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


@lru_cache(maxsize=20_000)
def wording(name: str) -> str:
    """A name without its punctuation, under which no refusal can be slipped past."""
    return name if is_address(name) else " ".join(words(name)) or name


def scope_of(key: FlowKey, norms: Norms, hints: Hints = NO_HINTS) -> Scope:
    data = norms.data_types.read(key.data_type)
    about_a_child = bool(norms.roles.read(key.data_subject).concerns)
    protected = not data.known or bool(data.concerns) or (data.level or 0) >= SENSITIVE or about_a_child
    risks = None if hints.risks is None else frozenset(hints.risks)
    return Scope(
        key, data, _recipient(key.data_recipient, norms), _purpose(key.transmission_principle, norms, risks), protected
    )


def _extent(surely: list[str], approved_by: list[str], possibly: set[str]) -> Extent:
    return Extent(tuple(dict.fromkeys(surely)), frozenset(approved_by), frozenset(map(wording, possibly.union(surely))))


@lru_cache(maxsize=20_000)
def _recipient(name: str, norms: Norms) -> Extent:
    return _extent([name, EVERYONE], [name, EVERYONE], set(norms.roles.read(name).touches))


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
