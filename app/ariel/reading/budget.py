"""How much more of one call may be read."""

from dataclasses import dataclass

from ariel import limits


@dataclass
class Budget:
    characters: int = limits.READ_CHARACTERS
    passages: int = limits.READ_PASSAGES

    def take(self, characters: int) -> int:
        """How many of these may be read."""
        granted = min(characters, self.characters)
        self.characters -= granted
        return granted
