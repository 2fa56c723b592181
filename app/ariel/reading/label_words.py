"""The labels that people put before a value, in every language that is read."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ariel.records.checks import Category

# Chinese and Japanese have no spaces, so there each character is a word.
_WORD = re.compile(r"[^\W\d_\u2e80-\uffff]+|[\u2e80-\uffff]")


class Label(NamedTuple):
    category: Category
    data_type: str
    shape: str | None  # Of its value in running text. With none, it counts only as the name of a field.


class _Labels:
    def __init__(self) -> None:
        kinds = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self.by_words = {
            tuple(_WORD.findall(label)): Label(kind["category"], data_type, kind.get("shape"))
            for data_type, kind in kinds.items()
            for label in kind["labels"].split(",")
        }
        self._beginnings = {words[:end] for words in self.by_words for end in range(1, len(words) + 1)}

    def within(self, text: str) -> Iterator[tuple[int, Label]]:
        """Each with the place where it ends."""
        begun: list[tuple[str, ...]] = []
        for word in _WORD.finditer(text):
            begun = [words for each in (*begun, ()) if (words := (*each, word[0].lower())) in self._beginnings]
            for words in begun:
                if words in self.by_words:
                    yield word.end(), self.by_words[words]
                    break

    def ending(self, name: str) -> Label | None:
        return next((label for end, label in self.within(name) if end == len(name)), None)


LABELS = _Labels()
