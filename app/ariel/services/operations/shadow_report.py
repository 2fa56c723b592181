"""Sums up the dry runs, so that a team can see what enforcing would do."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from heapq import nsmallest
from itertools import islice
from typing import TypeVar

from ariel import limits
from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Outcome
from ariel.errors import Invalid
from ariel.ladders.hints import NO_HINTS
from ariel.learning.broad_questions import BROAD_QUESTIONS
from ariel.records import Paging, now
from ariel.records.decisions import Decision
from ariel.records.shadow import FlowTally, NamedTally, ShadowReport, Tally
from ariel.services.accounts.users import reading
from ariel.services.decisions.placement import as_an_action
from ariel.services.runtime import Runtime
from ariel.store import decisions, users
from ariel.terms.flow import Judgment
from ariel.terms.norms import Norms

Name = TypeVar("Name", str, tuple[str, str, str])

_PERIOD = timedelta(days=7)
_LISTED = 20


def shadow_report(
    runtime: Runtime, since: datetime | None = None, until: datetime | None = None, user_id: str | None = None
) -> ShadowReport:
    until = until or now()
    since = since or until - _PERIOD
    if since >= until:
        raise Invalid("since", "must be before `until`, which defaults to now")
    sums, log = _Sums(runtime.norms), _dry_runs(runtime, since, until, user_id)
    oldest = until
    for made in islice(log, limits.REPORTED_DRY_RUNS):
        sums.add(made)
        oldest = made.created_at
    complete = next(log, None) is None
    return ShadowReport(
        since=since if complete else oldest,
        until=until,
        complete=complete,
        users=len(sums.users),
        decisions=Tally(**_by_outcome(sums.outcomes)),
        checks=Tally(**_by_outcome(Counter(sums.checks.values()))),
        calls=_calls(sums.calls),
        calls_with_broad_answers=_calls(sums.calls_if_broad),
        users_without_answers=_without_answers(runtime, sums.users),
        distinct_questions=len(sums.questions),
        reasons=[NamedTally(name, **counts) for name, counts in _most_stopped(sums.reasons)],
        agents=[NamedTally(name, **counts) for name, counts in _most_stopped(sums.agents)],
        rules=[NamedTally(name, **counts) for name, counts in _most_stopped(sums.rules)],
        flows=[FlowTally(data, to, why, **counts) for (data, to, why), counts in _most_stopped(sums.flows)],
    )


def _dry_runs(runtime: Runtime, since: datetime, until: datetime, user_id: str | None) -> Iterator[Decision]:
    """Newest first. It holds no connection between pages."""
    paging: Paging | None = Paging(None, limits.PAGE_ITEMS)
    while paging:
        with reading(runtime, user_id) if user_id else runtime.database.read() as connection:
            page = decisions.dry_runs(connection, user_id, since, until, paging)
        yield from page.items
        paging = Paging(page.next, limits.PAGE_ITEMS) if page.next else None


class _Sums:
    def __init__(self, norms: Norms) -> None:
        answers = [Judgment("", each.flow, each.judgment, place) for place, each in enumerate(BROAD_QUESTIONS[:3])]
        self._broad = Profile(answers, None, Policy(), norms)
        self.calls: dict[object, set[Outcome]] = defaultdict(set)
        self.calls_if_broad: dict[object, set[Outcome]] = defaultdict(set)
        self.users: set[str] = set()
        self.questions: set[object] = set()
        self.outcomes: Counter[Outcome] = Counter()
        self.checks: dict[str, Outcome] = {}
        self.reasons: dict[str, Counter[Outcome]] = defaultdict(Counter)
        self.agents: dict[str, Counter[Outcome]] = defaultdict(Counter)
        self.rules: dict[str, Counter[Outcome]] = defaultdict(Counter)
        self.flows: dict[tuple[str, str, str], Counter[Outcome]] = defaultdict(Counter)

    def add(self, made: Decision) -> None:
        flow, outcome = made.flow, made.decision
        self.users.add(made.user_id)
        self.outcomes[outcome] += 1
        self.reasons[made.reason][outcome] += 1
        self.agents[made.agent][outcome] += 1
        self.flows[flow.data_type, flow.data_recipient, flow.transmission_principle][outcome] += 1
        call = made.check.id if made.check else (made.user_id, made.key_id, made.created_at)
        self.calls[call].add(outcome)
        self.calls_if_broad[call].add("allow" if self._is_settled_broadly(made) else outcome)
        if made.rule:
            self.rules[made.rule.name][outcome] += 1
        if made.check:
            self.checks[made.check.id] = made.check.decision
        # A check that is denied asks nothing.
        if outcome == (made.check.decision if made.check else outcome) == "escalate":
            self.questions.add((made.user_id, flow))

    def _is_settled_broadly(self, made: Decision) -> bool:
        """A question that comes of a no would stay one."""
        if made.decision != "escalate" or made.reason in (
            "rule",
            "refused_before",
            "withdrawn",
            "pinned",
            "not_inferred",
        ):
            return False
        is_action = made.check is not None and made.check.tool == made.flow.transmission_principle
        hints = as_an_action(made.flow, NO_HINTS, self._broad.norms) if is_action else NO_HINTS
        return decide(Request(made.flow, made.recipient_role), self._broad, hints).reason in ("exact", "implied")


def _calls(outcomes: Mapping[object, set[Outcome]]) -> Tally:
    order: tuple[Outcome, ...] = ("deny", "escalate", "allow")
    return Tally(**_by_outcome(Counter(min(each, key=order.index) for each in outcomes.values())))


def _without_answers(runtime: Runtime, user_ids: set[str]) -> int:
    with runtime.database.read() as connection:
        return sum(users.get(connection, each).history_revision == 0 for each in user_ids)


def _most_stopped(sums: Mapping[Name, Counter[Outcome]]) -> list[tuple[Name, dict[str, int]]]:
    def rank(name: Name) -> tuple[int, int, Name]:
        return -sums[name]["deny"] - sums[name]["escalate"], -sums[name]["allow"], name

    return [(name, _by_outcome(sums[name])) for name in nsmallest(_LISTED, sums, key=rank)]


def _by_outcome(counts: Counter[Outcome]) -> dict[str, int]:
    return {str(outcome): count for outcome, count in counts.items()}
