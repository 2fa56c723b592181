"""Refused kinds of data that no category finds, and so must be looked for."""

import re
from collections.abc import Collection, Iterable, Iterator

from ariel.reading.disclosures import DATA_TYPES
from ariel.reading.label_words import LABELS
from ariel.reading.pieces import Span
from ariel.terms.meaning import ANY, ORDINARY, UNREAD
from ariel.terms.vocabulary import Vocabulary

_MOST = 200
_BYTE = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_PATTERNS = {
    "ip address": re.compile(
        rf"(?<![\w.])(?!127\.|0\.){_BYTE}(?:\.{_BYTE}){{3}}(?!\w|\.\d)|(?i:\b[\da-f]{{4}}(?::[\da-f]{{0,4}}){{3,7}}\b)"
    ),
    "mac address": re.compile(r"(?i)\b[\da-f]{2}(?:[:-][\da-f]{2}){5}\b"),
    "vehicle identification number": re.compile(r"\b(?=\d*[A-Z])[A-HJ-NPR-Z\d]{13}\d{4}\b"),
    "license plate": re.compile(
        r"\b(?:[A-Z]{2}\d\d ?[A-Z]{3}|[A-Z]{1,3}-[A-Z]{1,2} ?\d{1,4}|[A-Z]{2}-\d{3}-[A-Z]{2})\b"
    ),
}
_FOUND = {"email address", "home address", "credit card number", "private key", ORDINARY, UNREAD}
_FOUND |= {label.data_type for label in LABELS.by_words.values()} | {*DATA_TYPES.values()}


def worth_seeking(refused: Iterable[str], data_types: Vocabulary) -> list[str]:
    """Those that no finding would bring to the engine. A health finding, say, may hold any kind of health data."""
    sure = [DATA_TYPES[each] for each in ("health", "money", "legal")]
    within = _FOUND.union(*(data_types.entries[name].includes for name in sure))
    wanted = {name: data_types.read(name) for name in refused if name not in within}
    return [name for name, it in wanted.items() if it.topic != ANY and _FOUND.isdisjoint(it.includes | it.members)][
        :_MOST
    ]


def by_meaning(sought: Collection[str]) -> list[str]:
    return [name for name in sought if name not in _PATTERNS]


def by_pattern(text: str, sought: Collection[str]) -> Iterator[Span]:
    for name in _PATTERNS.keys() & set(sought):
        yield from (Span(*match.span(), "refused", name) for match in _PATTERNS[name].finditer(text))
