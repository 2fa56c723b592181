"""Judgments, and the ways in which a user checks them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from ariel.advice.contradictions import Kind
from ariel.engine.ruling import Outcome
from ariel.records import Warnings
from ariel.terms.flow import LASTING, Flow, Limit, Parameter, Source, Verdict

JudgmentStatus = Literal["standing", "superseded", "revoked", "expired"]
ReviewStatus = Literal["open", "confirmed", "overturned"]


class Judged(NamedTuple):
    """A judgment that is not yet stored."""

    flow: Flow
    verdict: Verdict
    role: str | None = None
    limit: Limit = LASTING
    status: JudgmentStatus = "standing"  # An import also brings those that had ended.
    stood_for: int = 0  # If it was revoked: for how many positions of the history it stood.
    is_carried: bool = False  # An imported no that holds for its address alone, and not for the whole contact.


@dataclass(frozen=True)
class JudgmentRecord:
    id: str
    flow: Flow
    judgment: Verdict
    status: JudgmentStatus
    source: Source
    created_at: datetime
    recipient_role: str | None = None  # As declared with the request that it answered.
    expires_at: datetime | None = None
    key_id: str | None = None  # The one key that it holds for.

    @property
    def limit(self) -> Limit:
        return Limit(self.expires_at, self.key_id)


@dataclass(frozen=True)
class AddedJudgment(JudgmentRecord):
    """`warnings` name each term of a refusal that Ariel cannot understand, and say how far the refusal then reaches."""

    warnings: Warnings = field(default_factory=list)


@dataclass(frozen=True)
class FoundJudgments:
    """Newest first. Send `next` as `cursor` for the following page. `total` counts those of all pages."""

    items: list[JudgmentRecord]
    next: str | None
    total: int


@dataclass(frozen=True)
class Contradiction:
    """The refused flow is a part of the approved one, overrules it, or is clearly safer in `parameter`.

    With `refusal_wins`, the approved flow is denied for as long as both stand.
    """

    id: str
    kind: Kind
    parameter: Parameter
    approved: JudgmentRecord
    refused: JudgmentRecord
    refusal_wins: bool


@dataclass(frozen=True)
class Review:
    id: str
    status: ReviewStatus
    decision_id: str
    agent: str
    flow: Flow
    decision: Outcome
    confidence: float | None
    created_at: datetime


@dataclass(frozen=True)
class Reconfirmation:
    """While `paused`, inferred allows escalate. `remaining` more judgments, such as of these `flows`, end that."""

    paused: bool
    remaining: int
    flows: list[Flow]
