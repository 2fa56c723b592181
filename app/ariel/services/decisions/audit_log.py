"""Reads the decisions that were made for a user."""

from ariel.engine.ruling import Outcome, Reason
from ariel.records import Page, Paging
from ariel.records.accounts import Key
from ariel.records.decisions import Decision
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import decisions


def list_decisions(
    runtime: Runtime,
    user_id: str,
    outcome: Outcome | None,
    reason: Reason | None,
    key_id: str | None,
    paging: Paging,
    *,
    dry_run: bool | None = None,
) -> Page[Decision]:
    wanted = {"decision": outcome, "reason": reason, "key_id": key_id or None, "dry_run": dry_run}
    with reading(runtime, user_id) as connection:
        return decisions.listing(connection, user_id, wanted, paging)


def get_decision(runtime: Runtime, caller: Key, decision_id: str) -> Decision:
    with runtime.database.read() as connection:
        return decisions.get(connection, caller.user_id, decision_id)
