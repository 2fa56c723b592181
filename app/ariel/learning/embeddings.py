"""Sentence embeddings from all-MiniLM-L6-v2, run on this machine."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Span = tuple[int, int]  # Of characters, as in a slice.

_MODEL = "Xenova/all-MiniLM-L6-v2"


class Embedder:
    def __init__(self, folder: Path) -> None:
        """Downloads the model into the folder, unless it is there."""
        # Imported here because they take a second, which only a process that decides should pay.
        from fastembed import TextEmbedding

        _register()
        self._folder = folder
        self._model = TextEmbedding(_MODEL, str(folder), threads=1)
        # One at a time: the model is quantised by batch, so a term's neighbours in one would change its vector.
        self.one = lru_cache(10_000)(lambda term: _mean_direction(self._tokens(term)[0]))
        # Large, and kept only so that a term and its spans share one run of the model.
        self._tokens = lru_cache(32)(self._run)

    def spans(self, term: str, spans: Sequence[Span]) -> Vectors:
        """A vector for each stretch of the term, as it reads in its context."""
        tokens, starts = self._tokens(term)
        return np.array([_mean_direction(tokens[(start <= starts) & (starts < end)]) for start, end in spans])

    def _run(self, term: str) -> tuple[Vectors, NDArray[np.int_]]:
        """Each token's vector, and where it starts in the term. The model's own marks start at -1."""
        model: Any = self._model.model
        (encoded,) = model.tokenize([term])
        starts = np.where(encoded.special_tokens_mask, -1, [start for start, _ in encoded.offsets])
        return model.onnx_embed([term]).model_output[0], starts

    def length(self, term: str) -> int:
        """In tokens."""
        model: Any = self._model.model
        return len(model.tokenize([term])[0].ids)

    def lasting(self, terms: Sequence[str]) -> Vectors:
        """The same as `many`, kept in the model's folder: the lexicon's terms would take seconds at every start."""
        path = self._folder / f"vectors-{hashlib.sha256(repr((_MODEL, terms)).encode()).hexdigest()[:16]}.npy"
        with suppress(OSError, ValueError, EOFError):
            kept: Vectors = np.load(path)
            return kept
        vectors = self.many(terms)
        with suppress(OSError):  # The folder may be read-only.
            np.save(unfinished := path.with_suffix(f".{os.getpid()}.npy"), vectors)
            unfinished.replace(path)
        return vectors

    def many(self, terms: Sequence[str]) -> Vectors:
        return np.array(list(self._model.embed(terms, batch_size=32)), dtype=np.float32).reshape(-1, 384)


def _mean_direction(tokens: Vectors) -> Vectors:
    total: Vectors = tokens.sum(axis=0)
    return total / np.float32(np.linalg.norm(total) or 1)


@cache
def _register() -> None:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(
        _MODEL, PoolingType.MEAN, True, ModelSource(hf=_MODEL), 384, model_file="onnx/model_quantized.onnx"
    )
