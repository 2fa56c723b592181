"""What the dry runs of a period would have come to."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(kw_only=True)
class Tally:
    allow: int = 0
    deny: int = 0
    escalate: int = 0


@dataclass
class NamedTally(Tally):
    name: str


@dataclass
class FlowTally(Tally):
    data_type: str
    data_recipient: str
    transmission_principle: str


@dataclass(frozen=True)
class ShadowReport:
    """`decisions` counts flows, `checks` whole checks, and `calls` both those and other calls for decisions.

    `calls_with_broad_answers` is what they would come to if each user had given the three broad answers. Each list has
    its 20 most often stopped entries.

    Nobody answers a dry run, so a flow escalates each time that it comes. `distinct_questions` counts it once for each
    user. Unless it is `complete`, the report has only the period's latest 100,000 dry runs, and `since` is the first.
    """

    since: datetime
    until: datetime
    complete: bool
    users: int
    decisions: Tally
    checks: Tally
    calls: Tally
    calls_with_broad_answers: Tally
    users_without_answers: int
    distinct_questions: int
    reasons: list[NamedTally]
    agents: list[NamedTally]
    rules: list[NamedTally]
    flows: list[FlowTally]
