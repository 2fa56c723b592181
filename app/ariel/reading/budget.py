"""How much more of one call may be read, and what is looked for in it."""

from collections.abc import Collection
from dataclasses import dataclass

from ariel import limits


@dataclass
class Budget:
    sought: Collection[str] = ()  # Refused data types that no category finds.
    characters: int = limits.READ_CHARACTERS

    def take(self, characters: int) -> int:
        """How many of these may be read."""
        granted = min(characters, self.characters)
        self.characters -= granted
        return granted
