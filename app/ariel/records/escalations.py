"""Questions that wait for a user."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from ariel.engine.flow import Flow
from ariel.engine.ruling import Precedent, Reason
from ariel.records.judgments import JudgmentRecord

EscalationStatus = Literal["pending", "approved", "denied", "expired", "cancelled"]


@dataclass(frozen=True, slots=True)
class EscalationLink:
    """The `url` carries no authority."""

    id: str
    url: str
    expires_at: datetime


@dataclass(frozen=True)
class Escalation:
    id: str
    status: EscalationStatus
    user_id: str
    key_id: str
    agent: str
    flow: Flow
    context: dict[str, Any] | None
    reason: Reason
    explanation: str | None
    remember: bool | None  # Null on an approved or denied question that other judgments settled.
    url: str
    created_at: datetime
    expires_at: datetime
    resolved_at: datetime | None
    ask: bool  # This and `infer` are those of the request.
    infer: bool
    recipient_role: str | None = None


@dataclass(frozen=True)
class Settlement:
    """A waiting question, and how it would be closed."""

    id: str
    agent: str
    flow: Flow
    status: Literal["approved", "denied"]


@dataclass(frozen=True)
class Preview:
    """What a lasting answer would do.

    `closes` names every other waiting question that it would close, and `questions` counts them. `settles` and
    `reaches` hold examples of other flows that would get this answer: to the same recipient, and to others. A refusal
    would end `ended` approvals, of which `ends` has the latest hundred.
    """

    nearest: tuple[Precedent, ...]
    settles: list[Flow]
    reaches: list[Flow]
    questions: int
    closes: list[Settlement]
    ends: list[JudgmentRecord]
    ended: int
