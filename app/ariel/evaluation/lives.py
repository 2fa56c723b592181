"""People's tool calls in the order they came. Each person starts from nothing, and answers only what is asked."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ariel.engine.profile import Policy, Profile
from ariel.errors import Invalid
from ariel.evaluation.scores import Scores, score
from ariel.evaluation.subject import Engine
from ariel.evaluation.trials import Track, Trial
from ariel.files.judgments import read_rows
from ariel.ladders.timeline import with_judgment
from ariel.terms.flow import Flow, Judgment, Verdict
from ariel.terms.meaning import ANY_PURPOSE, EVERYONE, TASK_NEEDS, USER

_ROUTINE = Judgment("0", Flow(TASK_NEEDS, USER, "agent", EVERYONE, ANY_PURPOSE), "appropriate", 0)


class Event(NamedTuple):
    """One flow of a tool call, and what the person would say to it."""

    call: str
    week: int
    flow: Flow
    role: str | None
    verdict: Verdict


class Life(NamedTuple):
    person: str
    events: list[Event]


@dataclass(frozen=True, slots=True)
class Lived:
    scores: Scores
    weeks: dict[int, Scores]
    escalations: dict[str, int]  # By reason.


@dataclass(frozen=True, slots=True)
class LivesReport:
    people: int
    roles: bool
    routine: bool
    embeddings: bool
    modes: dict[str, Lived]


def read_lives(name: str, data: bytes) -> list[Life]:
    """A file with no `user` column is one person's. With no `call` column, each row is a call."""
    people: dict[str, list[Event]] = defaultdict(list)
    for number, (flow, verdict, cells) in enumerate(
        read_rows(io.BytesIO(data), ("user", "call", "day", "role")), start=1
    ):
        user, call, day = (
            cells.get(column, default).strip()
            for column, default in (("user", USER), ("call", str(number)), ("day", "1"))
        )
        if not (user and call):
            raise Invalid(f"judgment {number}, {'call' if user else 'user'}", "must not be empty")
        day = re.sub(r"\.00?$", "", day)  # As a spreadsheet may write a whole number.
        if not re.fullmatch("[0-9]{1,6}", day) or int(day) < 1:
            raise Invalid(f"judgment {number}, day", "must be a whole number, counted from 1")
        role = cells.get("role", "").strip() or cells.get("recipient_role", "").strip() or None
        people[user].append(Event(call, (int(day) - 1) // 7 + 1, flow, role, verdict))
    if not people:
        raise Invalid("file", "has no judgments")
    return [Life(f"{name}: {user}", events) for user, events in people.items()]


def study_lives(
    lives: Sequence[Life], engine: Engine, policies: Sequence[Policy], track: Track, *, roles: bool, routine: bool
) -> LivesReport:
    """With `roles`, the agent declares each recipient's. With `routine`, people first allow what a task needs."""
    if roles and not any(event.role for life in lives for event in life.events):
        raise Invalid("--roles", "needs a role column, with a role in it")
    modes = {}
    for policy in policies:
        weeks: dict[int, list[Trial]] = defaultdict(list)
        for life in track(lives, description=f"Lives, {policy.mode}"):
            for week, trial in _live(life, [_ROUTINE] if routine else [], engine, policy, roles=roles):
                weeks[week].append(trial)
        trials = [trial for week in weeks.values() for trial in week]
        reasons = Counter(trial.reason for trial in trials if trial.outcome == "escalate")
        by_week = {week: score(weeks[week]) for week in sorted(weeks)}
        modes[str(policy.mode)] = Lived(score(trials), by_week, dict(reasons.most_common()))
    return LivesReport(len(lives), roles, routine, engine.resemblance is not None, modes)


def _live(
    life: Life, history: list[Judgment], engine: Engine, policy: Policy, *, roles: bool
) -> Iterator[tuple[int, Trial]]:
    """A call is decided whole before any of it is answered. A wrong decision goes unnoticed, so it teaches nothing."""
    profile: Profile | None = None
    position = 0
    for _, call in groupby(life.events, key=lambda event: event.call):
        profile = profile or engine.profile(history, policy)
        asked = False
        for event in call:
            role = event.role if roles else None
            ruling = engine.decide(profile, {}, event.flow, role)
            yield event.week, Trial(life.person, event.verdict, ruling.outcome, ruling.reason, ruling.confidence)
            if ruling.outcome == "escalate":
                asked, position = True, position + 1
                answer = Judgment(str(position), event.flow, event.verdict, position, role=role)
                history = with_judgment(history, answer, engine.norms)
        if asked:
            profile = None
