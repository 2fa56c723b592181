"""A flow as the engine reads it: to one party, with the wider names that each term lies within."""

from functools import lru_cache
from typing import NamedTuple, get_args

from ariel.terms.flow import FlowKey
from ariel.terms.folding import wording, words
from ariel.terms.meaning import ANY_PURPOSE, SENSITIVE, USER, Meaning, Risk
from ariel.terms.needs import Need
from ariel.terms.norms import Norms
from ariel.terms.party import Party, only_a_name
from ariel.terms.purposes import Purpose
from ariel.terms.role_names import PERSONAL_TOPICS, VAGUE

_OUTSIDE_TOPICS, _AT_WORK = ("former", "outsiders"), ("employer", "manager", "human resources")


class PurposeNames(NamedTuple):
    surely: tuple[str, ...]  # From its own name to the widest.
    approved_by: frozenset[str]  # Those of them whose approval is an approval of it.
    possibly: frozenset[str]  # The wordings of all that a refusal of it may have meant.


class ParsedFlow(NamedTuple):
    key: FlowKey
    addressed: str  # The recipient as it was asked. It is not the key's where that is one of a list.
    data: Meaning
    party: Party
    party_wordings: frozenset[str]  # Of all that a refusal of the party may have meant.
    purpose: Purpose
    purpose_names: PurposeNames
    need: Need | None
    protected: bool  # A yes to `everything` does not take in its data.
    may_be: tuple[str, ...] = ()  # What else the data could be, as a card's digits do not say its kind.
    # An agent words things anew each time, but what the user has approved before is no disguise.
    is_new_sender: bool = True
    is_new_purpose: bool = True
    is_new_to_party: bool = True  # The user has never let this party have such data.


def parse(key: FlowKey, norms: Norms, purpose: Purpose | None = None, party: Party | None = None) -> ParsedFlow:
    """The flow as it goes to one of its parties. With none given, the recipient is a name and no more."""
    data = norms.data_types.read(key.data_type)
    about_a_child = bool(norms.roles.read(key.data_subject).concerns)
    purpose = purpose or norms.purpose_words.read(key.transmission_principle)
    party = party or only_a_name(key.data_recipient)
    return ParsedFlow(
        key=key if party.name == key.data_recipient else key._replace(data_recipient=party.name),
        addressed=key.data_recipient,
        data=data,
        party=party,
        party_wordings=_party_wordings(party, norms),
        purpose=purpose,
        purpose_names=_purpose_names(key.transmission_principle, purpose, norms),
        need=need_of(key, party, purpose, norms),
        protected=not data.known or bool(data.concerns) or (data.level or 0) >= SENSITIVE or about_a_child,
    )


def need_of(key: FlowKey, party: Party, purpose: Purpose, norms: Norms) -> Need | None:
    """None where the norms have no idea. With the kind unsure, only what holds for every reading counts."""
    data = norms.data_types.read(key.data_type)
    if key.data_subject != USER or not purpose.read or not data.understood:
        return None
    if data.concerns and _named_outsiders(key.transmission_principle, norms) - party.possibly:
        return "unrelated"  # A doctor needs symptoms for care, and not to write to an employer.
    found = {norms.needs.of(party.role, kind, data) for kind in ([purpose.kind] if purpose.kind else purpose.kinds)}
    if found == {"needed"} or (not purpose.kind and norms.needs.of(party.role, None, data) == "needed"):
        return "related" if purpose.is_risky else "needed"
    if not found:
        return None
    return "unrelated" if found == {"unrelated"} else "related"


@lru_cache(maxsize=20_000)
def _named_outsiders(purpose: str, norms: Norms) -> frozenset[str]:
    """The roles named in a purpose to whom protected data would not go as a matter of course."""
    roles = norms.roles
    named = {*roles.read(purpose).touches, *(["ex partner"] if "ex" in words(purpose) else [])} & roles.entries.keys()
    return frozenset(name for name in named if roles.entries[name].topic in _OUTSIDE_TOPICS or name in _AT_WORK)


@lru_cache(maxsize=20_000)
def _party_wordings(party: Party, norms: Norms) -> frozenset[str]:
    # The words of an address are anyone's to choose, and `party.possibly` has those that count.
    by_words = () if party.host else norms.roles.read(party.name).touches
    by_role = norms.roles.read(party.role).touches if party.role in norms.roles.entries else ()
    # Whoever refuses "any company" or "third parties" may mean anyone but the people in their life.
    is_personal = party.role is not None and norms.roles.read(party.role).topic in PERSONAL_TOPICS
    outsiders = () if is_personal or party.role_source == "name" else (*VAGUE, "third party")
    return frozenset(map(wording, {*party.surely, *party.possibly, *by_words, *by_role, *outsiders}))


@lru_cache(maxsize=20_000)
def _purpose_names(name: str, purpose: Purpose, norms: Norms) -> PurposeNames:
    """Every kind and every risk is also the name of a purpose, which a user can judge."""
    kind, risks = [purpose.kind] if purpose.kind else [], sorted(purpose.sure_risks)
    approved_by = [name]
    if purpose.read and not purpose.is_risky:
        approved_by += [*kind, ANY_PURPOSE]
    elif (
        purpose.read
        and len(purpose.risks) == 1
        and risks
        and (purpose.level or 0) <= (norms.purposes.read(risks[0]).level or 0)
    ):
        approved_by += risks
    possibly = {*purpose.kinds, *(purpose.risks if purpose.read else get_args(Risk))}
    # An entry named in a safeguard, as in "never for marketing", is not what the purpose is.
    named = (
        each for each in norms.purposes.read(name).touches if norms.purposes.read(each).concerns.keys() <= possibly
    )
    surely = tuple(dict.fromkeys([name, *kind, *risks, ANY_PURPOSE]))
    return PurposeNames(surely, frozenset(approved_by), frozenset(map(wording, possibly.union(named, surely))))
