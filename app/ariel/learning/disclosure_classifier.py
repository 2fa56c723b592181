"""Tells what a sentence discloses, and about whom, from a language model's vectors for its tokens.

A sentence's mean vector shows its topic. Whether it is about a person, and which, hangs on single words, so a small
layer also looks at each token and keeps its strongest signs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import scipy

from ariel.learning.classifier import FOLDER, Example, digest_of
from ariel.learning.embeddings import Vectors

ENGLISH, LANGUAGES, SCREEN = (FOLDER / "disclosures" / f"{name}.npz" for name in ("english", "languages", "screen"))
CATEGORIES = ("health", "money", "legal", "work", "intimate", "beliefs", "location")
_SIGNS, _EPOCHS, _BATCH = 192, 12, 64
_RATE, _DECAY, _DROPPED = 4e-3, 0.5, 0.35


@dataclass(frozen=True, eq=False)
class DisclosureClassifier:
    signs: Vectors  # From a token to its signs.
    weights: Vectors  # From a sentence's features to whether it discloses, each category, and whether of the user.
    digest: str  # Of the examples.

    def odds(self, tokens: Vectors) -> Vectors:
        """That it discloses anything, that it does so in each category, and that it is about the user."""
        found: Vectors = _features(tokens[None], (tokens @ self.signs)[None], len(tokens))[0] @ self.weights
        # A sentence that only sounds confiding has no category, so both must agree.
        found[0] = (found[0] + np.logaddexp.reduce(found[1:-1])) / 2
        return found

    @classmethod
    def fit(cls, examples: Sequence[Example], vectors: Sequence[Vectors], sign_count: int = _SIGNS) -> Self:
        """By Adam with dropout."""
        truth = np.array([[bool(e.labels), *(c in e.labels for c in (*CATEGORIES, "user"))] for e in examples], "f")
        counted = np.ones_like(truth)
        counted[:, -1] = [not {"user", "other"}.isdisjoint(each.labels) for each in examples]
        chance, width = np.random.default_rng(0), vectors[0].shape[1]
        signs = chance.normal(0, 0.05, (width, sign_count)).astype("f")
        weights = np.zeros((width + sign_count + 1, truth.shape[1]), "f")
        lengths = np.array([len(each) for each in vectors])
        steps = _EPOCHS * -(-len(examples) // _BATCH)
        optimisers = _Adam(signs, steps), _Adam(weights, steps)
        for _ in range(_EPOCHS):
            for rows in np.array_split(chance.permutation(len(examples)), steps // _EPOCHS):
                tokens = np.zeros((len(rows), lengths[rows].max(), width), "f")
                for place, row in enumerate(rows):
                    tokens[place, : lengths[row]] = vectors[row]
                tokens *= _kept(chance, (len(rows), 1, width))
                shown = (tokens.reshape(-1, width) @ signs).reshape(len(rows), -1, sign_count)
                kept = _kept(chance, (len(rows), len(weights)))
                kept[:, :width] = kept[:, -1] = 1
                features = _features(tokens, shown, lengths[rows, None].astype("f")) * kept
                errors = (scipy.special.expit(features @ weights) - truth[rows]) * counted[rows] / len(rows)
                at_signs = ((errors @ weights.T) * kept * (features > 0))[:, width:-1]
                at_tokens = (shown == shown.max(axis=1, keepdims=True)) * at_signs[:, None]
                optimisers[0].step(tokens.reshape(-1, width).T @ at_tokens.reshape(-1, sign_count))
                optimisers[1].step(features.T @ errors)
        return cls(signs, weights, digest_of(examples))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["signs"].astype("f"), saved["weights"], saved["digest"].item())

    def save(self, path: Path) -> None:
        np.savez(path, signs=self.signs.astype("f2"), weights=self.weights, digest=self.digest)


def _features(tokens: Vectors, shown: Vectors, lengths: Vectors | int) -> Vectors:
    strongest = np.maximum(shown.max(axis=1), 0)
    return np.column_stack([tokens.sum(axis=1) / lengths, strongest, np.ones(len(tokens), "f")])


def _kept(chance: np.random.Generator, shape: tuple[int, ...]) -> Vectors:
    return ((chance.random(shape) >= _DROPPED) / (1 - _DROPPED)).astype("f")


class _Adam:
    """Changes the values in place, at a rate that falls to nothing."""

    def __init__(self, values: Vectors, steps: int) -> None:
        self._values, self._steps, self._done = values, steps, 0
        self._mean, self._square = np.zeros_like(values), np.zeros_like(values)

    def step(self, gradient: Vectors) -> None:
        self._done += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._done)) + 1e-8
        self._values -= _RATE * (1 - self._done / self._steps) * (self._mean / spread + _DECAY * self._values)
