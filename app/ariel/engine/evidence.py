"""How judgments are read as evidence, alike by the fit and by the vote."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ariel.engine.flow import FlowKey, Judgment
from ariel.engine.norms import ANY, Norms
from ariel.engine.party import OwnParties, Party, only_a_name
from ariel.engine.purposes import Purpose, read_by_words


def is_evidence(data_type: str, norms: Norms) -> bool:
    """An answer about `everything` or `what the task needs` covers what it says, and shows nothing beyond that."""
    return norms.data_types.read(data_type).topic != ANY


def declared_roles(judgments: Iterable[Judgment], norms: Norms) -> dict[str, str]:
    """The role last declared for each recipient. Repeating an answer without it does not make Ariel forget it."""
    declared = sorted((each.position, each.flow.data_recipient, each.role) for each in judgments if each.role)
    return {norms.parties.name(typed): role for _, typed, role in declared}


@dataclass(frozen=True, slots=True)
class JudgmentReader:
    norms: Norms
    own: OwnParties
    purposes: Mapping[str, Purpose]  # As the model read them.
    roles: Mapping[str, str]

    def aim(self, name: str) -> Purpose:
        return self.purposes.get(name) or read_by_words(name, self.norms)

    def parties(self, judgments: Mapping[FlowKey, Judgment]) -> dict[str, Party]:
        """By the recipient's name. A list is no party, so it is only a name."""
        found = {}
        for name, typed in {key.data_recipient: each.flow.data_recipient for key, each in judgments.items()}.items():
            party, *others = self.norms.parties.read(typed, self.own, self.roles.get(name))
            found[name] = only_a_name(name) if others else party
        return found
