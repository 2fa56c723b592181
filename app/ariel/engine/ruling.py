"""What the engine answers."""

from dataclasses import dataclass, replace
from typing import Literal

from ariel.engine.statement import Rule, RuleEffect
from ariel.ladders.ontology import PlacedBy, Placement
from ariel.terms.flow import Flow, Parameter, Verdict
from ariel.terms.meaning import Risk

Outcome = Literal["allow", "deny", "escalate"]
Guard = Literal["new_recipient", "unknown_data_type", "not_needed", "protected_data", "risky_purpose"]
Reason = Literal[
    "rule",
    "answered_once",
    "exact",
    "implied",
    "entailed",
    "nothing_personal",
    "no_precedent",
    "conflict",
    "low_confidence",
    Guard,
    "refused_before",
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

    @classmethod
    def between(cls, parameter: Parameter, theirs: int | None, ours: Placement | None, link: Link = "level") -> "Step":
        return cls(parameter, theirs, ours.level if ours else None, ours.by if ours else None, link)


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
    effect: RuleEffect
    certain: bool

    @classmethod
    def of(cls, rule: Rule, *, certain: bool) -> "RuleMatch":
        return cls(rule.id, rule.name, rule.effect, certain)

    @property
    def denies(self) -> bool:
        return self.certain and self.effect == "deny"

    @property
    def strictness(self) -> tuple[bool, bool, str]:
        """Least for a sure denial, then for a sure rule, and then for the oldest."""
        return not self.denies, not self.certain, self.id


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
    by_community: bool = False  # The community gave its confidence.

    @property
    def is_final(self) -> bool:
        """A denial, or the user's own yes to this very flow."""
        return self.outcome == "deny" or self.reason in ("exact", "answered_once")

    def as_question(self, reason: Reason) -> "Ruling":
        return replace(self, outcome="escalate", reason=reason)


def outcome_of(verdict: Verdict) -> Outcome:
    return "allow" if verdict == "appropriate" else "deny"
