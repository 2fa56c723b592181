"""A change to a user's answers, as a page names it and as it is undone."""

from dataclasses import dataclass
from datetime import datetime

from ariel.ladders.timeline import MindChange
from ariel.terms.flow import Flow, Verdict


@dataclass(frozen=True)
class Named:
    id: str
    flow: Flow
    verdict: Verdict


@dataclass(frozen=True)
class Several:
    """The first few of `count` answers."""

    first: list[Named]
    count: int


@dataclass(frozen=True)
class Mark:
    """Where a user's history stood."""

    at: datetime
    position: int
    norms: str | None
    mind_change: MindChange | None
    contacts: str = ""  # A digest of them.


@dataclass(frozen=True)
class Change:
    before: Mark
    after: Mark
    added: Several
    ended: Several  # Replaced or, if nothing was added, revoked.
    once: Several  # The parts of a one-time answer, each with the id of its question.
    ended_positions: list[int]
    lapsed_refusals: dict[str, datetime]  # One-time refusals that it ended, and until when each would have held.


@dataclass(frozen=True)
class Receipt:
    """What came of a form: the response, and what it changed."""

    location: str
    cookies: list[str]
    page: str | None
    changes: list[Change]
    undone: bool = False
