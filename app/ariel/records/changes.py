"""A change to a user's answers, as it is previewed and as it is undone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ariel.engine.ruling import Outcome
from ariel.ladders.timeline import MindChange
from ariel.records.escalations import Settlement
from ariel.records.ontologies import Pin
from ariel.records.parties import PartyRecord
from ariel.terms.flow import LASTING, Flow, Limit, Verdict


@dataclass(frozen=True)
class Named:
    id: str
    flow: Flow
    verdict: Verdict
    limit: Limit = LASTING


@dataclass(frozen=True)
class Several:
    """The first few of `count` answers."""

    first: list[Named]
    count: int


@dataclass(frozen=True)
class Arrangements:
    """What a user has set beside their judgments."""

    parties: Sequence[PartyRecord] = ()
    pins: Sequence[Pin] = ()
    settings: Sequence[tuple[str, str | bool]] = ()
    kept: Sequence[str] = ()
    misread: Sequence[str] = ()  # Sentences, by their digests.

    def __sub__(self, other: "Arrangements") -> "Arrangements":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Arrangements(*([each for each in own if each not in theirs] for own, theirs in pairs))


@dataclass(frozen=True)
class Mark:
    """Where a user's history stood."""

    at: datetime
    position: int
    norms: str | None
    mind_change: MindChange | None
    arrangements: str = ""  # A digest of them.
    answered_once: Sequence[str] = ()  # The ids of the one-time answers in force.


@dataclass(frozen=True)
class Rewrite:
    """Puts `rows` in the place of the judgments at these positions, and gives reviews a status and a position."""

    positions: list[int]
    rows: list[dict[str, str | int | None]]  # As stored, with times in ISO 8601.
    reviews: dict[str, tuple[str, int | None]]


@dataclass(frozen=True)
class Change:
    before: Mark
    after: Mark
    ended_positions: list[int]
    lapsed_refusals: dict[str, datetime]  # One-time refusals that it ended, and until when each would have held.
    answered_once: str | None = None  # The id of the question, if that is all that it did.
    removed: Arrangements = Arrangements()
    arranged: Arrangements = Arrangements()
    way_back: Rewrite | None = None  # Of an Undo, since what that deletes is nowhere else.


@dataclass(frozen=True)
class Shift:
    """A request that Ariel decides differently after a change. With a `key_id`, that is so when this key asks."""

    flow: Flow
    after: Outcome
    role: str | None = None
    key_id: str | None = None


@dataclass(frozen=True)
class Effect:
    """All that a change does, as the engine decides before and after it."""

    added: Several
    ended: Several
    shifts: list[Shift]  # Of the requests that were tried, the likeliest to be asked first.
    lifted: Several  # The refusals that no longer deny something.
    overruled: Several  # The approvals that no longer hold.
    settled: list[Settlement]
    agents: dict[str, str]  # The names of the keys above.
    revision: int  # Of the history that it was made on.


@dataclass(frozen=True)
class Receipt:
    """What came of a form: the response, and what it changed."""

    location: str
    cookies: list[str]
    page: str | None
    changes: list[Change]
    undone: bool = False
    effect: Effect | None = None
