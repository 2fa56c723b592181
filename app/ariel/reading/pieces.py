"""What reading gives: the pieces of a call's arguments, each with the data type that it holds."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ariel.records.checks import Category, Whose
from ariel.terms.meaning import UNREAD

REMOVED = "[removed]"

Path = tuple[str | int, ...]


class Span(NamedTuple):
    """Something found in one text."""

    start: int
    end: int
    category: Category
    data_type: str
    hint: str | None = None  # Enough for its owner to recognise it, and no more.
    whose: Whose = "user"
    sentence: str | None = None  # What a model is to read. Until it has, the span is unread content.


@dataclass(frozen=True, slots=True)
class Piece:
    """With no `start` it is all of its `place`: the value at its path, the key, or that member and all after it."""

    path: Path
    data_type: str
    category: Category | None = None  # None where it was declared, or is an ordinary message.
    start: int | None = None
    end: int | None = None
    hint: str | None = None
    place: Literal["value", "key", "rest"] = "value"
    whose: Whose = "user"
    sentence: str | None = None  # As a model reads it, where that is how it was found.
    is_guess: bool = False  # A no to it asks, and does not deny.


def unread(start: int, end: int) -> Span:
    return Span(start, end, "unread", UNREAD)


def passage(start: int, end: int, sentence: str) -> Span:
    return Span(start, end, "unread", UNREAD, sentence=sentence)


def blanked(text: str, spans: list[Span]) -> str:
    """The text with spaces for the spans, so that all else stays where it was."""
    parts, done = [], 0
    for start, end in sorted(span[:2] for span in spans):
        if end > done:
            parts += [text[done:start], " " * (end - max(start, done))]
            done = end
    return "".join([*parts, text[done:]])
