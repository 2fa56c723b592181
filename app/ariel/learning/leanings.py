"""Fits how one user departs from the community, whose log-odds are the prior."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import scipy

from ariel.ladders.community import OWN_BIAS_VARIANCE, Community, Departure
from ariel.ladders.facets import Facets, Label
from ariel.ladders.ontology import Leaning
from ariel.learning.regression import Columns, Vector, regress

OLDER_WEIGHT = 0.25
_OLDER = {"older": Departure(OWN_BIAS_VARIANCE)}
_USUAL_SPREAD_WEIGHT = 3  # The usual variance counts as much as this many of the user's own terms.


class Seen(NamedTuple):
    flow: Facets
    approved: bool
    older: bool  # From before a change of mind, so it counts less and has a bias of its own.


def fit_leanings(history: Sequence[Seen], community: Community) -> dict[str, Leaning]:
    """By data subject."""
    if not history:
        return {}
    columns = Columns()
    groups: dict[tuple[str, Label], set[int]] = defaultdict(set)
    cells, values, ends = [], [], [0]
    for flow, _, older in history:
        for name, departure in (community.departures(flow) | (_OLDER if older else {})).items():
            cells.append(columns.get(departure.variance, flow.subject, name))
            values.append(1.0 if departure.value is None else departure.value)
            if departure.among:
                groups[flow.subject, departure.among].add(cells[-1])
        ends.append(len(cells))
    under = partial(
        regress,
        scipy.sparse.csr_array((values, cells, ends), shape=(len(history), len(columns.variances))),
        np.array([community.odds(each.flow) for each in history]),
        np.array([each.approved for each in history], dtype=float),
        np.array([OLDER_WEIGHT if each.older else 1.0 for each in history]),
    )
    usual = np.array(columns.variances)
    weights, doubts = under(_own_spread(usual, *under(usual), groups.values()))
    leanings: dict[str, Leaning] = {}
    for (subject, name), at in columns.at.items():
        leanings.setdefault(subject, {})[name] = weights[at], doubts[at]
    return leanings


def _own_spread(usual: Vector, weights: list[float], doubts: list[float], groups: Iterable[set[int]]) -> Vector:
    """One person cares only about the purpose, and another only about the recipient, as a first fit has shown.

    This is one step of MacKay's update of the variances, drawn towards the usual ones.
    """
    shown, settled = np.square(weights) / usual, 1 - np.array(doubts) / usual
    variances = usual.copy()
    for group in map(sorted, groups):
        variances[group] *= (_USUAL_SPREAD_WEIGHT + shown[group].sum()) / (_USUAL_SPREAD_WEIGHT + settled[group].sum())
    return variances
