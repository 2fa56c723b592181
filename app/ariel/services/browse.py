"""Reads a user's judgments, questions and decisions."""

from collections.abc import Iterator
from contextlib import contextmanager

from ariel.engine.ruling import Outcome, Reason
from ariel.records import (
    Decision,
    Escalation,
    EscalationStatus,
    JudgmentRecord,
    JudgmentStatus,
    Key,
    Page,
    Paging,
)
from ariel.services.runtime import Runtime
from ariel.store import decisions, escalations, judgments, users
from ariel.store.database import Connection


@contextmanager
def reading(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    """An unknown user is an error, not an empty list."""
    with runtime.database.read() as connection:
        users.get(connection, user_id)
        yield connection


def list_judgments(
    runtime: Runtime, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    with reading(runtime, user_id) as connection:
        return judgments.listing(connection, user_id, status, paging)


def list_escalations(
    runtime: Runtime, user_id: str, status: EscalationStatus | None, paging: Paging
) -> Page[Escalation]:
    with reading(runtime, user_id) as connection:
        return escalations.listing(connection, user_id, status, paging)


def list_decisions(
    runtime: Runtime, user_id: str, outcome: Outcome | None, reason: Reason | None, paging: Paging
) -> Page[Decision]:
    with reading(runtime, user_id) as connection:
        return decisions.listing(connection, user_id, outcome, reason, paging)


def get_decision(runtime: Runtime, caller: Key, decision_id: str) -> Decision:
    with runtime.database.read() as connection:
        return decisions.get(connection, caller.user_id, decision_id)
