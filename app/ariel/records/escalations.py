"""Questions that wait for a user."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from ariel.engine.ruling import Precedent, Reason, RuleMatch
from ariel.records.checks import AskedCheck, CallSummary
from ariel.records.judgments import Judged, JudgmentRecord
from ariel.terms.flow import LASTING, Flow, Limit, Verdict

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
    check: AskedCheck | None = None  # If it is about a whole call, of whose open flows `flow` is the first.

    @property
    def flows(self) -> list[Flow]:
        return self.check.flows if self.check else [self.flow]

    def answered(self, verdict: Verdict, limit: Limit = LASTING) -> list[Judged]:
        """An answer, flow by flow. Refusals come first, so that what is allowed beside them is an exception."""
        check = self.check
        refused, left_open, refused_to = (check.refused, check.left_open, check.refused_to) if check else ([], [], [])
        singled_out = [flow for flow in self.flows if flow.data_recipient in refused_to or not refused_to]
        noes = [flow for flow in singled_out if flow.data_type in refused]
        others = [
            flow for flow in self.flows if flow not in singled_out or flow.data_type not in (*refused, *left_open)
        ]
        verdicts: list[tuple[Verdict, list[Flow]]] = [("inappropriate", noes), (verdict, others)]
        return [Judged(flow, each, self.recipient_role, limit) for each, flows in verdicts for flow in flows]


class Part(NamedTuple):
    """A stretch of a call, by a keyed digest, and the data types whose trimming takes it out."""

    length: int
    digest: str
    data_types: Sequence[str]


class Binding(NamedTuple):
    """The call that a one-time yes will serve. Its parts let Ariel know the call again once it is trimmed."""

    call: str | None
    parts: Sequence[Part] = ()


@dataclass(frozen=True)
class Settlement:
    """A waiting question, and how it would be closed. `call` is there if it is about a whole one."""

    id: str
    agent: str
    flow: Flow
    status: Literal["approved", "denied"]
    call: CallSummary | None = None

    @classmethod
    def of(cls, question: Escalation, status: Literal["approved", "denied"]) -> "Settlement":
        return cls(
            question.id, question.agent, question.flow, status, question.check.summary if question.check else None
        )


@dataclass(frozen=True)
class Preview:
    """What a lasting answer would do.

    `closes` names every other waiting question that it would close, and `questions` counts them. `settles` and
    `reaches` hold examples of other flows that would get this answer: to the same recipient, and to others. A refusal
    would end `ended` approvals, of which `ends` has the latest hundred. `rule` is one that would void this approval.
    `warnings` name each term of a refusal that Ariel cannot understand.
    """

    nearest: tuple[Precedent, ...]
    settles: list[Flow]
    reaches: list[Flow]
    questions: int
    closes: list[Settlement]
    ends: list[JudgmentRecord]
    ended: int
    rule: RuleMatch | None
    warnings: list[str]
