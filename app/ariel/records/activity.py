"""The log of decisions as a person asks about it: call by call, and recipient by recipient."""

from dataclasses import dataclass
from datetime import datetime

from ariel.engine.ruling import Outcome
from ariel.records.checks import CallSummary
from ariel.records.decisions import Decision


@dataclass(frozen=True)
class Entry:
    """One decision, or one check with the decisions on its flows."""

    id: str
    decision: Outcome
    decisions: list[Decision]

    @property
    def deciding(self) -> Decision:
        """The first that got the outcome of the whole."""
        return next((each for each in self.decisions if each.decision == self.decision), self.decisions[0])

    @property
    def call(self) -> CallSummary | None:
        check = self.decisions[0].check
        return CallSummary.of(check.tool, [each.flow for each in self.decisions]) if check else None


@dataclass(frozen=True)
class Activity:
    """Newest first. A call reads only so much of the log, so even an empty page can have a `next`.

    With a `next`, nothing before `searched_back_to` was read.
    """

    items: list[Entry]
    next: str | None
    searched_back_to: datetime | None


@dataclass(frozen=True)
class SharedData:
    data_type: str
    data_subject: str
    times: int


@dataclass(frozen=True)
class SharedWith:
    """What agents were allowed to send to one recipient, in `times` requests or checks.

    Since `stopped_at` the user refuses them everything, but for what they have allowed afterwards.
    """

    data_recipient: str
    title: str
    data: list[SharedData]
    times: int
    last_at: datetime
    stopped_at: datetime | None


@dataclass(frozen=True)
class Sharing:
    """Latest first. With a `next`, it covers the time since `searched_back_to`, and the next page the time before."""

    items: list[SharedWith]
    next: str | None
    searched_back_to: datetime | None
