"""Tells from a sentence's tokens alone that it discloses nothing, so that the language model need not read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ariel.learning.classifier import Example
from ariel.learning.disclosure_classifier import CATEGORIES, DisclosureClassifier
from ariel.learning.embeddings import Embedder, Vectors

_SIGNS = 96
_LEAST_ODDS = -2.0  # Any higher, and disclosures that the model would find are lost.


@dataclass(frozen=True, eq=False)
class Screen:
    """A classifier of tokens out of context, worked out in advance for every token.

    It goes by the categories alone. Tokens show what a sentence is about far better than whether it confides anything.
    """

    table: NDArray[np.int8]  # For each token, its part in each category's mean, and then its signs.
    weights: Vectors  # From those, and then the bias, to each category.

    def passes(self, token_ids: Sequence[int]) -> bool:
        rows = self.table.take(token_ids, axis=0)
        means, signs = rows[:, : len(CATEGORIES)].sum(axis=0) / len(rows), rows[:, len(CATEGORIES) :].max(axis=0)
        features = np.concatenate([means, signs, [1]])
        return bool(np.logaddexp.reduce(features @ self.weights) > _LEAST_ODDS)

    @classmethod
    def fit(cls, examples: Sequence[Example], embedder: Embedder) -> Self:
        alone = embedder.every_token_alone()
        vectors = [alone[embedder.token_ids(example.text)] for example in examples]
        fitted = DisclosureClassifier.fit(examples, vectors, _SIGNS)
        of_mean, rest = np.split(fitted.weights[:, 1:-1], [alone.shape[1]])
        table = np.column_stack([alone @ of_mean, np.maximum(alone @ fitted.signs, 0)])
        steps = np.maximum(np.abs(table).max(axis=0), 1e-6) / 127
        weights = np.vstack([np.eye(len(CATEGORIES)), rest]) * np.append(steps, 1)[:, None]
        return cls((table / steps).round().astype(np.int8), weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["table"], saved["weights"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, table=self.table, weights=self.weights)
