"""What a purpose is for, and what it risks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from ariel.engine.norms import Norms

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


def read_by_words(name: str, norms: Norms) -> Purpose:
    """What can be said without a model. The name is the one that `norms.purposes.name` gives."""
    return norms.purpose_words.read(name)
