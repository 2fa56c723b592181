"""A small linear classifier over sentence embeddings, and the examples that it learns from.

Each folder in classifiers/ is one classifier: its examples in *.txt, and the weights fitted to them. In a file of
examples, a line such as "[booking, tracking]" gives the labels of the lines below it, and "[]" gives them none.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import scipy

from ariel.learning.embeddings import Vectors

FOLDER = Path(__file__).parent / "classifiers"
_WEIGHTS = "weights.npz"
_PENALTY = 0.05  # On the squared weights, against a loss summed over the examples.


class Example(NamedTuple):
    text: str
    labels: tuple[str, ...]


def examples_of(name: str) -> list[Example]:
    return [example for path in sorted((FOLDER / name).glob("*.txt")) for example in read_examples(path)]


def read_examples(path: Path) -> list[Example]:
    examples, labels = [], None
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        if line.startswith("[") and line.endswith("]"):
            labels = tuple(label.strip() for label in line[1:-1].split(",") if label.strip())
        elif line and not line.startswith("#"):
            if labels is None:
                raise ValueError(f"{path} has an example before its first line of [labels]")
            examples.append(Example(line, labels))
    return examples


def digest_of(examples: Sequence[Example]) -> str:
    return hashlib.sha256(json.dumps(examples).encode()).hexdigest()


@dataclass(frozen=True, eq=False)
class Classifier:
    """One logistic regression for each label, so a text may have several labels or none."""

    labels: tuple[str, ...]
    weights: Vectors  # A column for each label.
    biases: Vectors
    digest: str  # Of the examples.

    def chances(self, vectors: Vectors) -> dict[str, float]:
        """Each label's chance for one vector, or its highest chance among several."""
        highest = scipy.special.expit((np.atleast_2d(vectors) @ self.weights + self.biases).max(axis=0))
        return dict(zip(self.labels, highest.tolist(), strict=True))

    @classmethod
    def fit(cls, examples: Sequence[Example], vectors: Vectors, penalty: float = _PENALTY) -> Self:
        labels = tuple(sorted({label for example in examples for label in example.labels}))
        truth = np.array([[label in example.labels for label in labels] for example in examples], dtype=float)
        inputs = np.column_stack([vectors, np.ones(len(vectors))])
        penalties = np.append(np.full(vectors.shape[1], penalty), 0)[:, None]

        def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights = flat.reshape(-1, len(labels))
            scores = inputs @ weights
            value = (np.logaddexp(0, scores) - truth * scores).sum() + (penalties * weights**2).sum() / 2
            return value, (inputs.T @ (scipy.special.expit(scores) - truth) + penalties * weights).ravel()

        best = scipy.optimize.minimize(
            loss, np.zeros(inputs.shape[1] * len(labels)), jac=True, method="L-BFGS-B", tol=1e-7
        )
        fitted = best.x.reshape(-1, len(labels)).astype(np.float32)
        return cls(labels, fitted[:-1], fitted[-1], digest_of(examples))

    @classmethod
    def load(cls, name: str) -> Self:
        with np.load(FOLDER / name / _WEIGHTS) as saved:
            return cls(tuple(saved["labels"].tolist()), saved["weights"], saved["biases"], saved["digest"].item())

    def save(self, name: str) -> None:
        np.savez(
            FOLDER / name / _WEIGHTS, labels=self.labels, weights=self.weights, biases=self.biases, digest=self.digest
        )
