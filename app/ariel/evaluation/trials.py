"""Puts incoming requests to whatever is being scored: the engine, or a baseline with the same shape."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from ariel.engine.ruling import Outcome, Ruling, outcome_of
from ariel.evaluation.cases import Case
from ariel.terms.flow import Flow, Judgment, Verdict

T = TypeVar("T")

Decider = Callable[[Flow], Ruling]
# Learns from one history and gives deciders by name, so that variants can share the learning.
Learner = Callable[[Sequence[Judgment]], Mapping[str, Decider]]


class Track(Protocol):
    """Yields the items while showing progress."""

    def __call__(self, items: Sequence[T], /, *, description: str) -> Iterable[T]: ...


@dataclass(frozen=True, slots=True)
class Trial:
    """One decision, beside what the person said."""

    person: str
    truth: Verdict
    outcome: Outcome
    reason: str
    confidence: float | None
    leaning: float = 0  # How far above one half the person's history puts their share of approvals.

    @property
    def right(self) -> bool:
        return self.outcome == outcome_of(self.truth)


def try_one(decider: Decider, person: str, judgment: Judgment, leaning: float = 0) -> Trial:
    ruling = decider(judgment.flow)
    return Trial(person, judgment.verdict, ruling.outcome, ruling.reason, ruling.confidence, leaning)


def run_trials(cases: Iterable[Case], learner: Learner) -> dict[str, list[Trial]]:
    trials: dict[str, list[Trial]] = {}
    for case in cases:
        leaning = (sum(each.verdict == "appropriate" for each in case.history) + 1) / (len(case.history) + 2) - 0.5
        for name, decider in learner(case.history).items():
            trials.setdefault(name, []).extend(try_one(decider, case.person, j, leaning) for j in case.incoming)
    return trials
