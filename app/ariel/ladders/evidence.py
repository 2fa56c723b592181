"""How judgments are read as evidence, alike by the fit and by the vote."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ariel.terms.flow import FlowKey, Judgment
from ariel.terms.meaning import ANY
from ariel.terms.norms import Norms
from ariel.terms.party import Contacts, Party, only_a_name
from ariel.terms.purposes import Purpose
from ariel.terms.senses import PartySense, parties_approved, parties_refused


def is_evidence(data_type: str, norms: Norms) -> bool:
    """An answer about `everything`, `what the task needs` or `unread content` shows nothing beyond what it covers."""
    return norms.data_types.read(data_type).topic != ANY


def declared_roles(judgments: Iterable[Judgment], norms: Norms) -> dict[str, str]:
    """The role last declared for each recipient. Repeating an answer without it does not make Ariel forget it."""
    declared = sorted((each.position, each.flow.data_recipient, each.role) for each in judgments if each.role)
    return {norms.parties.name(typed): role for _, typed, role in declared}


@dataclass(frozen=True, slots=True)
class JudgmentReader:
    norms: Norms
    contacts: Contacts
    purposes: Mapping[str, Purpose]  # As the model read them.
    roles: Mapping[str, str]
    # Judgments repeat their recipients, so each is read once.
    _approved: dict[str, tuple[PartySense, ...]] = field(default_factory=dict)
    _refused: dict[str, tuple[PartySense, ...]] = field(default_factory=dict)

    def approved(self, recipient: str) -> tuple[PartySense, ...]:
        if recipient not in self._approved:
            self._approved[recipient] = parties_approved(recipient, self.norms, self.contacts)
        return self._approved[recipient]

    def refused(self, recipient: str) -> tuple[PartySense, ...]:
        if recipient not in self._refused:
            role = self.roles.get(self.norms.parties.name(recipient))
            self._refused[recipient] = parties_refused(recipient, self.norms, self.contacts, role)
        return self._refused[recipient]

    def purpose(self, name: str) -> Purpose:
        return self.purposes.get(name) or self.norms.purpose_words.read(name)

    def parties(self, judgments: Mapping[FlowKey, Judgment]) -> dict[str, Party]:
        """By the recipient's name. A list is no party, so it is only a name."""
        found = {}
        for name, typed in {key.data_recipient: each.flow.data_recipient for key, each in judgments.items()}.items():
            party, *others = self.norms.parties.read(typed, self.contacts, self.roles.get(name))
            found[name] = only_a_name(name) if others else party
        return found
