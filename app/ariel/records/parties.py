"""A user's own parties, and whom Ariel takes a recipient to be."""

from dataclasses import dataclass
from datetime import datetime

from ariel.advice.answer_scopes import AnswerScope
from ariel.terms.party import RoleSource


@dataclass(frozen=True)
class PartyRecord:
    id: str
    name: str
    also: list[str]
    role: str | None
    created_at: datetime


@dataclass(frozen=True)
class Recognised:
    """Whom Ariel takes one recipient to be.

    `host` is where the data would really go, whatever a display name says. It has no `organisation` if anyone can
    have an address there. `company` and `company_role` come from the directory, and `suggested_role` from words in
    the name, which prove nothing.
    """

    name: str
    title: str
    is_own: bool
    host: str | None
    organisation: str | None
    company: str | None
    company_role: str | None
    role: str | None
    role_source: RoleSource | None
    suggested_role: str | None


@dataclass(frozen=True)
class Recipients:
    """The parties of a question, and whom a lasting answer can be for. The first scope is the default."""

    parties: list[Recognised]
    scopes: list[AnswerScope]
