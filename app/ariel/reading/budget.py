"""How much more of one call may be read, and what the classifier has said of it so far."""

from dataclasses import dataclass, field

from ariel import limits
from ariel.records.checks import Category


@dataclass
class Budget:
    characters: int = limits.READ_CHARACTERS
    # Each passage met so far, with its subjects, or with None until the classifier has read it.
    passages: dict[str, set[Category] | None] = field(default_factory=dict)

    def take(self, characters: int) -> int:
        """How many of these may be read."""
        granted = min(characters, self.characters)
        self.characters -= granted
        return granted
