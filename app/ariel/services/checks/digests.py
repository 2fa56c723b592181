"""Digests that stand for a call's values. Their key is the caller's own, which Ariel does not store."""

import hmac
import json

from ariel.reading.pieces import Piece

_TO_LETTERS = str.maketrans("0123456789", "ghjkmnpqrt")


class Digest:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def __call__(self, text: str) -> str:
        return hmac.new(self._secret, text.encode(), "sha256").hexdigest()

    def of(self, *parts: str) -> str:
        return self(json.dumps(parts))[:32]

    def of_sentence(self, piece: Piece) -> str | None:
        return self.of("sentence", named) if (named := sentence_of(piece)) else None

    def stand_in(self, kind: str, text: str) -> str:
        """A recipient's name for a thread or the like. It has no digits, since names are compared without them."""
        return f"the {kind} {self.of('name', text)[:8].translate(_TO_LETTERS)}"


def sentence_of(piece: Piece) -> str | None:
    return piece.sentence and f"{piece.data_type}: {piece.sentence}"
