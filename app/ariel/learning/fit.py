"""Fits one user's ladders by ridge logistic regression.

A term's score is its norm's, plus what the user adds to its topic, plus what they add to the term itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.engine.mind_change import MindChange, as_of
from ariel.engine.norms import Norms
from ariel.engine.ontology import (
    PRIOR_VARIANCE,
    Attitude,
    Draft,
    Ladder,
    LlmFit,
    Ontology,
    Rung,
    advised,
    level_of,
    score_of,
)
from ariel.engine.timeline import before_tightening, last_approval, standing

Vector = NDArray[np.float64]

_BIAS_VARIANCE = 2.0
_TOPIC_VARIANCE = 1.0
_OLDER_WEIGHT = 0.25
# Exact to the digits that are kept, except for a history so long that the last of them would take too long.
_PRECISION: Any = {"ftol": 1e-14, "gtol": 1e-7, "maxiter": 60}


def fit(
    judgments: Sequence[Judgment], norms: Norms, draft: Draft | None = None, mind_change: MindChange | None = None
) -> Ontology:
    ontology = _fit(judgments, norms, draft, mind_change)
    if (earlier := before_tightening(judgments)) is None:
        return ontology
    return replace(ontology, baseline=_fit(earlier, norms, draft, as_of(mind_change, last_approval(judgments))))


def _fit(judgments: Sequence[Judgment], norms: Norms, draft: Draft | None, mind_change: MindChange | None) -> Ontology:
    history = standing(judgments, norms)
    descriptions = {parameter: dict(norms.of[parameter].descriptions) for parameter in PARAMETERS}
    approvals = sum(judgment.verdict == "appropriate" for judgment in history.values())
    position = max((judgment.position for judgment in history.values()), default=-1)
    attitudes = _attitudes(history, norms, mind_change, lambda parameter, term, score: score)
    return Ontology(
        attitudes, descriptions, approvals, position, _llm_fit(history, norms, mind_change, draft) if draft else None
    )


def _llm_fit(history: dict[FlowKey, Judgment], norms: Norms, mind_change: MindChange | None, draft: Draft) -> LlmFit:
    leniency = {}
    for parameter, levels in draft.levels.items():
        gaps = [score_of(level) - score_of(norms.of[parameter].read(term).level) for term, level in levels.items()]
        leniency[parameter] = round(max(0, fmean(gaps or [0])), 3)

    def advise(parameter: Parameter, term: str, score: float) -> float:
        level = draft.levels[parameter].get(term)
        return advised(score, level, leniency[parameter]) if level else score

    return LlmFit(draft, leniency, _attitudes(history, norms, mind_change, advise))


def _attitudes(
    history: dict[FlowKey, Judgment],
    norms: Norms,
    mind_change: MindChange | None,
    advise: Callable[[Parameter, str, float], float],
) -> dict[str, Attitude]:
    # Each subject has columns of its own, so that one regression is a separate fit for each.
    columns: dict[tuple[str, ...], int] = {}
    variances: list[float] = []

    def column(variance: float, *name: str) -> int:
        if name not in columns:
            columns[name] = len(variances)
            variances.append(variance)
        return columns[name]

    terms: dict[tuple[str, Parameter, str], tuple[str, float, str | None, list[int]]] = {}
    cells, ends, priors, counts = [], [0], [], []
    for key, judgment in history.items():
        subject, prior = key.data_subject, 0.0
        cells.append(column(_BIAS_VARIANCE, subject))
        # Judgments from before a change of mind count less, and have a bias of their own.
        older = mind_change is not None and judgment.position <= mind_change.after
        cells += [column(_BIAS_VARIANCE, subject, "older")] if older else []
        counts.append(_OLDER_WEIGHT if older else 1.0)
        for parameter, term in key.terms().items():
            if (subject, parameter, term) not in terms:
                reading = norms.of[parameter].read(term)
                used = [column(PRIOR_VARIANCE, subject, parameter, term)]
                if reading.topic:
                    used.append(column(_TOPIC_VARIANCE, subject, parameter, "topic", reading.topic))
                typed, score = getattr(judgment.flow, parameter), advise(parameter, term, score_of(reading.level))
                terms[subject, parameter, term] = typed, score, reading.topic, used
            _, score, _, used = terms[subject, parameter, term]
            prior += score
            cells += used
        ends.append(len(cells))
        priors.append(prior)

    approved = np.array([judgment.verdict == "appropriate" for judgment in history.values()], dtype=float)
    design = csr_array((np.ones(len(cells)), cells, ends), shape=(len(history), len(variances)))
    weights, doubts = (
        _regress(design, np.array(priors), approved, np.array(counts), np.array(variances)) if history else ([], [])
    )

    attitudes: dict[str, Attitude] = {}
    for (subject, parameter, term), (typed, prior, topic, used) in terms.items():
        if subject not in attitudes:
            at = columns[subject,]
            attitudes[subject] = Attitude(weights[at], doubts[at], {each: Ladder({}) for each in PARAMETERS})
        ladder, score = attitudes[subject].ladders[parameter], round(prior + sum(weights[at] for at in used), 3)
        ladder.rungs[term] = Rung(typed, level_of(score), score, doubts[used[0]])
        if topic:
            ladder.topics[topic] = weights[used[1]]
    return attitudes


def _regress(
    design: csr_array, priors: Vector, approved: Vector, counts: Vector, variances: Vector
) -> tuple[list[float], list[float]]:
    """Returns the weights, and the variance that each has left."""
    across = design.T.tocsr()
    # Scaling the columns to like curvature cuts the steps that a long history takes.
    units = 1 / np.sqrt(across @ counts / 4 + 1 / variances)

    def loss(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * units
        odds = priors + design @ weights
        misfit = (counts * (np.logaddexp(0, odds) - approved * odds)).sum() + (weights**2 / variances).sum() / 2
        return misfit, (across @ (counts * (expit(odds) - approved)) + weights / variances) * units

    found = minimize(loss, np.zeros(len(variances)), jac=True, method="L-BFGS-B", options=_PRECISION)
    weights = found.x * units
    chances = expit(priors + design @ weights)
    doubts = 1 / (across @ (counts * chances * (1 - chances)) + 1 / variances)
    return weights.round(3).tolist(), doubts.round(3).tolist()
