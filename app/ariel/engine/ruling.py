"""What the engine answers."""

from dataclasses import dataclass
from typing import Literal

from ariel.engine.flow import Flow, Parameter, Verdict
from ariel.engine.ontology import PlacedBy
from ariel.engine.purposes import Risk

Outcome = Literal["allow", "deny", "escalate"]
Guard = Literal["new_recipient", "unknown_data_type", "refused_before", "not_needed", "protected_data", "risky_purpose"]
Effect = Literal["deny", "ask"]
Reason = Literal[
    "rule",
    "answered_once",
    "exact",
    "implied",
    "entailed",
    "no_precedent",
    "conflict",
    "low_confidence",
    Guard,
    "withdrawn",
    "pinned",
    "outdated_ontology",
    "reconfirming",
    "asked",
    "not_inferred",
    "unread",
    "too_many_escalations",
]
# Why a precedent bears on a request despite a differing term: their levels, a shared role, kind or whole, or the need.
Link = Literal["level", "alike", "need"]

SHOWN_PRECEDENTS = 5


@dataclass(frozen=True, slots=True)
class Step:
    """A term in which a precedent differs from the request, and the levels compared. Level 1 is the safest."""

    parameter: Parameter
    precedent_level: int | None
    request_level: int | None
    placed_by: PlacedBy | None  # How the request's term got its level.
    link: Link = "level"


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
class RuleMatch:
    """An operator's rule that binds a flow. Unless it is `certain`, it only may apply, and then it asks."""

    id: str
    name: str
    effect: Effect
    certain: bool

    @property
    def denies(self) -> bool:
        return self.certain and self.effect == "deny"


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Outcome
    reason: Reason
    confidence: float | None = None
    precedents: tuple[Precedent, ...] = ()
    votes: Votes = Votes(0, 0)
    spends: str | None = None  # The id of the one-time yes that it uses up.
    risks: tuple[Risk, ...] = ()  # Those seen in the purpose of a question.
    rule: RuleMatch | None = None
    community: Literal["confidence", "need"] | None = None  # What it took from the community. A need comes with both.


def outcome_of(verdict: Verdict) -> Outcome:
    return "allow" if verdict == "appropriate" else "deny"
