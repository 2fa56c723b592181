"""All that the engine knows of one user."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from ariel.engine.answers import Answer
from ariel.engine.community import Community
from ariel.engine.coverage import Index
from ariel.engine.evidence import JudgmentReader, declared_roles
from ariel.engine.flow import PARAMETERS, Flow, FlowKey, Judgment, Parameter
from ariel.engine.history import History
from ariel.engine.mind_change import RECONFIRMATIONS, MindChange, as_of
from ariel.engine.norms import Norms
from ariel.engine.ontology import (
    MEMBER_VARIANCE,
    PRIOR_VARIANCE,
    Attitude,
    Ladder,
    Ontology,
    Placement,
    advised,
    level_of,
    score_of,
)
from ariel.engine.party import NO_PARTIES, OwnParties, Party
from ariel.engine.pins import Pins
from ariel.engine.request import NO_HINTS, Hints
from ariel.engine.ruling import Ruling
from ariel.engine.scope import Scope, scope_of
from ariel.engine.timeline import before_tightening, last_approval, standing
from ariel.engine.traits import Traits, traits_of

Mode = Literal["balanced", "careful", "paper"]
Conflicts = Literal["vote", "escalate"]

_NO_ATTITUDE = Attitude(0.0, PRIOR_VARIANCE, {parameter: Ladder({}) for parameter in PARAMETERS})


@dataclass(frozen=True, slots=True)
class Policy:
    mode: Mode = "balanced"
    conflicts: Conflicts = "vote"
    pins: Pins = field(default_factory=dict)
    mind_change: MindChange | None = None
    parties: OwnParties = NO_PARTIES
    rewritten: bool = False  # The ladders have yet to follow an undo, or the erasure of a judgment.
    community: Community | None = None
    # These two are for the evaluation's curves and ablations. No user can set them.
    guards: bool = True
    demand: float | None = None


class Profile:
    def __init__(self, judgments: Iterable[Judgment], ontology: Ontology | None, policy: Policy, norms: Norms) -> None:
        self.timeline = list(judgments)  # With the withdrawn and the replaced ones that still bear on decisions.
        self.ontology = ontology = ontology or Ontology({})
        self.policy = policy
        self.norms = norms
        self.llm = ontology.llm
        latest = standing(self.timeline, norms)
        self.size = len(latest)
        kept = sum(j.verdict == "appropriate" and j.position <= ontology.position for j in latest.values())
        # Ladders that rest on an approval since withdrawn must allow nothing until they are rebuilt.
        self.outdated = kept < ontology.approvals
        change = policy.mind_change
        # The pause lasts until the ladders, too, have taken in the judgments that end it.
        self.reconfirming = (
            change is not None
            and sum(change.noticed < each.position <= ontology.position for each in latest.values()) < RECONFIRMATIONS
        )
        by_subject: dict[str, dict[FlowKey, Judgment]] = defaultdict(dict)
        for key, judgment in latest.items():
            by_subject[key.data_subject][key] = judgment
        self.reader = reader = JudgmentReader(
            norms, policy.parties, ontology.purposes, declared_roles(self.timeline, norms)
        )
        self.histories = {
            subject: History(own, norms, reader, partial(self._judged_levels, subject), change)
            for subject, own in by_subject.items()
        }
        withdrawn = {norms.key(each.flow): each for each in self.timeline if each.withdrawn_at is not None}
        self.withdrawn = [Answer(*each) for each in withdrawn.items()]
        self.answers = Index((Answer(*each) for each in (*latest.items(), *withdrawn.items())), norms)
        self.rulings: dict[Hashable, tuple[Hints, Ruling]] = {}  # The latest, which `evaluate` keeps here.
        self.baseline = None if policy.mode == "paper" else self._before_tightening()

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

    @property
    def judgments(self) -> list[Judgment]:
        """One for each flow."""
        return [judgment for history in self.histories.values() for judgment in history.judgments]

    @property
    def without_llm(self) -> "Profile":
        # Caching `self` would make a cycle, and keep a dropped profile in memory until a full collection.
        return self._on_the_plain_fit if self.llm else self

    @cached_property
    def _on_the_plain_fit(self) -> "Profile":
        return Profile(self.timeline, self.ontology.without_llm, self.policy, self.norms)

    def parties(self, recipient: str, role: str | None = None) -> tuple[Party, ...]:
        """Who a recipient is to this user, given the role that was declared for it."""
        return self.norms.parties.read(recipient, self.policy.parties, role)

    def scopes(self, flow: Flow, role: str | None = None, hints: Hints = NO_HINTS) -> list[Scope]:
        """One for each of the flow's recipients. Mode paper knows a recipient only by its name."""
        key = self.norms.key(flow)
        if self.policy.mode == "paper":
            return [scope_of(key, self.norms)]
        aim = hints.purpose or self.ontology.purposes.get(key.transmission_principle)
        return [scope_of(key, self.norms, aim, party) for party in self.parties(flow.data_recipient, role)]

    def attitude(self, subject: str) -> Attitude:
        return (self.llm or self.ontology).attitudes.get(subject, _NO_ATTITUDE)

    def with_llm_level(self, local: Placement | None, parameter: Parameter, level: int) -> Placement:
        """Mode paper takes an LLM's level as it is, and the others as advice."""
        if self.policy.mode == "paper" or self.llm is None:
            return Placement(level, score_of(level), PRIOR_VARIANCE, "llm")
        score = advised(local.score if local else 0, level, self.llm.leniency[parameter])
        return Placement(level_of(score), score, PRIOR_VARIANCE, "llm")

    def place(self, subject: str, parameter: Parameter, term: str, traits: Traits | None = None) -> Placement | None:
        """By the user's own ladder, or else by the norms. Pins come afterwards."""
        if self.llm and self.policy.mode == "paper" and (level := self.llm.draft.levels[parameter].get(term)):
            return self.with_llm_level(None, parameter, level)
        ladder = self.attitude(subject).ladders[parameter]
        if rung := ladder.rungs.get(term):
            return Placement(rung.level, rung.score, rung.variance, "history")
        if self.policy.mode == "paper":
            # Words give the least risk that a term has, which is no level to allow by where no guard follows.
            if not (reading := self.norms.of[parameter].read(term)).known:
                return None
            traits = Traits(reading.level, reading.topic, term, True)
        traits = traits or traits_of(parameter, term, None, None, self.norms)
        if traits.level is None:
            return None
        score, variance = score_of(traits.level) + ladder.topics.get(traits.topic or "", 0), traits.variance
        if group := ladder.groups.get(traits.group):
            score, variance = score + group[0], group[1] + MEMBER_VARIANCE
        return Placement(level_of(score), score, variance, "norms" if traits.known else "words")

    def _judged_levels(self, subject: str, parameter: Parameter, term: str, traits: Traits) -> tuple[int, int] | None:
        """An approval vouches at the norms' level, or refusals that push its term up the ladder would widen it."""
        if (placement := self.place(subject, parameter, term, traits)) is None:
            return None
        if self.policy.mode == "paper":
            return placement.level, placement.level
        return traits.level or level_of(0), placement.level
