"""Finds the rule that would void an approval, so that nobody is offered one."""

from collections.abc import Iterable

from ariel.engine.request import Request
from ariel.engine.ruling import RuleMatch
from ariel.engine.stated import said_of
from ariel.ladders.hints import Hints
from ariel.records.judgments import Judged
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.runtime import Runtime
from ariel.terms.flow import Flow


def rule_on(runtime: Runtime, loaded: UserSnapshot, flow: Flow, role: str | None = None) -> RuleMatch | None:
    """Any rule voids a remembered yes, and one that denies voids a one-time yes too."""
    if not loaded.rules.statements.all:
        return None
    request, hints = Request(flow, rules=loaded.rules.statements), Hints(purpose=runtime.placer.purpose(flow, loaded))
    return _strictest(said_of(each, request, loaded.profile).rule for each in loaded.profile.parse(flow, role, hints))


def voiding(runtime: Runtime, loaded: UserSnapshot, given: Iterable[Judged]) -> RuleMatch | None:
    """The strictest rule on the approvals among these."""
    return _strictest(rule_on(runtime, loaded, each.flow, each.role) for each in given if each.verdict == "appropriate")


def find_rule(runtime: Runtime, user_id: str, flow: Flow, role: str | None = None) -> RuleMatch | None:
    return rule_on(runtime, runtime.load(user_id), flow, role)


def _strictest(found: Iterable[RuleMatch | None]) -> RuleMatch | None:
    return min(filter(None, found), key=lambda each: each.strictness, default=None)
