"""How much more of one call may be read, and what has been made of it so far."""

from dataclasses import dataclass, field

from ariel import limits
from ariel.reading.pieces import Span
from ariel.records.checks import Category


@dataclass
class Budget:
    characters: int = limits.READ_CHARACTERS
    # Each passage met so far, with its subjects, or with None until the classifier has read it.
    passages: dict[str, set[Category] | None] = field(default_factory=dict)
    patterns: dict[str, list[Span]] = field(default_factory=dict)  # By text, so that a second walk costs little.

    def renewed(self) -> "Budget":
        return Budget(passages=self.passages, patterns=self.patterns)

    def take(self, characters: int) -> int:
        """How many of these may be read."""
        granted = min(characters, self.characters)
        self.characters -= granted
        return granted
