"""Finds the rule that would void an approval, so that nobody is offered one."""

from collections.abc import Iterable

from ariel.engine.flow import Flow
from ariel.engine.rules import strictest
from ariel.engine.ruling import RuleMatch
from ariel.records.judgments import Judged
from ariel.services.decisions.snapshots import Loaded
from ariel.services.runtime import Runtime
from ariel.store import users


def rule_on(runtime: Runtime, loaded: Loaded, flow: Flow, role: str | None = None) -> RuleMatch | None:
    """Any rule voids a remembered yes, and one that denies voids a one-time yes too."""
    return loaded.rules.match(flow, role, loaded.profile.policy.parties, runtime.placer.purpose(flow, loaded))


def voiding(runtime: Runtime, loaded: Loaded, given: Iterable[Judged]) -> RuleMatch | None:
    """The strictest rule on the approvals among these."""
    return strictest(rule_on(runtime, loaded, each.flow, each.role) for each in given if each.verdict == "appropriate")


def find_rule(runtime: Runtime, user_id: str, flow: Flow, role: str | None = None) -> RuleMatch | None:
    with runtime.database.read() as connection:
        loaded = runtime.profiles.current(connection, users.get(connection, user_id))
    return rule_on(runtime, loaded, flow, role)
