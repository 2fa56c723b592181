"""What Ariel stores and shows. The field names are the API's."""

import secrets
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, Literal, TypeVar

from ariel.engine.contradictions import Kind
from ariel.engine.flow import Flow, Parameter, Verdict
from ariel.engine.profile import Conflicts, Mode
from ariel.engine.ruling import Outcome, Precedent, Reason, Votes

Role = Literal["admin", "user", "agent", "metrics"]
EscalationStatus = Literal["pending", "approved", "denied", "expired", "cancelled"]
JudgmentStatus = Literal["standing", "superseded", "revoked"]
Source = Literal["direct", "import", "answer", "review", "correction"]
ReviewStatus = Literal["open", "confirmed", "overturned"]
Generator = Literal["fit", "llm"]
Item = TypeVar("Item")

# The key in ARIEL_ADMIN_KEY has no row: it ends when the setting changes.
ENVIRONMENT_KEY_ID = "environment"

_id_lock = threading.Lock()
_last_tick = 0


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """An id that sorts by time, and strictly so within a process."""
    global _last_tick
    with _id_lock:
        tick = _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{tick:014x}{secrets.token_hex(9)}"


def first_id_at(moment: datetime) -> str:
    """Sorts after every id made before the moment."""
    return f"{max(0, int(moment.timestamp() * 1e6)):014x}"


@dataclass(frozen=True)
class Paging:
    cursor: str | None = None
    limit: int = 100


@dataclass(frozen=True)
class Page(Generic[Item]):
    """Newest first. Send `next` as `cursor` for the following page."""

    items: list[Item]
    next: str | None


@dataclass(frozen=True)
class UserSettings:
    mode: Mode
    conflicts: Conflicts


@dataclass(frozen=True)
class User:
    id: str
    domain: str | None
    settings: UserSettings
    created_at: datetime


@dataclass(frozen=True)
class Key:
    id: str
    role: Role
    name: str
    user_id: str | None
    evidence: bool
    created_at: datetime


@dataclass(frozen=True)
class NewKey(Key):
    """The only time that the key itself is shown."""

    key: str


@dataclass(frozen=True, slots=True)
class JudgmentRecord:
    id: str
    flow: Flow
    judgment: Verdict
    status: JudgmentStatus
    source: Source
    created_at: datetime


@dataclass(frozen=True)
class Imported:
    imported: int
    ignored_columns: list[str]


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


@dataclass(frozen=True)
class Decisions:
    decisions: list[Decision]


@dataclass(frozen=True)
class Level:
    level: int
    description: str
    terms: list[str]


@dataclass(frozen=True)
class OntologyVersion:
    version: int
    generator: Generator
    model: str | None
    prompt_version: str | None
    created_at: datetime


@dataclass(frozen=True)
class OntologyView:
    """`version` is null before the first build. Level 1 is the safest."""

    version: int | None
    up_to_date: bool
    generator: Generator | None
    model: str | None
    prompt_version: str | None
    created_at: datetime | None
    data_subject: str | None  # Each subject has ladders of its own.
    data_subjects: list[str]
    ladders: dict[Parameter, list[Level]]


@dataclass(frozen=True)
class Pin:
    id: str
    parameter: Parameter
    term: str
    level: int


@dataclass(frozen=True)
class Preview:
    """`settles` holds examples of other flows that would get this answer, and `questions` counts the pending ones."""

    nearest: tuple[Precedent, ...]
    settles: list[Flow]
    questions: int


@dataclass(frozen=True)
class Contradiction:
    """The two flows differ in `parameter` alone: the refused one is a part of the other, or clearly safer."""

    id: str
    kind: Kind
    parameter: Parameter
    approved: JudgmentRecord
    refused: JudgmentRecord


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


@dataclass(frozen=True)
class SignInLink:
    """It works once."""

    url: str
    expires_at: datetime


@dataclass(frozen=True)
class Session:
    id: str
    user_id: str
    created_at: datetime
    expires_at: datetime
