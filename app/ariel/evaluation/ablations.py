"""What is lost with a shorter history, or without one part of the engine."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ariel.engine.profile import Policy
from ariel.evaluation.cases import Case
from ariel.evaluation.scores import Scores, score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Learner, Track, run_trials
from ariel.norms.load import no_norms
from ariel.settings import Settings

_SIZES = (4, 8, 20, 40, 60, 120, 250, 500)


def history_sizes(cases: Sequence[Case], learner: Learner, track: Track) -> dict[str, dict[int, Scores]]:
    """Scores by decider and by the most judgments kept. The incoming requests are the same at every size."""
    longest = max(len(case.history) for case in cases)
    found: dict[str, dict[int, Scores]] = {}
    for size in [*(size for size in _SIZES if size < longest), longest]:
        shortened = (_shorten(case, size) for case in track(cases, description=f"Histories of {size}"))
        for name, trials in run_trials(shortened, learner).items():
            found.setdefault(name, {})[size] = score(trials)
    return found


def _shorten(case: Case, size: int) -> Case:
    # One shuffle for all sizes, so that each history contains the shorter ones.
    shuffled = random.Random(f"history{case.seed}{case.person}").sample(case.history, len(case.history))
    return replace(case, history=shuffled[:size])


def without_parts(
    cases: Sequence[Case], engine: Engine, policy: Policy, settings: Settings, track: Track
) -> Mapping[str, Scores]:
    learners = {"norms": Engine.open(no_norms(), settings).under({"without the norms": policy})}
    if engine.resemblance:
        learners["embeddings"] = replace(engine, resemblance=None).under({"without the embeddings": policy})
    learners["guards"] = engine.under({"without the guards": replace(policy, guards=False)})
    return {
        name: score(trials)
        for part, learner in learners.items()
        for name, trials in run_trials(track(cases, description=f"Without the {part}"), learner).items()
    }
