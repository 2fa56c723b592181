"""Ten chosen questions against ten random ones. Both come from a case's history, so every answer is real."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ariel.engine.profile import Policy, Profile
from ariel.evaluation.cases import Case
from ariel.evaluation.scores import Difference, Scores, differences, score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import run_trials
from ariel.ladders.timeline import standing
from ariel.learning.fit import fit
from ariel.learning.questions import QUESTIONS, rank
from ariel.terms.flow import Judgment
from ariel.terms.norms import Norms


@dataclass(frozen=True, slots=True)
class ColdStart:
    chosen: Scores
    random: Scores
    difference: dict[str, Difference]  # Chosen less random, by rate.


def cold_start(cases: Iterable[Case], engine: Engine, policies: Mapping[str, Policy]) -> dict[str, ColdStart]:
    """By mode. The questions are the same for every mode, since a new user has not picked one yet."""
    chosen, drawn = [], []
    for case in cases:
        pool = list(standing(case.history, engine.norms).values())
        # The shuffle also breaks the chooser's ties.
        random.Random(f"cold{case.seed}{case.person}").shuffle(pool)
        chosen.append(replace(case, history=interview(pool, engine.norms)))
        drawn.append(replace(case, history=[replace(each, position=at) for at, each in enumerate(pool[:QUESTIONS])]))
    ours, theirs = (run_trials(arm, engine.under(policies)) for arm in (chosen, drawn))
    return {m: ColdStart(score(ours[m]), score(theirs[m]), differences(ours[m], theirs[m])) for m in policies}


def interview(pool: list[Judgment], norms: Norms) -> list[Judgment]:
    """The chooser sees an answer only after it has asked for it. The pool's flows must be distinct."""
    answers = {judgment.flow: judgment for judgment in pool}
    history: list[Judgment] = []
    for position in range(min(QUESTIONS, len(pool))):
        flow = next(rank(answers, Profile(history, fit(history, norms), Policy(), norms)))
        history.append(replace(answers[flow], position=position))
    return history
