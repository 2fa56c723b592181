"""What a community adds. Each person is decided with a file that was learnt from other people only."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ariel.community.learn import learn
from ariel.community.pool import Contribution
from ariel.engine.profile import Policy
from ariel.errors import Invalid
from ariel.evaluation.cases import Case, Person, Sample
from ariel.evaluation.confidence import LOWEST_DEMAND, Point, curve
from ariel.evaluation.scores import Scores, score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Track, Trial, run_trials
from ariel.ladders.community import Community
from ariel.terms.flow import FlowKey
from ariel.terms.norms import Norms

FOLDS = 10
_SIZES = (10, 30, 100, 300, 1000, 3000)
_TASK_GROUPS = 2


@dataclass(frozen=True, slots=True)
class CommunityStudy:
    mode: str
    folds: int
    without: Scores
    with_community: Scores
    curve: list[Point]
    tasks_withheld: Scores
    unlike_without: Scores  # This and the next are of the tenth of people who are least like the rest.
    unlike_with: Scores
    contributors: dict[int, Scores]  # On one draw for each person.


def community_study(
    sample: Sample, cases: Sequence[Case], engine: Engine, policy: Policy, without: Sequence[Trial], track: Track
) -> CommunityStudy:
    """`without` holds the trials of these cases under this policy."""
    if len(sample.people) < FOLDS:
        raise Invalid("--study community", f"needs at least {FOLDS} people")
    people = random.Random("community").sample(sample.people, len(sample.people))
    sizes = [size for size in _SIZES if size < len(people) * (FOLDS - 1) // FOLDS]
    trials: dict[str | int, list[Trial]] = defaultdict(list)

    def run(arms: dict[str | int, Policy], some: Iterable[Case], community: Community) -> None:
        policies = {str(name): replace(each, community=community) for name, each in arms.items()}
        found = run_trials(some, replace(engine, community=community).under(policies))
        for name in arms:
            trials[name] += found.get(str(name), [])

    for fold in track(range(FOLDS), description="Community"):
        tested = {person.id for person in people[fold::FOLDS]}
        others = [person for person in people if person.id not in tested]
        own = [case for case in cases if case.person in tested]
        run({"with": policy, "eager": replace(policy, demand=LOWEST_DEMAND)}, own, _learnt(others, engine))
        for size in sizes:
            some = random.Random(fold).sample(others, size)
            run({size: policy}, (case for case in own if case.seed == 0), _learnt(some, engine))
        for tasks in _task_groups(own, engine.norms):
            run({"withheld": policy}, _only(tasks, own, engine.norms), _learnt(others, engine, tasks))

    unlike = _least_like_the_rest(people, {case.person for case in cases}, engine.norms)
    return CommunityStudy(
        mode=policy.mode,
        folds=FOLDS,
        without=score(without),
        with_community=score(trials["with"]),
        curve=curve(trials["eager"]),
        tasks_withheld=score(trials["withheld"]),
        unlike_without=score([trial for trial in without if trial.person in unlike]),
        unlike_with=score([trial for trial in trials["with"] if trial.person in unlike]),
        contributors={size: score(trials[size]) for size in sizes},
    )


def _learnt(people: Iterable[Person], engine: Engine, withheld: Collection[str] = ()) -> Community:
    contributions = (
        Contribution(person.id, each.flow, each.verdict)
        for person in people
        for each in person.judgments
        if engine.norms.purposes.name(each.flow.transmission_principle) not in withheld
    )
    return learn(contributions, engine.norms, engine.resemblance).file.community()


def _task_groups(cases: Iterable[Case], norms: Norms) -> list[set[str]]:
    """The tested purposes, withheld half at a time so that the community has the others to learn from."""
    tasks = sorted({norms.purposes.name(each.flow.transmission_principle) for case in cases for each in case.incoming})
    return [set(tasks[start::_TASK_GROUPS]) for start in range(min(_TASK_GROUPS, len(tasks)))]


def _only(tasks: set[str], cases: Iterable[Case], norms: Norms) -> Iterable[Case]:
    for case in cases:
        if incoming := [
            each for each in case.incoming if norms.purposes.name(each.flow.transmission_principle) in tasks
        ]:
            yield replace(case, incoming=incoming)


def _least_like_the_rest(people: Sequence[Person], tested: set[str], norms: Norms) -> set[str]:
    """Those whose answers are farthest, on average, from the share of other people who approved the same flow."""
    answers: dict[FlowKey, dict[str, bool]] = defaultdict(dict)
    for person in people:
        for each in person.judgments:
            answers[norms.key(each.flow)][person.id] = each.verdict == "appropriate"
    gaps = defaultdict(list)
    for said in answers.values():
        approving = sum(said.values())
        for name, approved in said.items() if len(said) > 1 else ():
            gaps[name].append(abs(approved - (approving - approved) / (len(said) - 1)))
    ranked = sorted(tested, key=lambda name: (-fmean(gaps[name] or [0]), name))
    return set(ranked[: max(1, len(ranked) // 10)])
