"""A person's first requests: they start from nothing, and answer only what is escalated."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median_low

from ariel.evaluation.cases import Person, Sample
from ariel.evaluation.scores import percent, tally
from ariel.evaluation.trials import Learner, Track, Trial, try_one
from ariel.terms.flow import Judgment

_PERIODS = 8


@dataclass(frozen=True, slots=True)
class Period:
    """Everyone's requests from the `first` to the `last`. Rates are percentages of those requests."""

    first: int
    last: int
    requests: int
    questions: float | None
    wrong_allows: float | None
    wrong_denies: float | None


def live(person: str, requests: Iterable[Judgment], learner: Learner) -> Iterator[Trial]:
    """A wrong decision goes unnoticed, so it teaches nothing. The learner must give one decider."""
    history: list[Judgment] = []
    [decider] = learner(history).values()
    for request in requests:
        yield (trial := try_one(decider, person, request))
        if trial.outcome == "escalate":
            history = [*history, replace(request, position=len(history))]
            [decider] = learner(history).values()


def life_cycle(sample: Sample, name: str, learner: Learner, track: Track) -> list[Period]:
    """Stops at the median person's last request, so that the late periods are not a few people's."""
    length = median_low(len(person.judgments) for person in sample.people)
    people = track(sample.people, description=f"Life cycle, {name}")
    lives = [list(live(person.id, _arrivals(person, sample.split)[:length], learner)) for person in people]
    width = -(-length // _PERIODS)
    return [_period(lives, start, min(start + width, length)) for start in range(0, length, width)]


def _arrivals(person: Person, in_order: bool) -> list[Judgment]:
    if in_order:
        return person.judgments
    return random.Random(f"life{person.id}").sample(person.judgments, len(person.judgments))


def _period(lives: Sequence[Sequence[Trial]], start: int, end: int) -> Period:
    counts = tally(trial for life in lives for trial in life[start:end])
    shares = (percent(count, sum(counts)) for count in (counts.escalated, counts.wrong_allows, counts.wrong_denies))
    return Period(start + 1, end, sum(counts), *shares)
