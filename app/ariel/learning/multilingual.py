"""paraphrase-multilingual-MiniLM-L12-v2, run with NumPy. Its makers' safetensors are read as they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import numpy as np
import scipy

from ariel.learning.embeddings import Vectors

_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"  # The classifier's weights fit this very revision.
_LAYERS, _HEADS, _MOST_TOKENS = 12, 12, 128
_WORDS = "embeddings.word_embeddings.weight"


class Multilingual:
    def __init__(self, folder: Path) -> None:
        """Downloads the model into the folder, unless it is there."""
        from huggingface_hub import hf_hub_download
        from safetensors import safe_open
        from tokenizers import Tokenizer

        def fetch(name: str) -> str:
            return hf_hub_download(_MODEL, name, revision=_REVISION, cache_dir=folder)

        self._tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._file = cast(Any, safe_open(fetch("model.safetensors"), "np"))
        self._words = self._file.get_slice(_WORDS)  # Four fifths of the file, of which a text needs a few rows.
        self._weights: dict[str, Vectors] = {
            name: self._file.get_tensor(name) for name in {*self._file.keys()} - {_WORDS}
        }

    def length(self, text: str) -> int:
        """In tokens."""
        return len(self._tokenizer.encode(text))

    def token_vectors(self, texts: Sequence[str]) -> list[Vectors]:
        """All the texts' tokens go through each layer as one matrix, so nothing is padded."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        cuts = np.cumsum([len(each) for each in ids])[:-1]
        tokens = np.concatenate([self._words[token : token + 1] for each in ids for token in each])
        tokens += np.concatenate([self._weights["embeddings.position_embeddings.weight"][: len(each)] for each in ids])
        tokens = self._normalised("embeddings", tokens + self._weights["embeddings.token_type_embeddings.weight"][0])
        for layer in (f"encoder.layer.{number}" for number in range(_LAYERS)):
            parts = (self._linear(f"{layer}.attention.self.{part}", tokens) for part in ("query", "key", "value"))
            attended = np.concatenate([*map(_attend, *(np.split(each, cuts) for each in parts))])
            tokens = self._added(f"{layer}.attention.output", attended, tokens)
            tokens = self._added(f"{layer}.output", _gelu(self._linear(f"{layer}.intermediate.dense", tokens)), tokens)
        return np.split(tokens, cuts)

    def _added(self, name: str, change: Vectors, tokens: Vectors) -> Vectors:
        return self._normalised(name, tokens + self._linear(f"{name}.dense", change))

    def _linear(self, name: str, tokens: Vectors) -> Vectors:
        return tokens @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, name: str, tokens: Vectors) -> Vectors:
        scaled: Vectors = (tokens - tokens.mean(axis=1, keepdims=True)) / tokens.std(axis=1, keepdims=True)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _attend(*parts: Vectors) -> Vectors:
    query, key, value = (each.reshape(len(each), _HEADS, -1).transpose(1, 0, 2) for each in parts)
    shares = scipy.special.softmax(query @ key.transpose(0, 2, 1) * query.shape[2] ** -0.5, axis=2)
    attended: Vectors = (shares @ value).transpose(1, 0, 2).reshape(parts[0].shape)
    return attended


def _gelu(values: Vectors) -> Vectors:
    """By its usual approximation."""
    eased: Vectors = 0.5 * values * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values)))
    return eased
