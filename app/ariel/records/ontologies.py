"""Ladders, their versions and pins."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ariel.terms.flow import Parameter

Generator = Literal["fit", "llm"]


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
    community: str | None = None  # The id of the community file that it was built with.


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
    community: str | None = None


@dataclass(frozen=True)
class Pin:
    id: str
    parameter: Parameter
    term: str
    level: int
