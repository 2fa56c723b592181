"""Fits one user's ladders: log-odds of approval = the user's bias + one score for each term of the flow."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from ariel.engine.flow import PARAMETERS, Judgment, Parameter
from ariel.engine.history import standing
from ariel.engine.ontology import Ladder, Ontology, Rung

_PENALTY = 0.5
_STEP = 0.75  # The width of a level, in log-odds.


def fit(judgments: Iterable[Judgment]) -> Ontology:
    history = standing(judgments)
    typed: dict[tuple[Parameter, str], str] = {}
    for key, judgment in history.items():
        for parameter, term in zip(PARAMETERS, key, strict=False):
            typed.setdefault((parameter, term), getattr(judgment.flow, parameter))
    column = {term: index for index, term in enumerate(typed, start=1)}
    rows = np.array([[0, *(column[t] for t in zip(PARAMETERS, key, strict=False))] for key in history], dtype=np.intp)
    approved = np.array([judgment.verdict == "appropriate" for judgment in history.values()], dtype=float)
    bias, *scores = _regress(rows.reshape(-1, 5), approved, len(column) + 1).round(4).tolist()

    ladders = {}
    for parameter in PARAMETERS:
        own = {term: score for (on, term), score in zip(typed, scores, strict=True) if on == parameter}
        steps = sorted({round(score / _STEP) for score in own.values()}, reverse=True)
        ladders[parameter] = Ladder(
            {t: Rung(typed[parameter, t], steps.index(round(score / _STEP)) + 1, score) for t, score in own.items()},
            {level: _describe(step) for level, step in enumerate(steps, start=1)},
        )
    return Ontology(bias, ladders)


def _regress(rows: NDArray[np.intp], approved: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = weights[rows].sum(axis=1)
        misfit = np.logaddexp(0, odds).sum() - (approved * odds).sum() + _PENALTY / 2 * (weights**2).sum()
        slope = np.bincount(rows.ravel(), np.repeat(expit(odds) - approved, 5), size) + _PENALTY * weights
        return misfit, slope

    return minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B").x


def _describe(step: int) -> str:
    if step == 0:
        return "You approve these about as often as anything else."
    return f"You approve these {'far ' if abs(step) > 1 else ''}{'more' if step > 0 else 'less'} often than usual."
