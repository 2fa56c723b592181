"""Fits how one user departs from the community, whose log-odds are the prior."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ariel.engine import community as shared
from ariel.engine.community import Community
from ariel.engine.facets import Facets
from ariel.engine.ontology import Leaning
from ariel.learning.regression import Columns, regress

OLDER_WEIGHT = 0.25


class Seen(NamedTuple):
    flow: Facets
    approved: bool
    older: bool  # From before a change of mind, so it counts less and has a bias of its own.


def fit_leanings(history: Sequence[Seen], community: Community) -> dict[str, Leaning]:
    """By data subject."""
    if not history:
        return {}
    columns, priors = Columns(), [community.odds(each.flow) for each in history]
    cells, values, ends = [], [], [0]
    for (flow, _, older), usual in zip(history, priors, strict=True):
        variances = community.own_variances(flow) | ({shared.OLDER: shared.OWN_BIAS_VARIANCE} if older else {})
        cells += [columns.get(variance, flow.subject, name) for name, variance in variances.items()]
        cells.append(columns.get(shared.AGREEMENT_VARIANCE, flow.subject, shared.AGREEMENT))
        values += [*[1.0] * len(variances), usual]
        ends.append(len(cells))
    weights, doubts = regress(
        csr_array((values, cells, ends), shape=(len(history), len(columns.variances))),
        np.array(priors),
        np.array([each.approved for each in history], dtype=float),
        np.array([OLDER_WEIGHT if each.older else 1.0 for each in history]),
        np.array(columns.variances),
    )
    leanings: dict[str, Leaning] = {}
    for (subject, name), at in columns.at.items():
        leanings.setdefault(subject, {})[name] = weights[at], doubts[at]
    return leanings
