"""The judgments that are akin to a flow although worded otherwise: of the same data, party, role or kind of purpose."""

from functools import cached_property

from ariel.engine.coverage import grants, holds
from ariel.engine.history import History
from ariel.engine.judgment_set import NONE, JudgmentSet
from ariel.engine.norms import EVERYONE, Norms, Reading
from ariel.engine.party import Party
from ariel.engine.purposes import Purpose
from ariel.engine.scope import Scope, is_risky


def _is_a_plain_task(aim: Purpose) -> bool:
    return aim.read and bool(aim.kinds) and not is_risky(aim) and not aim.conditional


class Kinship:
    def __init__(self, asked: Scope, history: History, norms: Norms) -> None:
        self._asked, self._history, self._norms = asked, history, norms

    @cached_property
    def granting(self) -> JudgmentSet:
        """Of this data, of a whole that it is part of, or of what it is an instance of."""
        asked = self._asked

        def takes_in(name: str, other: Reading) -> bool:
            heads = asked.data.heads
            return grants(name, other, asked) or (bool(heads) and heads <= (other.heads or other.parts))

        return self._history.voting & self._history.where("data_type", ("granting", asked.key.data_type), takes_in)

    @cached_property
    def held(self) -> JudgmentSet:
        """Of data that this may give away."""
        asked = self._asked
        search = ("held", asked.key.data_type, asked.need)
        return self._history.where("data_type", search, lambda name, other: holds(asked, name, other))

    @property
    def larger(self) -> JudgmentSet:
        """Of data that may hold this, or that could be anything."""
        members = self._asked.data.heads or self._asked.data.members
        return self._history.where(
            "data_type", ("larger", members), lambda _, other: other.touches & members or not other.understood
        )

    @cached_property
    def of_topic(self) -> JudgmentSet:
        topic = self._asked.data.topic
        return self._history.where("data_type", ("topic", topic), lambda _, other: topic and other.topic == topic)

    @cached_property
    def to_party(self) -> JudgmentSet:
        """To this party under any of its names, or to its organisation or role as a whole."""
        party, parties = self._asked.party, self._history.parties
        return self._history.where(
            "data_recipient",
            ("party", party),
            lambda name, _: parties[name].identity == party.identity or (name in party.surely and name != EVERYONE),
        )

    @cached_property
    def to_peers(self) -> JudgmentSet:
        """To parties that have the same established role."""
        role, parties = self._asked.party.role, self._history.parties
        return self._history.where(
            "data_recipient", ("role", role), lambda name, _: role and parties[name].role == role
        )

    @cached_property
    def to_sector(self) -> JudgmentSet:
        """To parties whose roles have the same topic, such as health or travel."""
        parties, roles = self._history.parties, self._norms.roles

        def sector(party: Party) -> str | None:
            return roles.read(party.role).topic if party.role else None

        ours = sector(self._asked.party)
        return self._history.where(
            "data_recipient", ("sector", ours), lambda name, _: ours and sector(parties[name]) == ours
        )

    @cached_property
    def of_kind(self) -> JudgmentSet:
        """For this very purpose, or for another of its kind with no risk and no condition."""
        aim, aims = self._asked.aim, self._history.aims
        same = self._history.using("transmission_principle", self._asked.key.transmission_principle)
        if aim.kind is None or is_risky(aim):
            return same

        def is_alike(other: Purpose) -> bool:
            return other.kind == aim.kind and _is_a_plain_task(other)

        return same | self._history.where("transmission_principle", aim.kind, lambda name, _: is_alike(aims[name]))

    @cached_property
    def of_tasks(self) -> JudgmentSet:
        """If this is a plain task, those for any other."""
        aims = self._history.aims
        if not _is_a_plain_task(self._asked.aim):
            return NONE
        return self._history.where("transmission_principle", "tasks", lambda name, _: _is_a_plain_task(aims[name]))

    @property
    def on_other_conditions(self) -> JudgmentSet:
        """The approvals of a task on a condition, which say nothing of that task or any other without it."""
        history, aims = self._history, self._history.aims
        found = history.where(
            "transmission_principle", "conditional", lambda name, _: aims[name].kinds and aims[name].conditional
        )
        same = history.using("transmission_principle", self._asked.key.transmission_principle)
        return (found & history.approved) - same

    @cached_property
    def reworded(self) -> JudgmentSet:
        """The approvals of what is this flow but for its wording."""
        sender = self._history.using("data_sender", self._asked.key.data_sender)
        return self._history.approved & self.granting & self.to_party & self.of_kind & sender
