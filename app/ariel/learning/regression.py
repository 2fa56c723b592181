"""Logistic regression with a normal prior on its weights."""

from typing import Any

import numpy as np
import scipy  # It loads each part at its first use, which spares a second to every command that fits nothing.
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# Exact to the digits that are kept, except for a history so long that the last of them would take too long.
_PRECISION: Any = {"ftol": 1e-14, "gtol": 1e-7, "maxiter": 60}
_NEWTON_STEPS = 5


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


def log_evidence(covariances: Vector, priors: Vector, approved: Vector, counts: Vector) -> Vector:
    """How well each covariance of the log-odds explains the answers, by Laplace's approximation.

    This is algorithm 3.1 of Rasmussen and Williams, "Gaussian Processes for Machine Learning", for all at once.
    """

    def times_covariance(vectors: Vector) -> Vector:
        return (covariances @ vectors[..., None])[..., 0]

    odds = np.zeros(covariances.shape[:2])  # From even odds, since Newton's steps run away from an extreme prior.
    for _ in range(_NEWTON_STEPS):
        chances = scipy.special.expit(odds)
        roots = np.sqrt(counts * chances * (1 - chances))
        curvature = np.eye(len(priors)) + roots[:, :, None] * covariances * roots[:, None, :]
        aim = roots**2 * (odds - priors) + counts * (approved - chances)
        pulls = aim - roots * np.linalg.solve(curvature, (roots * times_covariance(aim))[..., None])[..., 0]
        odds = priors + times_covariance(pulls)
    fit = (counts * (approved * odds - np.logaddexp(0, odds)) - pulls * (odds - priors) / 2).sum(axis=1)
    evidence: Vector = fit - np.linalg.slogdet(curvature)[1] / 2
    return evidence
