"""What is asked and what is answered. The field names are the API's."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NoReturn

from ariel_client.errors import unavailable

TERM_CHARACTERS = 500
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def is_term(value: object) -> bool:
    if not isinstance(value, str) or len(value) > TERM_CHARACTERS or _CONTROL.search(value):
        return False
    return any(character.isalnum() for character in value)


@dataclass(frozen=True)
class Flow:
    """Which data goes to whom, and why. Its terms name kinds of data, never the data itself."""

    data_type: str
    data_recipient: str
    transmission_principle: str
    data_subject: str = field(default="user", kw_only=True)
    data_sender: str = field(default="agent", kw_only=True)


@dataclass(frozen=True)
class Escalation:
    """A question for the user. The `url` carries no authority."""

    id: str
    url: str
    expires_at: datetime


@dataclass(frozen=True)
class Decision:
    """`explanation` and `precedents` tell the user's history, so only a key with `evidence` gets them."""

    id: str
    decision: Literal["allow", "deny", "escalate"]
    reason: str
    confidence: float | None
    escalation: Escalation | None
    explanation: str | None = field(repr=False)
    precedents: tuple[dict[str, Any], ...] = field(repr=False)

    @property
    def allowed(self) -> bool:
        return self.decision == "allow"

    def __bool__(self) -> NoReturn:
        raise TypeError("A decision is neither true nor false: test decision.allowed.")


def read_decisions(answer: Any, count: int) -> list[Decision]:
    try:
        decisions = [_read(item) for item in answer["decisions"]]
    except (KeyError, TypeError, ValueError) as error:
        raise unavailable("its answer is no decision") from error
    if len(decisions) != count:
        raise unavailable("its answer does not match the request")
    return decisions


def read_escalation(link: Any) -> Escalation:
    return Escalation(str(link["id"]), str(link["url"]), datetime.fromisoformat(link["expires_at"]))


def _read(item: Any) -> Decision:
    if item["decision"] not in ("allow", "deny", "escalate"):
        raise ValueError("unknown verdict")
    return Decision(
        id=item["id"],
        decision=item["decision"],
        reason=item["reason"],
        confidence=item.get("confidence"),
        escalation=read_escalation(item["escalation"]) if item["decision"] == "escalate" else None,
        explanation=item.get("explanation"),
        precedents=tuple(item.get("precedents") or ()),
    )
