"""Checks: one tool call put to Ariel, and what was found in its values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ariel.engine.ruling import Outcome
from ariel.terms.flow import Flow
from ariel.terms.meaning import SOMEONE_ELSE, USER

Category = Literal[
    "email", "phone", "address", "payment", "government id", "credentials", "identity",
    "health", "money", "legal", "work", "intimate", "beliefs", "location", "refused", "unread",
]  # fmt: skip
Whose = Literal["user", "other"]


@dataclass(frozen=True, slots=True)
class Finding:
    """`start` and `end` count code points in the text at `path`. They are null for a whole value, and for a key."""

    path: str
    category: Category
    data_type: str
    start: int | None
    end: int | None
    whose: Whose


@dataclass(frozen=True, slots=True)
class MaskedFinding:
    """A finding as a question shows it. The `hint` is such as "ending 1111".

    `sentence` is a keyed digest, where a model made the finding and so may have misread it.
    """

    path: str
    category: Category
    data_type: str
    hint: str | None
    whose: Whose = "user"
    start: int | None = None
    end: int | None = None
    sentence: str | None = None
    is_guess: bool = False
    sentence_number: int | None = None  # The same for all that was found in one sentence.


@dataclass(frozen=True, slots=True)
class ShownText:
    path: str
    text: str


@dataclass(frozen=True, slots=True)
class CheckLink:
    """The check that a decision is a part of, and the decision on all of it."""

    id: str
    tool: str
    decision: Outcome


@dataclass(frozen=True, slots=True)
class Told:
    data_type: str
    data_subject: str


@dataclass(frozen=True)
class CallSummary:
    """A whole call: all its recipients, and all that it tells them."""

    tool: str
    to: list[str]
    told: list[Told]

    @classmethod
    def of(cls, tool: str, flows: Sequence[Flow]) -> "CallSummary":
        told = dict.fromkeys(Told(flow.data_type, flow.data_subject) for flow in flows)
        return cls(tool, list(dict.fromkeys(flow.data_recipient for flow in flows)), list(told))


@dataclass(frozen=True)
class AskedCheck:
    """The call that a question is about, with the `flows` that wait for the user.

    `findings` and `text` last only while it is pending, and `cut` says that there was more of them than is shown.
    `refused` has the data types that the user refused while allowing the rest, and `left_open` those that overlap
    them, and so got no answer. Both hold for the recipients in `refused_to`, or for all if that is empty.
    """

    id: str
    tool: str
    to: list[str]
    flows: list[Flow]
    findings: list[MaskedFinding]
    text: list[ShownText] | None
    cut: bool
    refused: list[str]
    left_open: list[str] = field(default_factory=list)
    refused_to: list[str] = field(default_factory=list)
    server: str | None = None  # Its name, if the check gave one.

    @property
    def summary(self) -> CallSummary:
        """With what was already allowed in it, for as long as the findings last."""
        asked, subject = CallSummary.of(self.tool, self.flows), self.flows[0].data_subject
        own = subject if subject != SOMEONE_ELSE else USER
        found = (Told(each.data_type, SOMEONE_ELSE if each.whose == "other" else own) for each in self.findings)
        allowed = [each for each in dict.fromkeys(found) if each.data_type not in self.data_types]
        return CallSummary(self.tool, self.to, [*asked.told, *allowed])

    @property
    def data_types(self) -> list[str]:
        return list(dict.fromkeys(flow.data_type for flow in self.flows))
