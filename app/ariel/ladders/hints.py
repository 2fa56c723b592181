"""What models have said about the terms of a request."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ariel.terms.flow import Parameter
from ariel.terms.purposes import Purpose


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
