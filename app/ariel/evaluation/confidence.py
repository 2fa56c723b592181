"""What confidence is worth, from a run that decides whatever is likelier than not."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ariel.evaluation.scores import percent, rates, tally
from ariel.evaluation.trials import Trial

LOWEST_DEMAND = 0.5
_EDGES = (LOWEST_DEMAND, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 1.0)


@dataclass(frozen=True, slots=True)
class Point:
    demand: float
    decided: float
    error: float
    wrong_allows: float | None


@dataclass(frozen=True, slots=True)
class Band:
    outcome: str
    low: float
    high: float
    decisions: int
    claimed: float  # The mean confidence, as a percentage.
    right: float | None


def _claim(trial: Trial) -> float | None:
    """Only an entailed allow or deny rests on its confidence."""
    return trial.confidence if trial.reason == "entailed" and trial.outcome != "escalate" else None


def curve(trials: Sequence[Trial]) -> list[Point]:
    """Error against the share decided, as the confidence demanded rises."""
    points = []
    pending = [(_claim(trial) or 1.0, trial, replace(trial, outcome="escalate")) for trial in trials]
    for demand in (step / 100 for step in range(round(100 * LOWEST_DEMAND), 100)):
        found = rates(tally(trial if claim >= demand else asked for claim, trial, asked in pending))
        if found["decided"] and found["accuracy"] is not None:
            points.append(Point(demand, found["decided"], round(100 - found["accuracy"], 2), found["wrong_allows"]))
    return points


def calibration(trials: Sequence[Trial]) -> list[Band]:
    """Allows and denies are kept apart, so that sound denies cannot hide overconfident allows."""
    bands = defaultdict(list)
    for trial in trials:
        if (claim := _claim(trial)) is not None:
            bands[trial.outcome, bisect_right(_EDGES[1:-1], claim)].append((claim, trial.right))
    return [
        Band(
            outcome,
            *(_EDGES[at], _EDGES[at + 1]),
            decisions=len(found),
            claimed=round(100 * fmean(claim for claim, _ in found), 2),
            right=percent(sum(right for _, right in found), len(found)),
        )
        for (outcome, at), found in sorted(bands.items())
    ]
