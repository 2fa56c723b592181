"""What a purpose is for, and what it risks."""

from dataclasses import dataclass
from typing import Literal, get_args

from ariel.terms.meaning import SENSITIVE, Risk

Kind = Literal[
    "booking",
    "ordering",
    "paying",
    "delivery",
    "getting around",
    "scheduling",
    "care",
    "fitness",
    "keeping in touch",
    "working",
    "studying",
    "looking up",
    "support",
    "repairs",
    "applying",
    "proving identity",
    "managing money",
    "claiming",
    "official business",
    "organising",
    "writing",
    "entertainment",
    "running the home",
    "emergency",
]
KINDS: frozenset[Kind] = frozenset(get_args(Kind))


@dataclass(frozen=True, slots=True)
class Purpose:
    kind: Kind | None = None  # Only when it is sure.
    kinds: frozenset[Kind] = frozenset()  # All that it may have.
    risks: frozenset[Risk] = frozenset()  # All that it may have: these stop an allow.
    sure_risks: frozenset[Risk] = frozenset()  # Those that it surely has: refusing one of these refuses it.
    read: bool = False  # By the model, or as an entry of the lexicon. Otherwise it may hold any risk unseen.
    level: int | None = None  # An entry's level, or else the least that its words allow, safeguards left aside.
    conditional: bool = False  # It names a condition or a safeguard, which a yes to it depends on.

    @property
    def is_risky(self) -> bool:
        return bool(self.risks) or (self.level or 0) >= SENSITIVE

    @property
    def is_plain_task(self) -> bool:
        return self.read and bool(self.kinds) and not self.is_risky and not self.conditional

    def is_reworded_from(self, other: "Purpose") -> bool:
        """Whether this is a task of the other's kind, where neither has a risk and the other no condition."""
        return self.kind is not None and self.kind == other.kind and not self.is_risky and other.is_plain_task
