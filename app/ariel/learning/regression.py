"""Ridge logistic regression on a sparse design."""

from typing import Any

import numpy as np
import scipy  # It loads each part at its first use, which spares a second to every command that fits nothing.
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# Exact to the digits that are kept, except for a history so long that the last of them would take too long.
_PRECISION: Any = {"ftol": 1e-14, "gtol": 1e-7, "maxiter": 60}


class Columns:
    """Each subject has columns of its own, so that one regression is a separate fit for each."""

    def __init__(self) -> None:
        self.at: dict[tuple[str, ...], int] = {}
        self.variances: list[float] = []

    def get(self, variance: float, *name: str) -> int:
        if name not in self.at:
            self.at[name] = len(self.variances)
            self.variances.append(variance)
        return self.at[name]


def regress(
    design: "scipy.sparse.csr_array", priors: Vector, approved: Vector, counts: Vector, variances: Vector
) -> tuple[list[float], list[float]]:
    """Returns the weights, and the variance that each has left."""
    across = design.T.tocsr()
    squares = across.power(2)
    # Scaling the columns to like curvature cuts the steps that a long history takes.
    units = 1 / np.sqrt(squares @ counts / 4 + 1 / variances)

    def loss(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * units
        odds = priors + design @ weights
        misfit = (counts * (np.logaddexp(0, odds) - approved * odds)).sum() + (weights**2 / variances).sum() / 2
        return misfit, (across @ (counts * (scipy.special.expit(odds) - approved)) + weights / variances) * units

    found = scipy.optimize.minimize(loss, np.zeros(len(variances)), jac=True, method="L-BFGS-B", options=_PRECISION)
    weights = found.x * units
    chances = scipy.special.expit(priors + design @ weights)
    doubts = 1 / (squares @ (counts * chances * (1 - chances)) + 1 / variances)
    return weights.round(3).tolist(), doubts.round(3).tolist()
