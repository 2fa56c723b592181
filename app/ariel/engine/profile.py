"""All that the engine knows of one user."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ariel.engine.history import History
from ariel.engine.match import Statements
from ariel.engine.ruling import Ruling
from ariel.engine.statement import of_judgment, of_pin
from ariel.ladders.community import Community
from ariel.ladders.evidence import JudgmentReader, declared_roles, is_evidence
from ariel.ladders.hints import NO_HINTS, Hints
from ariel.ladders.ladders import Ladders, Pins
from ariel.ladders.ontology import Ontology
from ariel.ladders.timeline import RECONFIRMATIONS, MindChange, as_of, before_tightening, last_approval, standing
from ariel.terms.flow import Flow, FlowKey, Judgment, Parameter
from ariel.terms.folding import is_address
from ariel.terms.meaning import LEVELS
from ariel.terms.norms import Norms
from ariel.terms.parsed import ParsedFlow, parse
from ariel.terms.party import NO_CONTACTS, Contacts, Party

Mode = Literal["balanced", "careful", "paper"]
Conflicts = Literal["vote", "escalate"]


@dataclass(frozen=True, slots=True)
class Policy:
    mode: Mode = "balanced"
    conflicts: Conflicts = "vote"
    pins: Pins = field(default_factory=dict)
    mind_change: MindChange | None = None
    contacts: Contacts = NO_CONTACTS
    rewritten: bool = False  # The ladders have yet to follow an undo, or the erasure of a judgment.
    community: Community | None = None
    # These two are for the evaluation's curves and ablations. No user can set them.
    guards: bool = True
    demand: float | None = None


class Profile:
    def __init__(
        self,
        judgments: Iterable[Judgment],
        ontology: Ontology | None,
        policy: Policy,
        norms: Norms,
        limited: Iterable[Judgment] = (),
    ) -> None:
        self.timeline = list(judgments)  # With the withdrawn and the replaced ones that still bear on decisions.
        self.limited = list(limited)  # They hold for a time or for one key, and are no evidence.
        self.ontology, self.policy, self.norms = ontology or Ontology({}), policy, norms
        self.standing = standing(self.timeline, norms)
        self.ladders = Ladders(self.ontology, norms, policy.pins, policy.community, policy.mode == "paper")
        roles = declared_roles([*self.timeline, *self.limited], norms)
        self.reader = JudgmentReader(norms, policy.contacts, self.ontology.purposes, roles)
        self.histories = self._histories()
        self.baseline = None if policy.mode == "paper" else self._before_tightening()
        self.rulings: dict[Hashable, tuple[Hints, Ruling]] = {}  # The latest, which `decide` keeps here.

    @cached_property
    def statements(self) -> Statements:
        withdrawn = (each for each in self.timeline if each.withdrawn_at is not None)
        judged = (of_judgment(each, self.reader) for each in (*self.standing.values(), *withdrawn, *self.limited))
        # A pin to a level riskier than the norms' asks. Any other only moves its term.
        pins = (
            of_pin(parameter, term, self.reader)
            for (parameter, term), level in self.policy.pins.items()
            if level == LEVELS or level > (self.norms.of[parameter].read(term).level or LEVELS // 2)
        )
        return Statements([*judged, *pins])

    @cached_property
    def is_outdated(self) -> bool:
        """Ladders that rest on an approval since withdrawn must allow nothing until they are rebuilt."""
        built = (each for each in self.standing.values() if each.position <= self.ontology.position)
        return sum(each.verdict == "appropriate" for each in built) < self.ontology.approvals

    @cached_property
    def reconfirming(self) -> bool:
        """After a change of mind, until the ladders, too, have taken in the judgments that end the pause."""
        if (change := self.policy.mind_change) is None:
            return False
        since = (change.noticed < each.position <= self.ontology.position for each in self.standing.values())
        return sum(since) < RECONFIRMATIONS

    @cached_property
    def without_llm(self) -> "Profile":
        return Profile(self.timeline, self.ontology.without_llm, self.policy, self.norms, self.limited)

    def parties(self, recipient: str, role: str | None = None) -> tuple[Party, ...]:
        """Who a recipient is to this user, given the role that was declared for it."""
        return self.norms.parties.read(recipient, self.policy.contacts, role)

    def parse(self, flow: Flow, role: str | None = None, hints: Hints = NO_HINTS) -> list[ParsedFlow]:
        """One for each of the flow's recipients."""
        key = self.norms.key(flow)
        purpose = hints.purpose or self.ontology.purposes.get(key.transmission_principle)
        is_new_sender = (key.data_subject, key.data_sender) not in self._approved_senders
        parties = self.parties(flow.data_recipient, role)
        flows = [parse(key, self.norms, purpose, party)._replace(is_new_sender=is_new_sender) for party in parties]
        if (history := self.histories.get(key.data_subject)) is None:
            return flows
        for_purpose = history.approved & history.using("transmission_principle", key.transmission_principle)
        of_data = history.approved & history.granting(flows[0])
        return [
            each._replace(is_new_purpose=not for_purpose, is_new_to_party=not of_data & history.to_party(each.party))
            for each in flows
        ]

    def unmapped(self, flow: Flow) -> dict[Parameter, str]:
        """The terms whose place on an LLM's ladders could change what is inferred, and which its draft lacks."""
        key, llm = self.norms.key(flow), self.ontology.llm
        if llm is None or (history := self.histories.get(key.data_subject)) is None:
            return {}
        same = {parameter: history.using(parameter, term) for parameter, term in key.terms().items()}
        new = {
            parameter: term
            for parameter, term in key.terms().items()
            if not (same[parameter] or is_address(term) or (parameter, term) in self.policy.pins)
            and term not in llm.draft.levels[parameter]
        }
        if self.policy.mode == "paper":
            return new if (history.approved | history.refused).by_distance(same.values())[1] else {}
        # No guard asks about a new sender, so an LLM's word must not give it a level.
        return {p: term for p, term in new.items() if p != "data_sender" and not self.norms.of[p].read(term).known}

    @cached_property
    def _approved_senders(self) -> set[tuple[str, str]]:
        approved = (key for key, each in self.standing.items() if each.verdict == "appropriate")
        return {(key.data_subject, key.data_sender) for key in approved}

    def _histories(self) -> dict[str, History]:
        by_subject: dict[str, dict[FlowKey, Judgment]] = defaultdict(dict)
        for key, judgment in self.standing.items():
            if is_evidence(key.data_type, self.norms):
                by_subject[key.data_subject][key] = judgment
        change = self.policy.mind_change
        return {subject: History(own, self.reader, self.ladders, change) for subject, own in by_subject.items()}

    def _before_tightening(self) -> "Profile | None":
        """The user as they were just after their last approval, if they have refused or withdrawn anything since.

        A refit shifts every score a little. So that getting stricter opens nothing, this one must allow a flow too.
        """
        if (judgments := before_tightening(self.timeline)) is None:
            return None
        then, ontology = last_approval(self.timeline), self.ontology
        if ontology.baseline and ontology.baseline.position == then:
            ontology = ontology.baseline
        policy = replace(self.policy, mind_change=as_of(self.policy.mind_change, then))
        return Profile(judgments, replace(ontology, baseline=None, purposes=self.ontology.purposes), policy, self.norms)
