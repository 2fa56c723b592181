"""How judgments are read as evidence, alike by the fit and by the vote."""

from collections.abc import Mapping
from dataclasses import dataclass

from ariel.engine.flow import FlowKey, Judgment
from ariel.engine.norms import ANY, Norms
from ariel.engine.party import OwnParties, Party, only_a_name
from ariel.engine.purposes import Purpose, read_by_words


def is_evidence(key: FlowKey, norms: Norms) -> bool:
    """An answer about `everything` or `what the task needs` covers what it says, and shows nothing beyond that."""
    return norms.data_types.read(key.data_type).topic != ANY


@dataclass(frozen=True, slots=True)
class JudgmentReader:
    norms: Norms
    own: OwnParties
    purposes: Mapping[str, Purpose]  # As the model read them.

    def aim(self, name: str) -> Purpose:
        return self.purposes.get(name) or read_by_words(name, self.norms)

    def parties(self, judgments: Mapping[FlowKey, Judgment]) -> dict[str, Party]:
        """By the recipient's name, with the role last declared for it. A list is no party, so it is only a name."""
        declared = sorted(
            (each.position, key.data_recipient, each.role) for key, each in judgments.items() if each.role
        )
        roles = {name: role for _, name, role in declared}
        found = {}
        for name, typed in {key.data_recipient: each.flow.data_recipient for key, each in judgments.items()}.items():
            party, *others = self.norms.parties.read(typed, self.own, roles.get(name))
            found[name] = only_a_name(name) if others else party
        return found
