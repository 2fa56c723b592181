"""What is generally known of a term, whoever the user is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Family = Literal[
    "government id",
    "payment",
    "health",
    "biometrics",
    "precise location",
    "sex life",
    "beliefs",
    "private messages",
    "children",
    "credentials",
]
Risk = Literal[
    "marketing",
    "sale",
    "profiling",
    "model training",
    "publication",
    "onward sharing",
    "waived consent",
    "tracking",
    "keeping",
    "surveys",
]
Concerns = Mapping[Family | Risk, int]  # Each with the level at which it arises.

LEVELS = 6
SENSITIVE = 5  # From this level up, data is treated as protected and a purpose as risky, whatever else is known.
ANY = "any"  # The topic of the terms that stand for others.
UNREAD = "unread content"  # What a check could not read.
ORDINARY = "ordinary message"  # Text in which it found nothing.
IMPERSONAL = "no personal data"  # What a call of ids and flags alone holds.
EVERYTHING, EVERYONE, ANY_PURPOSE = "everything", "everyone", "any purpose"
TASK_NEEDS = "what the task needs"
THIS_COMPUTER, THE_PUBLIC = "this computer", "the public"
SOMEONE_ELSE = "someone else"  # The subject of what a check finds about anyone but the user.
AGENT, USER = "agent", "user"  # The sender and the subject of a flow that names none.


@dataclass(frozen=True, slots=True)
class Meaning:
    """What the norms make of one term."""

    level: int | None = None
    known: bool = False  # By name or alias, or as a list of such terms.
    topic: str | None = None
    members: frozenset[str] = frozenset()  # The data types that it lists, or itself.
    parts: frozenset[str] = frozenset()  # What a recipient surely learns from it.
    touches: frozenset[str] = frozenset()  # What a recipient may learn from it.
    includes: frozenset[str] = frozenset()  # The members of a category, which refusing it refuses.
    grants: frozenset[str] = frozenset()  # Those of them that approving it approves.
    concerns: Concerns = field(default_factory=dict)  # The protected families and risks that it may involve.
    covers: Concerns = field(default_factory=dict)  # Those that it surely involves, so that approving it accepts them.
    heads: frozenset[str] = frozenset()  # For a phrase that is not known, the entries that it is an instance of.
    ordinary: bool = False  # It has no heads, but no strange word either, and is about nobody else.

    @property
    def understood(self) -> bool:
        return self.known or bool(self.heads)


def merged(concerns: Iterable[Concerns]) -> dict[Family | Risk, int]:
    highest: dict[Family | Risk, int] = {}
    for each in filter(None, concerns):
        highest |= {concern: max(level, highest.get(concern, 0)) for concern, level in each.items()}
    return highest
