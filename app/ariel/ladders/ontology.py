"""One user's four ladders. Level 1 is the safest.

The log-odds that the user approves a flow are their bias plus a score for each term. Scores cut into steps are levels.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from ariel.terms.flow import Parameter
from ariel.terms.meaning import LEVELS
from ariel.terms.needs import Need
from ariel.terms.purposes import Purpose

PlacedBy = Literal["pin", "history", "norms", "words", "resemblance", "llm"]
# What a user adds to the community's log-odds, and the variance of that, by the name of a facet.
Leaning = dict[str, tuple[float, float]]

STEP = 0.75  # The width of a level, in log-odds.
PRIOR_VARIANCE = 2.5  # Of a score that no judgment bears on.
MEMBER_VARIANCE = 0.5  # Of what one member adds to its group's score.
_NEED_SCORES: dict[Need | None, float] = {"needed": 0.6, "related": 0.3, "unrelated": -0.3, None: 0.0}
_USUAL_RELEVANCE, _RELEVANCE_WEIGHT = 0.22, 5.0
_SHARPNESS = 1.25  # The ridge shrinks scores, which alone would understate confidence.
_MIDDLE = (1 + LEVELS) / 2


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a term stands, and how sure that is."""

    level: int
    score: float
    variance: float
    by: PlacedBy


@dataclass(frozen=True, slots=True)
class Rung:
    term: str  # As the user typed it.
    level: int
    score: float
    variance: float


@dataclass(frozen=True, slots=True)
class Ladder:
    rungs: dict[str, Rung]  # By the term's name in the norms.
    topics: dict[str, float] = field(default_factory=dict)  # What the user adds to the norms' score, by topic.
    # What they add for a role, a kind of purpose or a head, and the variance of that.
    groups: dict[str, tuple[float, float]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Attitude:
    """What the user's judgments about one data subject show. Those about another never bear on it."""

    bias: float
    variance: float
    ladders: dict[Parameter, Ladder]
    needs: dict[Need, float] = field(default_factory=dict)  # What the user adds to the usual weight of a need.


@dataclass(frozen=True, slots=True)
class Draft:
    """The four ladders as an LLM wrote them."""

    id: str
    model: str
    prompt_version: str
    descriptions: dict[Parameter, dict[int, str]]
    levels: dict[Parameter, dict[str, int]]  # By the term's name in the norms.


@dataclass(frozen=True, slots=True)
class LlmFit:
    """A draft, and the fit that takes it as a prior."""

    draft: Draft
    leniency: dict[Parameter, float]  # How much safer than the norms the draft puts a ladder's terms on average.
    attitudes: dict[str, Attitude]


@dataclass(frozen=True, slots=True)
class CommunityFit:
    """The fit that takes a community as its prior. It gives confidence, and never moves a ladder."""

    id: str
    leanings: dict[str, Leaning]  # By data subject.


@dataclass(frozen=True, slots=True)
class Ontology:
    attitudes: dict[str, Attitude]  # By data subject. No LLM bears on these.
    descriptions: dict[Parameter, dict[int, str]] = field(default_factory=dict)
    # It was built from this many approvals, none of them past this position in the history.
    approvals: int = 0
    position: int = -1
    llm: LlmFit | None = None
    # The fit as it was just after the last approval, where the user has refused or withdrawn something since.
    baseline: "Ontology | None" = None
    # How the model read the judged purposes that the lexicon lacks. `unread` says that there was no model to do so.
    purposes: dict[str, Purpose] = field(default_factory=dict)
    unread: bool = False
    community: CommunityFit | None = None

    @property
    def without_llm(self) -> "Ontology":
        return replace(self, llm=None, baseline=self.baseline and self.baseline.without_llm)


def score_of(level: int | None) -> float:
    return 0.0 if level is None else (_MIDDLE - level) * STEP


def level_of(score: float) -> int:
    return min(LEVELS, max(1, math.floor(_MIDDLE - score / STEP + 0.5)))


def advised(score: float, level: int, leniency: float) -> float:
    """A local score moved halfway to an LLM's level, and at most one level towards safe.

    Leniency is taken off first, so that a model which calls everything safe has said nothing.
    """
    return score + min((score_of(level) - leniency - score) / 2, STEP)


def task_score(need: Need | None, relevance: float | None) -> float:
    """What the fit of the data to its task adds to anyone's log-odds."""
    return _NEED_SCORES[need] + (0 if relevance is None else _RELEVANCE_WEIGHT * (relevance - _USUAL_RELEVANCE))


def approval_chance(attitude: Attitude, placements: Iterable[Placement | None], task: float = 0) -> float:
    odds, variance = attitude.bias + task, attitude.variance
    for placement in placements:
        odds += placement.score if placement else 0
        variance += placement.variance if placement else PRIOR_VARIANCE
    return chance_of(odds, variance)


def chance_of(odds: float, variance: float) -> float:
    """The less is known of the log-odds, the nearer to one half (the probit approximation of a Bayesian average)."""
    return 0.5 + math.tanh(_SHARPNESS * odds / math.sqrt(1 + math.pi * variance / 8) / 2) / 2
