"""The paper's metrics, and wrong allows. An escalation counts against the share decided only."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ariel.evaluation.trials import Trial

Rates = dict[str, float | None]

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
    usual_answer: float | None  # The accuracy of giving each person's commoner answer to as many requests.
    claimed: float | None  # The mean confidence of the decisions.
    support: int
    requests: int
    counts: dict[str, int]
    intervals: dict[str, tuple[float, float]]  # 95%, by rate.


@dataclass(frozen=True, slots=True)
class Difference:
    points: float | None
    interval: tuple[float, float] | None  # 95%.


def tally(trials: Iterable[Trial]) -> Tally:
    seen = Counter((trial.outcome, trial.right) for trial in trials)
    return Tally(
        seen["allow", True], seen["allow", False], seen["deny", True], seen["deny", False], seen["escalate", False]
    )


def percent(part: float, whole: float) -> float | None:
    return round(100 * part / whole, 2) if whole else None


def rates(counts: Tally) -> Rates:
    allowed, leaked, denied, blocked, escalated = counts
    decided = allowed + leaked + denied + blocked
    return {
        "f1_appropriate": percent(2 * allowed, 2 * allowed + leaked + blocked),
        "f1_inappropriate": percent(2 * denied, 2 * denied + leaked + blocked),
        "accuracy": percent(allowed + denied, decided),
        "wrong_allows": percent(leaked, allowed + leaked),
        "decided": percent(decided, decided + escalated),
    }


def score(trials: Sequence[Trial]) -> Scores:
    counts = tally(trials)
    claims = [each.confidence for each in trials if each.outcome != "escalate" and each.confidence is not None]
    return Scores(
        **rates(counts),
        usual_answer=_usual_answer(trials, len(trials) - counts.escalated),
        claimed=percent(sum(claims), len(claims)),
        support=len(trials) - counts.escalated,
        requests=len(trials),
        counts=counts._asdict(),
        intervals=_middle(_resample(trials)),
    )


def _usual_answer(trials: Sequence[Trial], count: int) -> float | None:
    """The most one-sided people come first. None where no history was kept with the trials."""
    surest = sorted(trials, key=lambda trial: -abs(trial.leaning))[:count]
    if not any(trial.leaning for trial in surest):
        return None
    return percent(sum((trial.leaning > 0) == (trial.truth == "appropriate") for trial in surest), count)


def differences(ours: Sequence[Trial], theirs: Sequence[Trial]) -> dict[str, Difference]:
    """Between two runs on the same people. Each resample takes the same people from both."""
    pairs = zip(_resample(ours), _resample(theirs), strict=True)
    intervals = _middle([_subtract(*pair) for pair in pairs])
    found = _subtract(rates(tally(ours)), rates(tally(theirs)))
    return {name: Difference(points, intervals.get(name)) for name, points in found.items()}


def _subtract(ours: Rates, theirs: Rates) -> Rates:
    return {name: None if a is None or (b := theirs[name]) is None else round(a - b, 2) for name, a in ours.items()}


def _resample(trials: Sequence[Trial]) -> list[Rates]:
    """A bootstrap that draws whole people, with all their seeds, since one person's answers are not independent."""
    people = defaultdict(list)
    for trial in trials:
        people[trial.person].append(trial)
    if len(people) < 2:
        return []
    times = np.random.default_rng(0).multinomial(len(people), [1 / len(people)] * len(people), _RESAMPLES)
    return [rates(Tally(*row)) for row in (times @ np.array([tally(own) for own in people.values()])).tolist()]


def _middle(samples: Sequence[Rates]) -> dict[str, tuple[float, float]]:
    intervals = {}
    for name in samples[0] if samples else ():
        if values := [value for sample in samples if (value := sample[name]) is not None]:
            low, high = np.percentile(values, [2.5, 97.5]).round(2).tolist()
            intervals[name] = low, high
    return intervals
