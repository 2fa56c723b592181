"""Reads a flow for coverage: which wider names each of its terms lies within."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from ariel.engine.flow import FlowKey, Verdict
from ariel.engine.needs import Need
from ariel.engine.norms import ANY_PURPOSE, SENSITIVE, USER, Norms, Reading, words
from ariel.engine.party import Party, only_a_name
from ariel.engine.purposes import Purpose, Risk, read_by_words
from ariel.engine.terms import is_address

OUTSIDE_TOPICS, _AT_WORK = ("former", "outsiders"), ("employer", "manager", "human resources")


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
    aim: Purpose  # What its purpose means.
    need: Need | None
    # What most people say, where that stands in for the need. Only inference sets this, so no answer covers more.
    custom: Verdict | None = None

    @property
    def customary(self) -> bool:
        return self.custom == "appropriate"


@lru_cache(maxsize=20_000)
def wording(name: str) -> str:
    """A name without its punctuation, under which no refusal can be slipped past."""
    return name if is_address(name) else " ".join(words(name)) or name


def scope_of(key: FlowKey, norms: Norms, aim: Purpose | None = None, party: Party | None = None) -> Scope:
    """The flow as it goes to one of its parties. With none given, the recipient is a name and no more."""
    data = norms.data_types.read(key.data_type)
    about_a_child = bool(norms.roles.read(key.data_subject).concerns)
    protected = not data.known or bool(data.concerns) or (data.level or 0) >= SENSITIVE or about_a_child
    aim = aim or read_by_words(key.transmission_principle, norms)
    party = party or only_a_name(key.data_recipient)
    return Scope(
        key=key if party.name == key.data_recipient else key._replace(data_recipient=party.name),
        data=data,
        recipient=_recipient(party, norms),
        purpose=_purpose(key.transmission_principle, aim, norms),
        protected=protected,
        party=party,
        whole=key,
        aim=aim,
        need=need_of(key, party, aim, norms),
    )


def need_of(key: FlowKey, party: Party, aim: Purpose, norms: Norms) -> Need | None:
    """None where the norms have no idea. With the kind unsure, only what holds for every reading counts."""
    data = norms.data_types.read(key.data_type)
    if key.data_subject != USER or not aim.read or not data.understood:
        return None
    if data.concerns and _named_outsiders(key.transmission_principle, norms) - party.possibly:
        return "unrelated"  # A doctor needs symptoms for care, and not to write to an employer.
    found = {norms.needs.of(party.role, kind, data) for kind in ([aim.kind] if aim.kind else aim.kinds)}
    if found == {"needed"} or (not aim.kind and norms.needs.of(party.role, None, data) == "needed"):
        return "related" if is_risky(aim) else "needed"
    if not found:
        return None
    return "unrelated" if found == {"unrelated"} else "related"


@lru_cache(maxsize=20_000)
def _named_outsiders(purpose: str, norms: Norms) -> frozenset[str]:
    """The roles named in a purpose to whom protected data would not go as a matter of course."""
    roles = norms.roles
    named = {*roles.read(purpose).touches, *(["ex partner"] if "ex" in words(purpose) else [])} & roles.entries.keys()
    return frozenset(name for name in named if roles.entries[name].topic in OUTSIDE_TOPICS or name in _AT_WORK)


def may_have_a_role_in(topics: Container[str | None], party: Party, norms: Norms) -> bool:
    return any(norms.roles.read(role).topic in topics for role in party.possibly)


def is_risky(aim: Purpose) -> bool:
    return bool(aim.risks) or (aim.level or 0) >= SENSITIVE


def _extent(surely: Iterable[str], approved_by: Iterable[str], possibly: set[str]) -> Extent:
    return Extent(tuple(dict.fromkeys(surely)), frozenset(approved_by), frozenset(map(wording, possibly.union(surely))))


@lru_cache(maxsize=20_000)
def _recipient(party: Party, norms: Norms) -> Extent:
    # The words of an address are anyone's to choose, and `party.possibly` has those that count.
    by_words = () if party.host else norms.roles.read(party.name).touches
    by_role = norms.roles.read(party.role).touches if party.role in norms.roles.entries else ()
    return _extent(party.surely, party.surely, {*party.possibly, *by_words, *by_role})


@lru_cache(maxsize=20_000)
def _purpose(name: str, aim: Purpose, norms: Norms) -> Extent:
    """Every kind and every risk is also the name of a purpose, which a user can judge."""
    kind, risks = [aim.kind] if aim.kind else [], sorted(aim.sure_risks)
    approved_by = [name]
    if aim.read and not is_risky(aim):
        approved_by += [*kind, ANY_PURPOSE]
    elif aim.read and len(aim.risks) == 1 and risks and (aim.level or 0) <= (norms.purposes.read(risks[0]).level or 0):
        approved_by += risks
    possibly = {*aim.kinds, *(aim.risks if aim.read else get_args(Risk))}
    # An entry named in a safeguard, as in "never for marketing", is not what the purpose is.
    named = (
        each for each in norms.purposes.read(name).touches if norms.purposes.read(each).concerns.keys() <= possibly
    )
    return _extent([name, *kind, *risks, ANY_PURPOSE], approved_by, possibly.union(named))
