"""Does this statement apply? It is asked here and nowhere else.

A match is the least of five comparisons, one for each term. A yes needs certainty, and for a no doubt is enough.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from ariel.engine.bitset import Column
from ariel.engine.statement import Statement
from ariel.terms.folding import wording
from ariel.terms.meaning import (
    AGENT,
    ANY_PURPOSE,
    EVERYONE,
    EVERYTHING,
    IMPERSONAL,
    SOMEONE_ELSE,
    TASK_NEEDS,
    THIS_COMPUTER,
    UNREAD,
    USER,
    Meaning,
)
from ariel.terms.parsed import ParsedFlow
from ariel.terms.party import Party
from ariel.terms.senses import DataSense, PartySense, PurposeSense
from ariel.terms.spellings import may_be_one, resembles


class Match(IntEnum):
    NO = 0
    RESEMBLES = 1  # It is about something else, unless that is this in other words.
    MAYBE = 2
    SURELY = 3


NO, RESEMBLES, MAYBE, SURELY = Match
_FEW = 32  # So many statements are quicker to try than to look up.


def match(statement: Statement, flow: ParsedFlow) -> Match:
    least = SURELY
    for compare in match_subject, match_sender, match_recipient, match_purpose, match_data:
        if not (least := min(least, compare(statement, flow))):
            break
    return least


def match_subject(statement: Statement, flow: ParsedFlow) -> Match:
    subject = statement.key.data_subject
    if subject == flow.key.data_subject:
        return SURELY
    if statement.effect == "allow" and flow.party.name != THIS_COMPUTER:
        return NO
    # "Everything" means all that the user's agents hold, whomever it is about.
    if subject == EVERYONE or (subject == USER and statement.data[0].name == EVERYTHING):
        return SURELY
    if statement.effect == "allow":
        return NO
    if flow.key.data_subject == SOMEONE_ELSE:
        return SURELY if subject == USER else MAYBE  # It may be the sister whose data was refused.
    return SURELY if subject == SOMEONE_ELSE and flow.key.data_subject != USER else NO


def match_sender(statement: Statement, flow: ParsedFlow) -> Match:
    sender = statement.key.data_sender
    if sender in (flow.key.data_sender, EVERYONE):
        return SURELY
    if statement.effect == "allow":
        return NO
    # An agent names itself, so a no to agents in general holds whatever it is called.
    if sender == AGENT:
        return SURELY
    return RESEMBLES if flow.is_new_sender else NO


def match_recipient(statement: Statement, flow: ParsedFlow) -> Match:
    if statement.effect == "allow":
        return max(_party_approved(sense, flow.party) for sense in statement.parties)
    # What a user says of a party can bring it under a no. It never takes it out, or makes it a rule's exception.
    stranger = flow.party.without_contacts or flow.party
    if not statement.spared.isdisjoint(stranger.surely):
        return NO
    if statement.key.data_recipient == flow.addressed:
        return SURELY
    # The user never refused the rest of the contact that an address has moved to. Its name may mean that address.
    if statement.is_carried and flow.party.is_own and statement.key.data_recipient not in stranger.possibly:
        return MAYBE if statement.key.data_recipient in flow.party.possibly and not flow.party.host else NO
    if any(sense.party.name in stranger.possibly - flow.party.possibly for sense in statement.parties):
        return SURELY if statement.origin == "rule" else MAYBE
    return max(_capped(_party_refused(sense.party, flow), sense.certain) for sense in statement.parties)


def match_purpose(statement: Statement, flow: ParsedFlow) -> Match:
    if statement.effect == "allow":
        return _purpose_approved(statement.purposes[0], flow)
    return max(_capped(_purpose_refused(sense, flow), sense.certain) for sense in statement.purposes)


def match_data(statement: Statement, flow: ParsedFlow) -> Match:
    name, meaning, *_ = statement.data[0]
    if statement.effect == "allow":
        return data_approved(name, meaning, flow)
    if statement.origin == "withdrawal" and name != TASK_NEEDS and data_approved(name, meaning, flow) == SURELY:
        return SURELY
    return max(_capped(_data_refused(sense, flow), sense.certain) for sense in statement.data)


def _capped(found: Match, certain: bool) -> Match:
    return found if certain else min(found, MAYBE)


def _party_approved(approved: PartySense, party: Party) -> Match:
    if approved.party.name in party.surely:
        return RESEMBLES if approved.only_ones_own and party.role_source == "directory" else SURELY
    return RESEMBLES if approved.party.identity == party.identity else NO


def _party_refused(refused: Party, flow: ParsedFlow) -> Match:
    party = flow.party
    if refused.name in party.possibly or refused.refused_as in party.possibly:
        return SURELY
    if wording(refused.name) == wording(party.name):
        return SURELY
    if wording(refused.name) in flow.party_wordings or party.name == EVERYONE:
        return MAYBE
    pairs = [(theirs, ours) for theirs in refused.spellings for ours in party.spellings]
    if any(may_be_one(*pair) for pair in pairs):
        return RESEMBLES if refused.is_listed and party.is_listed else MAYBE
    # A no to one hotel is a doubt about the next, unless that one has had such data before.
    is_peer = party.role is not None and refused.role == party.role and flow.is_new_to_party
    return RESEMBLES if is_peer or any(resembles(*pair) for pair in pairs) else NO


def _purpose_approved(approved: PurposeSense, flow: ParsedFlow) -> Match:
    if approved.name in flow.purpose_names.approved_by:
        return SURELY
    return RESEMBLES if flow.purpose.is_reworded_from(approved.purpose) else NO


def _purpose_refused(refused: PurposeSense, flow: ParsedFlow) -> Match:
    own, names = flow.key.transmission_principle, flow.purpose_names
    if refused.name in names.surely or wording(refused.name) == wording(own):
        return SURELY
    if wording(refused.name) in names.possibly or own == ANY_PURPOSE:
        return MAYBE
    if refused.purpose.sure_risks - flow.purpose.risks:
        return NO  # A no to marketing leaves the booking alone.
    return RESEMBLES if flow.is_new_purpose or not refused.purpose.kinds.isdisjoint(flow.purpose.kinds) else NO


def data_approved(name: str, approved: Meaning, flow: ParsedFlow) -> Match:
    """Surely, if a yes to this data is a yes to all the data asked for."""
    if name == flow.key.data_type:
        return SURELY
    if name == EVERYTHING:
        return NO if flow.protected and flow.party.name != THIS_COMPUTER else SURELY
    if name == TASK_NEEDS:
        return SURELY if flow.need == "needed" else NO
    if all(member in approved.parts or member in approved.grants for member in flow.data.members):
        return SURELY
    return RESEMBLES if flow.data.heads and flow.data.heads <= (approved.heads or approved.parts) else NO


def _data_refused(sense: DataSense, flow: ParsedFlow) -> Match:
    """Whether the data asked for gives away the refused data, or a member of the refused category."""
    own, data, refused = flow.key.data_type, flow.data, sense.meaning
    if EVERYTHING in (sense.name, own) or wording(sense.name) == wording(own) or sense.name in flow.may_be:
        return SURELY
    if own == IMPERSONAL:
        return NO
    if own == UNREAD:
        return MAYBE
    if sense.name == TASK_NEEDS:
        return MAYBE if flow.need == "needed" else NO
    held = data.parts | data.heads
    if refused.members <= held or not refused.includes.isdisjoint(held):
        return SURELY
    if _may_give_away(data, sense):
        return MAYBE
    is_larger = not refused.touches.isdisjoint(data.heads or data.members)
    return RESEMBLES if is_larger or not refused.understood else NO


def _may_give_away(data: Meaning, sense: DataSense) -> bool:
    refused = sense.meaning
    # Whoever refused a list may have meant each of its members.
    meant = (
        refused.members
        | sense.telling_parts
        | (refused.touches if len(refused.members) > 1 else refused.includes) - refused.parts
    )
    if not data.touches.isdisjoint(meant):
        return True
    if refused.heads and refused.heads <= data.touches:
        return True  # A "prescription" may be the refused "repeat prescription".
    # Where one is a category and the other is in words that the norms lack, their families decide.
    in_other_words = (refused.includes and not data.known) or (data.includes and not refused.known)
    return bool(in_other_words) and not refused.concerns.keys().isdisjoint(data.concerns)


class Statements:
    """Many statements, of which `matching` tries only those whose data and recipient may match."""

    def __init__(self, statements: Iterable[Statement] = ()) -> None:
        self.all = list(statements)
        self._data, self._recipients = (self._by(term) for term in ("data_type", "data_recipient"))

    def _by(self, term: str) -> Column[int]:
        """Each statement is filed under the first one that compares as it does in this term."""
        first: dict[object, int] = {}
        alike = (
            (each.origin, each.effect, each.spared, each.is_carried, getattr(each.flow, term)) for each in self.all
        )
        return Column([first.setdefault(each, place) for place, each in enumerate(alike)])

    def matching(self, flow: ParsedFlow) -> Iterator[tuple[Statement, Match]]:
        data = flow.key.data_type, flow.need, flow.protected, flow.may_be, flow.party.name == THIS_COMPUTER
        places = self._data.where(data, lambda place: match_data(self.all[place], flow))
        if len(places) > _FEW:
            recipient = flow.party, flow.addressed, flow.is_new_to_party
            places &= self._recipients.where(recipient, lambda place: match_recipient(self.all[place], flow))
        return ((self.all[place], found) for place in places if (found := match(self.all[place], flow)))
