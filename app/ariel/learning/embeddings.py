"""Sentence embeddings from all-MiniLM-L6-v2, run on this machine."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Span = tuple[int, int]  # Of characters, as in a slice.

# The classifiers' weights fit this very revision.
_MODEL, _REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
_MOST_TOKENS = 512
_BATCH = 32


class Embedder:
    def __init__(self, folder: Path) -> None:
        """Downloads the model into the folder, unless it is there."""
        # Imported here because they take a second, which only a process that decides should pay.
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        def fetch(name: str) -> str:
            return hf_hub_download(_MODEL, name, revision=_REVISION, cache_dir=folder)

        self._folder = folder
        self._tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._tokenizer.enable_padding()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(fetch("onnx/model_quantized.onnx"), options)
        # One at a time: the model is quantised by batch, so a term's neighbours in one would change its vector.
        self.one = lru_cache(10_000)(lambda term: mean_direction(self._tokens(term)[0]))
        # Large, and kept only so that a term and its spans share one run of the model.
        self._tokens = lru_cache(32)(lambda term: self._run([term])[0])

    def spans(self, term: str, spans: Sequence[Span]) -> Vectors:
        """A vector for each stretch of the term, as it reads in its context."""
        tokens, starts = self._tokens(term)
        return np.array([mean_direction(tokens[(start <= starts) & (starts < end)]) for start, end in spans])

    def length(self, term: str) -> int:
        """In tokens."""
        return len(self._tokenizer.encode(term))

    def lasting(self, terms: Sequence[str]) -> Vectors:
        """The same as `many`, kept in the model's folder: the lexicon's terms would take seconds at every start."""
        path = self._folder / f"vectors-{hashlib.sha256(repr((_REVISION, terms)).encode()).hexdigest()[:16]}.npy"
        with suppress(OSError, ValueError, EOFError):
            kept: Vectors = np.load(path)
            return kept
        vectors = self.many(terms)
        with suppress(OSError):  # The folder may be read-only.
            np.save(unfinished := path.with_suffix(f".{os.getpid()}.npy"), vectors)
            unfinished.replace(path)
        return vectors

    def token_ids(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def words(self) -> frozenset[str]:
        """Its tokens, among which are the common words of English."""
        return frozenset(self._tokenizer.get_vocab())

    def every_token_alone(self) -> Vectors:
        """By id."""
        start, end = self._tokenizer.encode("").ids
        ids = np.array([[start, each, end] for each in range(self._tokenizer.get_vocab_size())])
        return np.concatenate([self._vectors(batch, 0 * batch + 1).mean(axis=1) for batch in np.array_split(ids, 100)])

    def token_vectors(self, texts: Sequence[str]) -> list[Vectors]:
        """Texts of like length should go together, since a batch is padded to its longest."""
        return [tokens for tokens, _ in self._run(texts)]

    def many(self, terms: Sequence[str]) -> Vectors:
        batches = (self._run(terms[start : start + _BATCH]) for start in range(0, len(terms), _BATCH))
        return np.array([mean_direction(tokens) for batch in batches for tokens, _ in batch]).reshape(-1, 384)

    def _run(self, terms: Sequence[str]) -> list[tuple[Vectors, NDArray[np.int_]]]:
        """For each term, its tokens' vectors and where each starts in it. The model's own marks start at -1."""
        encoded = self._tokenizer.encode_batch(list(terms))
        ids, mask = np.array([each.ids for each in encoded]), np.array([each.attention_mask for each in encoded])
        tokens = self._vectors(ids, mask)
        starts = [np.where(each.special_tokens_mask, -1, [start for start, _ in each.offsets]) for each in encoded]
        return [(own[used == 1], at[used == 1]) for own, at, used in zip(tokens, starts, mask, strict=True)]

    def _vectors(self, ids: NDArray[np.int_], mask: NDArray[np.int_]) -> Vectors:
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        tokens: Vectors = self._session.run(None, given)[0]
        return tokens


def mean_direction(tokens: Vectors) -> Vectors:
    total: Vectors = tokens.sum(axis=0)
    return total / np.float32(np.linalg.norm(total) or 1)
