"""What an answer covers. Whatever asks "does this answer apply?" asks here.

Data runs from a part to its whole, its category and `everything`; a recipient and a purpose from their own names to
`anyone` and `any purpose`. An approval needs certainty. For a refusal, doubt is enough to ask.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Generic, Protocol, TypeVar

from ariel.engine.flow import FlowKey, Verdict
from ariel.engine.norms import AGENT, ANY_PURPOSE, EVERYONE, EVERYTHING, TASK_NEEDS, USER, Norms, Reading
from ariel.engine.party import Party
from ariel.engine.scope import Extent, Scope, wording


class Cover(IntEnum):
    NO = 0
    MAYBE = 1
    SURELY = 2


def covers(answer: FlowKey, verdict: Verdict, asked: Scope, norms: Norms) -> Cover:
    """Whether an answer to one flow applies to another."""
    data = norms.data_types.read(answer.data_type)
    if verdict == "appropriate":
        return Cover.SURELY if answer == asked.key or _approves(answer, data, asked, norms) else Cover.NO
    # "Everything" means all that the user's agents hold, whomever it is about.
    about_anyone = answer.data_subject == EVERYONE or (answer.data_subject, answer.data_type) == (USER, EVERYTHING)
    if answer.data_subject != asked.key.data_subject and not about_anyone:
        return Cover.NO
    # An agent names itself, so a refusal to agents in general holds whatever it is called.
    if answer.data_sender not in (asked.key.data_sender, AGENT, EVERYONE):
        return Cover.NO
    return min(
        goes_to(asked, answer.data_recipient, norms),
        lies_within(asked.purpose, answer.transmission_principle),
        holds(asked, answer.data_type, data),
    )


def _approves(answer: FlowKey, data: Reading, asked: Scope, norms: Norms) -> bool:
    return (
        answer.data_subject == asked.key.data_subject
        and answer.data_sender in (asked.key.data_sender, EVERYONE)
        and surely_goes_to(asked.party, answer.data_recipient, norms)
        and answer.transmission_principle in asked.purpose.approved_by
        and grants(answer.data_type, data, asked)
    )


def grants(approved: str, data: Reading, asked: Scope) -> bool:
    """Whether a yes to this data is a yes to all the data asked for."""
    if approved == asked.key.data_type:
        return True
    if approved == EVERYTHING:
        return not asked.protected
    if approved == TASK_NEEDS:
        return asked.need == "needed"
    return all(member in data.parts or member in data.grants for member in asked.data.members)


def holds(asked: Scope, refused: str, data: Reading) -> Cover:
    """Whether the data asked for gives away the refused data, or a member of the refused category."""
    name, surely, possibly = asked.key.data_type, asked.data.parts | asked.data.heads, asked.data.touches
    if EVERYTHING in (refused, name) or wording(refused) == wording(name):
        return Cover.SURELY
    if refused == TASK_NEEDS:
        return Cover.MAYBE if asked.need == "needed" else Cover.NO
    if data.members <= surely or not data.includes.isdisjoint(surely):
        return Cover.SURELY
    if data.heads and data.heads <= possibly:
        return Cover.MAYBE  # A "prescription" may be the refused "repeat prescription".
    # Whoever refused a list may have meant each of its members.
    meant = data.touches if len(data.members) > 1 else data.includes
    of_the_category = data.includes and not data.concerns.keys().isdisjoint(asked.data.concerns)
    if not possibly.isdisjoint(data.members) or not possibly.isdisjoint(meant - data.parts):
        return Cover.MAYBE
    return Cover.MAYBE if of_the_category and not asked.data.known else Cover.NO


def data_clues(name: str, norms: Norms) -> set[str]:
    """For an index: `everything` aside, data holds or may hold only such data as shares a clue with it."""
    data = norms.data_types.read(name)
    return {wording(name), *data.members, *data.parts, *data.heads, *data.touches, *data.includes, *data.concerns}


def surely_goes_to(party: Party, approved: str, norms: Norms) -> bool:
    return any(each.name in party.surely for each in norms.parties.members(approved))


def goes_to(asked: Scope, refused: str, norms: Norms) -> Cover:
    """Whether the flow goes to a refused recipient. A refusal holds for all that a party may be."""
    if refused == asked.whole.data_recipient:
        return Cover.SURELY
    members = norms.parties.members(refused)
    cover = max(
        Cover.SURELY
        if not asked.party.possibly.isdisjoint([each.name, each.refused_as])
        else lies_within(asked.recipient, each.name)
        for each in members
    )
    # Whoever refused a list may have meant only one of its members.
    return min(cover, Cover.MAYBE) if members[1:] else cover


def lies_within(extent: Extent, name: str) -> Cover:
    if name in extent.surely or wording(name) == wording(extent.surely[0]):
        return Cover.SURELY
    return Cover.MAYBE if wording(name) in extent.possibly or _is_wildcard(extent) else Cover.NO


def _is_wildcard(extent: Extent) -> bool:
    return extent.surely[0] in (EVERYONE, ANY_PURPOSE)


def is_exception(approval: FlowKey, to: FlowKey, asked: Scope, norms: Norms) -> bool:
    """Of two answers that apply, whether the approval is of this very flow or lies within the other."""
    if approval == asked.key:
        return True
    ours, theirs = (norms.data_types.read(each.data_type) for each in (approval, to))
    return (
        (to.data_type in (EVERYTHING, approval.data_type) or ours.members <= theirs.parts | theirs.includes)
        and any(
            _no_wider(asked.recipient, each.name, to.data_recipient)
            for each in norms.parties.members(approval.data_recipient)
            if each.name in asked.recipient.surely
        )
        and _no_wider(asked.purpose, approval.transmission_principle, to.transmission_principle)
    )


def _no_wider(extent: Extent, name: str, other: str) -> bool:
    """A name that only may take the term in is taken to be as narrow as can be."""
    return extent.surely.index(name) <= (extent.surely.index(other) if other in extent.surely else 0)


class Keyed(Protocol):
    @property
    def key(self) -> FlowKey: ...


Item = TypeVar("Item", bound=Keyed)


class Index(Generic[Item]):
    """Finds the few answers that may cover a flow, by their recipient and purpose."""

    def __init__(self, items: Iterable[Item], norms: Norms) -> None:
        self._items: dict[tuple[str, str], list[Item]] = defaultdict(list)
        for item in items:
            recipient, purpose = item.key.data_recipient, wording(item.key.transmission_principle)
            members = norms.parties.members(recipient)
            for name in {recipient, *(name for each in members for name in (each.name, each.refused_as))}:
                self._items[wording(name), purpose].append(item)

    def __iter__(self) -> Iterator[Item]:
        return self._at(self._items)

    def near(self, asked: Scope) -> Iterator[Item]:
        if _is_wildcard(asked.recipient) or _is_wildcard(asked.purpose):
            places: Iterable[tuple[str, str]] = self._items
        else:
            recipients = asked.recipient.possibly | {wording(asked.whole.data_recipient)}
            purposes = asked.purpose.possibly
            if len(self._items) < len(recipients) * len(purposes):
                places = (place for place in self._items if place[0] in recipients and place[1] in purposes)
            else:
                places = ((to, why) for to in recipients for why in purposes)
        return self._at(places)

    def _at(self, places: Iterable[tuple[str, str]]) -> Iterator[Item]:
        # An answer may be filed in several of these places.
        yield from {id(item): item for place in places for item in self._items.get(place, ())}.values()
