"""Whom and what a lasting answer to a question can be for, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ariel.engine.ruling import RuleMatch
from ariel.terms.flow import Verdict
from ariel.terms.folding import is_address
from ariel.terms.meaning import EVERYONE
from ariel.terms.norms import Norms
from ariel.terms.parties import Parties
from ariel.terms.party import Party

ScopeName = Literal["recipient", "organisation", "role"]


@dataclass(frozen=True, slots=True)
class AnswerScope:
    """`data_recipient` is that of the wider judgment which would be recorded beside the question's own.

    With a `rule`, only a refusal can be remembered in this scope.
    """

    scope: ScopeName
    label: str
    data_recipient: str | None = None
    rule: RuleMatch | None = None


class Widening(NamedTuple):
    scope: ScopeName = "recipient"
    any_purpose: bool = False
    category: bool = False  # Of each data type that has one.


AS_ASKED = Widening()


def category_of(data_type: str, verdict: Verdict, norms: Norms) -> str | None:
    """Most categories can only be refused, since their names also mean one thing in particular."""
    data_types, name = norms.data_types, norms.data_types.name(data_type)
    categories = {each: meaning for each in data_types.entries if (meaning := data_types.read(each)).includes}
    wider = [each for each, meaning in categories.items() if name in meaning.grants]
    if not wider and verdict == "inappropriate" and name not in categories:
        wider = [each for each, meaning in categories.items() if name in meaning.includes]
    return min((each for each in wider if each != name), key=lambda each: len(categories[each].includes), default=None)


def answer_scopes(asked: Sequence[Party], parties: Parties) -> list[AnswerScope]:
    """The narrowest first. A wider one is offered only if it surely takes in every party asked about."""
    first = asked[0]
    scopes = [AnswerScope("recipient", f"these {len(asked)} recipients" if asked[1:] else _itself(first, parties))]

    def is_wider(typed: str) -> bool:
        name = parties.name(typed)
        return all(name in each.surely for each in asked) and any(name != each.name for each in asked)

    if first.organisation and is_wider(first.organisation):
        company = parties.directory.at(first.organisation)
        organisation = company.title if company else first.organisation
        scopes.append(AnswerScope("organisation", f"everyone at {organisation}", organisation))
    if first.role and is_wider(first.role):
        scopes.append(AnswerScope("role", f"any {first.role}", first.role))
    return scopes


def _itself(party: Party, parties: Parties) -> str:
    if party.name == EVERYONE:
        return "anyone"
    if party.role == party.name:
        return f"any {party.name}"
    if party.is_own or party.name in parties.directory.companies:
        return f"{party.title}, under any name or address that Ariel knows"
    if party.name == party.host:
        return f"everyone at {party.host}"
    return f"this address, {party.name}" if is_address(party.name) else f"whoever an agent calls {party.title}"
