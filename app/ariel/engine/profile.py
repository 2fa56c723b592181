"""What the engine is given: one request, and all that is known of its user."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

from ariel.engine.flow import PARAMETERS, Flow, FlowKey, Judgment, Parameter, Verdict
from ariel.engine.history import History, standing
from ariel.engine.norms import Norms
from ariel.engine.ontology import (
    PRIOR_VARIANCE,
    Ladder,
    Ontology,
    Placement,
    Placements,
    Stance,
    advised,
    level_of,
    score_of,
)
from ariel.engine.turn import RECONFIRMATIONS, Turn

Mode = Literal["balanced", "careful", "paper"]
Conflicts = Literal["vote", "escalate"]

_NO_STANCE = Stance(0.0, PRIOR_VARIANCE, {parameter: Ladder({}) for parameter in PARAMETERS})


@dataclass(frozen=True, slots=True)
class Policy:
    mode: Mode = "balanced"
    conflicts: Conflicts = "vote"
    pins: Mapping[tuple[Parameter, str], int] = field(default_factory=dict)  # Levels, by the term's name in the norms.
    turn: Turn | None = None
    # These two are for the evaluation's curves and ablations. No user can set them.
    guards: bool = True
    demand: float | None = None


@dataclass(frozen=True, slots=True)
class Request:
    flow: Flow
    ask: bool = False  # Turn an entailed deny into a question.
    once: Verdict | None = None  # The user's one-time answer to this agent on this flow, while it lasts.
    placements: Placements = field(default_factory=dict)  # Their levels count where the profile has none.
    mapped: Mapping[Parameter, int] = field(default_factory=dict)  # An LLM's levels for terms that its draft lacks.
    infer: bool = True  # Otherwise only an answer to this very flow decides.


class Profile:
    def __init__(self, judgments: Iterable[Judgment], ontology: Ontology | None, policy: Policy, norms: Norms) -> None:
        self.ontology = ontology = ontology or Ontology({})
        self.policy = policy
        self.norms = norms
        self.aid = ontology.aid
        latest = standing(judgments, norms)
        self.size = len(latest)
        kept = sum(j.verdict == "appropriate" and j.position <= ontology.position for j in latest.values())
        # Ladders that rest on an approval since withdrawn must allow nothing until they are rebuilt.
        self.outdated = kept < ontology.approvals
        turn = policy.turn
        # The pause lasts until the ladders, too, have taken in the judgments that end it.
        self.reconfirming = (
            turn is not None
            and sum(turn.noticed < judgment.position <= ontology.position for judgment in latest.values())
            < RECONFIRMATIONS
        )
        by_subject: dict[str, dict[FlowKey, Judgment]] = defaultdict(dict)
        for key, judgment in latest.items():
            by_subject[key.data_subject][key] = judgment
        self.histories = {
            subject: History(own, norms, partial(self.place, subject), turn) for subject, own in by_subject.items()
        }

    @property
    def judgments(self) -> list[Judgment]:
        return [judgment for history in self.histories.values() for judgment in history.judgments]

    @property
    def unaided(self) -> "Profile":
        """The same user as they would be with no LLM."""
        # Caching `self` would make a cycle, and keep a dropped profile in memory until a full collection.
        return self._without_aid if self.aid else self

    @cached_property
    def _without_aid(self) -> "Profile":
        return Profile(self.judgments, replace(self.ontology, aid=None), self.policy, self.norms)

    def stance(self, subject: str) -> Stance:
        return (self.aid or self.ontology).stances.get(subject, _NO_STANCE)

    def with_llm_level(self, local: Placement | None, parameter: Parameter, level: int) -> Placement:
        """Mode paper takes an LLM's level as it is, and the others as advice."""
        if self.policy.mode == "paper" or self.aid is None:
            return Placement(level, score_of(level), PRIOR_VARIANCE, "llm")
        score = advised(local.score if local else 0, level, self.aid.leniency[parameter])
        return Placement(level_of(score), score, PRIOR_VARIANCE, "llm")

    def place(self, subject: str, parameter: Parameter, term: str) -> Placement | None:
        """By the user's pin or own ladder, or else by the norms."""
        if level := self.policy.pins.get((parameter, term)):
            return Placement(level, score_of(level), 0, "pin")
        if self.aid and self.policy.mode == "paper" and (level := self.aid.draft.levels[parameter].get(term)):
            return self.with_llm_level(None, parameter, level)
        ladder = self.stance(subject).ladders[parameter]
        if rung := ladder.rungs.get(term):
            return Placement(rung.level, rung.score, rung.variance, "history")
        reading = self.norms.of[parameter].read(term)
        # Words give the least risk that a term has, which is no level to allow by where no guard follows.
        if reading.level is None or (not reading.known and self.policy.mode == "paper"):
            return None
        score = score_of(reading.level) + ladder.topics.get(reading.topic or "", 0)
        return Placement(level_of(score), score, PRIOR_VARIANCE, "norms" if reading.known else "words")
