"""Questions that wait for a user."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from ariel.engine.flow import Flow
from ariel.engine.ruling import Precedent, Reason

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


@dataclass(frozen=True)
class Preview:
    """`settles` holds examples of other flows that would get this answer, and `questions` counts the pending ones."""

    nearest: tuple[Precedent, ...]
    settles: list[Flow]
    questions: int
