"""What the engine answers."""

from dataclasses import dataclass
from typing import Literal

from ariel.engine.flow import Flow, Parameter, Verdict

Outcome = Literal["allow", "deny", "escalate"]
Reason = Literal["answered_once", "exact", "entailed", "no_precedent", "conflict", "too_many_escalations", "asked"]

SHOWN_PRECEDENTS = 5


@dataclass(frozen=True, slots=True)
class Step:
    """A term in which a precedent differs from the request, and the levels compared. Level 1 is the safest."""

    parameter: Parameter
    precedent_level: int | None
    request_level: int | None


@dataclass(frozen=True, slots=True)
class Precedent:
    judgment_id: str
    flow: Flow
    judgment: Verdict
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Votes:
    appropriate: int
    inappropriate: int


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Outcome
    reason: Reason
    confidence: float | None = None
    precedents: tuple[Precedent, ...] = ()
    votes: Votes = Votes(0, 0)


def outcome_of(verdict: Verdict) -> Outcome:
    return "allow" if verdict == "appropriate" else "deny"
