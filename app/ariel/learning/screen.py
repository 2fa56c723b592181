"""Tells from a sentence's tokens alone that it discloses nothing, so that the language model need not read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ariel.learning.classifier import Example
from ariel.learning.disclosure_classifier import DisclosureClassifier
from ariel.learning.embeddings import Embedder, Vectors

_SIGNS = 64
_LEAST_ODDS = -1.8  # Any higher, and disclosures that the model would find are lost.


@dataclass(frozen=True, eq=False)
class Screen:
    """A classifier of tokens out of context, worked out in advance for every token."""

    table: NDArray[np.int8]  # For each token, its part in the mean, and then its signs.
    weights: Vectors  # Of those, and then the bias.

    def passes(self, token_ids: Sequence[int]) -> bool:
        rows = self.table[list(token_ids)]
        features = [rows[:, 0].mean(), *np.maximum(rows[:, 1:].max(axis=0), 0), 1]
        return bool(self.weights @ features > _LEAST_ODDS)

    @classmethod
    def fit(cls, examples: Sequence[Example], embedder: Embedder) -> Self:
        alone = embedder.every_token_alone()
        vectors = [alone[embedder.token_ids(example.text)] for example in examples]
        fitted = DisclosureClassifier.fit(examples, vectors, _SIGNS)
        of_mean, rest = np.split(fitted.weights[:, 0], [alone.shape[1]])
        table = alone @ np.column_stack([of_mean, fitted.signs])
        steps = np.abs(table).max(axis=0) / 127
        table[:, 1:] = np.maximum(table[:, 1:], 0)
        return cls((table / steps).round().astype(np.int8), np.append(1, rest) * np.append(steps, 1))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["table"], saved["weights"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, table=self.table, weights=self.weights)
