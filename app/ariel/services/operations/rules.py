"""Keeps the operator's rules. A change binds the next decision on every replica, and settles waiting questions."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from ariel import limits
from ariel.advice.unknown_terms import warnings_on
from ariel.engine.statement import of_rule
from ariel.errors import Invalid, NotFound, Unavailable
from ariel.inputs.rules import RuleInput
from ariel.records import Page, Paging, new_id, now
from ariel.records.rules import AddedRule, RuleRecord
from ariel.services.accounts.users import reading
from ariel.services.escalations.settle import try_to_settle
from ariel.services.runtime import Runtime
from ariel.store import escalations, jobs, rules
from ariel.store.database import Connection
from ariel.terms.meaning import EVERYONE, TASK_NEEDS
from ariel.terms.norms import Norms

_SETTLED_AT_ONCE = 20  # Users. The worker sees to the others.


def list_rules(runtime: Runtime, paging: Paging, user_id: str | None = None) -> Page[RuleRecord]:
    """Every rule binds every user, so `user_id` only has to exist."""
    with reading(runtime, user_id) if user_id else runtime.database.read() as connection:
        return rules.listing(connection, paging)


def create_rule(runtime: Runtime, wanted: RuleInput) -> AddedRule:
    _check(runtime.norms, wanted)
    given = wanted.model_dump()
    given["except_recipients"] = tuple(wanted.except_recipients)
    rule = RuleRecord(id=new_id(), created_at=now(), **given)
    with _changing(runtime) as connection:
        if rules.count(connection) >= limits.RULES:
            raise Invalid("name", f"there can be at most {limits.RULES} rules")
        rules.add(connection, rule)
    return AddedRule(**vars(rule), warnings=warnings_on(of_rule(rule, runtime.norms)))


def delete_rule(runtime: Runtime, rule_id: str) -> None:
    with _changing(runtime) as connection:
        rules.remove(connection, rule_id)


def settle_next(runtime: Runtime) -> bool:
    """Settles one user's questions after a change of the rules. Returns whether any user was due."""
    with runtime.database.write() as connection:
        job = jobs.claim(connection, "settle", now() + timedelta(seconds=runtime.settings.lease_seconds))
    with suppress(NotFound):  # An erased user's job is gone too.
        if job and try_to_settle(runtime, job.user_id):
            with runtime.database.write() as connection:
                jobs.finish(connection, job)
    return job is not None


@contextmanager
def _changing(runtime: Runtime) -> Iterator[Connection]:
    with runtime.database.write() as connection:
        rules.change(connection)
        yield connection
        jobs.add_for_each(connection, "settle", escalations.users_with_pending(connection))
    with suppress(Unavailable):
        for _ in range(_SETTLED_AT_ONCE):
            if not settle_next(runtime):
                break


def _check(norms: Norms, wanted: RuleInput) -> None:
    if wanted.data_type and norms.data_types.name(wanted.data_type) == TASK_NEEDS:
        raise Invalid("data_type", "must be a kind of data, or be left out to mean any")
    if any(each.name == EVERYONE for typed in wanted.except_recipients for each in norms.parties.members(typed)):
        raise Invalid("except_recipients", "must not take in everyone, since the rule would then do nothing")
