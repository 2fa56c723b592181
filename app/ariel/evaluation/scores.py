"""The paper's metrics, and wrong allows. An escalation counts against the share decided only."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import stdtrit

from ariel.evaluation.trials import Trial

Spread = Literal["seeds", "people"]

_RESAMPLES = 1000


class Tally(NamedTuple):
    right_allows: int
    wrong_allows: int
    right_denies: int
    wrong_denies: int
    escalated: int


@dataclass(frozen=True, slots=True)
class Scores:
    """Rates are percentages, and None where there is nothing to divide by."""

    f1_appropriate: float | None
    f1_inappropriate: float | None
    accuracy: float | None
    wrong_allows: float | None  # Of the allows.
    decided: float | None
    support: int
    requests: int
    counts: dict[str, int]
    intervals: dict[str, tuple[float, float]]  # 95%, by rate.


def tally(trials: Iterable[Trial]) -> Tally:
    seen = Counter((trial.outcome, trial.right) for trial in trials)
    return Tally(
        seen["allow", True], seen["allow", False], seen["deny", True], seen["deny", False], seen["escalate", False]
    )


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def rates(counts: Tally) -> dict[str, float | None]:
    allowed, leaked, denied, blocked, escalated = counts
    decided = allowed + leaked + denied + blocked
    return {
        "f1_appropriate": percent(2 * allowed, 2 * allowed + leaked + blocked),
        "f1_inappropriate": percent(2 * denied, 2 * denied + leaked + blocked),
        "accuracy": percent(allowed + denied, decided),
        "wrong_allows": percent(leaked, allowed + leaked),
        "decided": percent(decided, decided + escalated),
    }


def spread_of(seeds: Iterable[int]) -> Spread:
    """What the intervals are taken over. One draw has no seeds to compare."""
    return "seeds" if len(set(seeds)) > 1 else "people"


def score(trials: Sequence[Trial]) -> Scores:
    counts = tally(trials)
    return Scores(
        **rates(counts),
        support=len(trials) - counts.escalated,
        requests=len(trials),
        counts=counts._asdict(),
        intervals=_intervals(trials, rates(counts)),
    )


def _intervals(trials: Sequence[Trial], pooled: dict[str, float | None]) -> dict[str, tuple[float, float]]:
    over_seeds = spread_of(trial.seed for trial in trials) == "seeds"
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.seed if over_seeds else trial.person].append(trial)
    if len(groups) < 2:
        return {}
    tallies = [tally(group) for group in groups.values()]
    samples = [rates(counts) for counts in (tallies if over_seeds else _resample(tallies))]
    intervals = {}
    for name, centre in pooled.items():
        values = [value for sample in samples if (value := sample[name]) is not None]
        if centre is None or len(values) < 2:
            continue
        if over_seeds:
            half = stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(len(values))
            low, high = np.clip([centre - half, centre + half], 0, 100)
        else:
            low, high = np.percentile(values, [2.5, 97.5])
        intervals[name] = (round(float(low), 2), round(float(high), 2))
    return intervals


def _resample(people: list[Tally]) -> list[Tally]:
    """Whole people are drawn, since one person's answers are not independent."""
    times = np.random.default_rng(0).multinomial(len(people), [1 / len(people)] * len(people), _RESAMPLES)
    return [Tally(*row) for row in (times @ np.array(people)).tolist()]
