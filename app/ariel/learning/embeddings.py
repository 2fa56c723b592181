"""Sentence embeddings from all-MiniLM-L6-v2, run on this machine."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

_MODEL = "Xenova/all-MiniLM-L6-v2"


class Embedder:
    def __init__(self, folder: Path) -> None:
        """Downloads the model into the folder, unless it is there."""
        # Imported here because they take a second, which only a process that decides should pay.
        from fastembed import TextEmbedding

        _register()
        self._model = TextEmbedding(_MODEL, str(folder), threads=1)
        # One at a time: the model is quantised by batch, so a term's neighbours in one would change its vector.
        self.one = lru_cache(10_000)(lambda term: self.many([term])[0])

    def many(self, terms: Sequence[str]) -> Vectors:
        return np.array(list(self._model.embed(terms, batch_size=32)), dtype=np.float32).reshape(-1, 384)


@cache
def _register() -> None:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    TextEmbedding.add_custom_model(
        _MODEL, PoolingType.MEAN, True, ModelSource(hf=_MODEL), 384, model_file="onnx/model_quantized.onnx"
    )
