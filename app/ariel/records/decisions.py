"""Decisions, as they are logged and returned."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ariel.engine.profile import Mode
from ariel.engine.ruling import Outcome, Precedent, Reason, RuleMatch, Votes
from ariel.records.checks import CheckLink, Finding
from ariel.records.escalations import EscalationLink
from ariel.terms.flow import Flow


@dataclass(slots=True)
class Decision:
    """A key without `evidence` gets no explanation, precedents or votes."""

    id: str
    decision: Outcome
    reason: Reason
    confidence: float | None
    explanation: str | None
    precedents: tuple[Precedent, ...]
    votes: Votes | None
    ontology_version: int | None
    escalation: EscalationLink | None
    mode: Mode
    user_id: str
    key_id: str
    agent: str
    flow: Flow
    context: dict[str, Any] | None
    created_at: datetime
    recipient_role: str | None = None  # As the request declared it.
    dry_run: bool = False
    check: CheckLink | None = None
    rule: RuleMatch | None = None

    @property
    def tool(self) -> str | None:
        return self.check.tool if self.check else None


@dataclass(frozen=True)
class Decisions:
    decisions: list[Decision]


class Logged(NamedTuple):
    """A decision, and the JSON that is both stored and sent."""

    decision: Decision
    json: str


@dataclass(frozen=True)
class Check:
    """It is denied if one of its flows is, and allowed if all are. `trimmed` is an offer, and must be checked too."""

    id: str
    decision: Outcome
    decisions: list[Decision]
    escalation: EscalationLink | None
    findings: list[Finding]
    trimmed: dict[str, Any] | None
