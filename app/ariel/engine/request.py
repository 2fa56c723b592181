"""What the engine is asked, and what models have said about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ariel.engine.answers import Holding
from ariel.engine.flow import Flow, Judgment, Parameter
from ariel.engine.purposes import Purpose
from ariel.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Request:
    """A new field must also go into the key under which `evaluate` keeps rulings."""

    flow: Flow
    ask: bool = False  # Turn an entailed deny into a question.
    infer: bool = True  # Otherwise only an answer to this very flow decides.
    # The one-time answers that this caller may use, oldest first. Each follows the judgment at its position.
    once: Sequence[Judgment] = ()
    role: str | None = None  # The recipient's, as the integrator declares it.
    limited: Holding | None = None
    rules: Rules | None = None


@dataclass(frozen=True, slots=True)
class Likeness:
    """How much a term resembles others, by name, from 0 to 1."""

    to_norms: Mapping[str, float]
    to_own: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Hints:
    likeness: Mapping[Parameter, Likeness] = field(default_factory=dict)  # For the terms that have no level.
    purpose: Purpose | None = None  # Where the lexicon lacks it, and the model has read it.
    relevance: float | None = None  # The likeness of the data type and the purpose.
    llm_levels: Mapping[Parameter, int] = field(default_factory=dict)  # For the terms that the LLM's draft lacks.


NO_HINTS = Hints()
