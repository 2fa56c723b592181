"""One user's four ladders. Level 1 is the safest."""

from dataclasses import dataclass

from ariel.engine.flow import Parameter


@dataclass(frozen=True, slots=True)
class Rung:
    """Where one term stands. Its score is what it adds to the log-odds of the user's approval."""

    term: str
    level: int
    score: float


@dataclass(frozen=True, slots=True)
class Ladder:
    rungs: dict[str, Rung]  # By folded term.
    descriptions: dict[int, str]  # By level.


@dataclass(frozen=True, slots=True)
class Ontology:
    bias: float
    ladders: dict[Parameter, Ladder]

    def level(self, parameter: Parameter, term: str) -> int | None:
        rung = self.ladders[parameter].rungs.get(term)
        return rung.level if rung else None
