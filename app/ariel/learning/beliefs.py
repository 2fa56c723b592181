"""Fits what a user's judgments say of the next one. It serves the norms, an LLM's ladders and a community alike."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
import scipy

from ariel.ladders.belief import BIAS_VARIANCE, Belief, Feature, shared_features, term_features
from ariel.ladders.facets import Facets
from ariel.learning.regression import Vector, log_evidence, regress
from ariel.terms.flow import PARAMETERS, Parameter

_OLDER, _OLDER_WEIGHT = Feature("older", BIAS_VARIANCE), 0.25
# Kinds of person, as a spread for each ladder. They mind the terms hardly at all, a little, as usual or a lot, and they
# mind all four alike or one above the rest.
_EMPHASES = np.vstack([np.ones(len(PARAMETERS)), np.where(np.eye(len(PARAMETERS)), 3, 0.25)])
_SPREADS = np.vstack([overall * _EMPHASES for overall in (0.02, 0.3, 1, 3)])
_WEIGHED = 100  # So many of the latest judgments tell the kinds apart, and the cost grows with their cube.


class Seen(NamedTuple):
    flow: Facets
    approved: bool
    position: int
    older: bool  # From before a change of mind, so it counts less and has a bias of its own.


class _Problem(NamedTuple):
    design: "scipy.sparse.csr_array"
    priors: Vector
    approved: Vector
    counts: Vector
    columns: list[tuple[str, Feature]]  # Each subject has its own, so that one regression is a separate fit for each.


def fit_beliefs(history: Sequence[Seen]) -> dict[str, Belief]:
    """By data subject."""
    by_subject: dict[str, list[Seen]] = defaultdict(list)
    for seen in sorted(history, key=lambda seen: seen.position):
        by_subject[seen.flow.subject].append(seen)
    beliefs = {subject: Belief({}, _spreads(own[-_WEIGHED:])) for subject, own in by_subject.items()}
    if history:
        design, priors, approved, counts, columns = _problem(history)
        variances = np.array([beliefs[subject].prior_variance(feature) for subject, feature in columns])
        weights, doubts = regress(design, priors, approved, counts, variances)
        for (subject, feature), weight, doubt in zip(columns, weights, doubts, strict=True):
            beliefs[subject].weights[feature.name] = weight, doubt
    return beliefs


def _spreads(history: Sequence[Seen]) -> dict[Parameter, float]:
    """The average over the kinds of person, each counting by how well it explains the history."""
    design, priors, approved, counts, columns = _problem(history)
    values, features = design.toarray(), [feature for _, feature in columns]
    # How the judgments' log-odds covary through each ladder's features, and through the rest.
    *by_ladder, rest = (
        values * [each.variance * (each.ladder == ladder) for each in features] @ values.T
        for ladder in (*PARAMETERS, None)
    )
    evidence = log_evidence(np.tensordot(_SPREADS, by_ladder, 1) + rest, priors, approved, counts)
    average = (scipy.special.softmax(evidence) @ np.sqrt(_SPREADS)) ** 2
    return dict(zip(PARAMETERS, average.round(3).tolist(), strict=True))


def _problem(history: Sequence[Seen]) -> _Problem:
    places: dict[tuple[str, str], int] = {}
    columns: list[tuple[str, Feature]] = []

    def placed(subject: str, features: list[Feature]) -> tuple[list[int], list[float]]:
        for feature in features:
            if places.setdefault((subject, feature.name), len(columns)) == len(columns):
                columns.append((subject, feature))
        return [places[subject, each.name] for each in features], [each.value for each in features]

    # Judgments repeat their terms, so each is placed once.
    of_term = cache(lambda subject, parameter, term: placed(subject, term_features(parameter, term)))
    of_task = cache(lambda subject, task, need, older: placed(subject, shared_features(task, need) + [_OLDER] * older))
    cells: list[int] = []
    values: list[float] = []
    ends = [0]
    for flow, _, _, older in history:
        terms = map(of_term, repeat(flow.subject), PARAMETERS, flow.terms)
        for own_cells, own_values in (of_task(flow.subject, flow.task, flow.need, older), *terms):
            cells += own_cells
            values += own_values
        ends.append(len(cells))
    return _Problem(
        scipy.sparse.csr_array((values, cells, ends), shape=(len(history), len(columns))),
        np.array([each.flow.trusted_prior for each in history]),
        np.array([each.approved for each in history], dtype=float),
        np.array([_OLDER_WEIGHT if each.older else 1.0 for each in history]),
        columns,
    )
