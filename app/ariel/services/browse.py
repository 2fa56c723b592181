"""Reads a user's judgments, questions and decisions."""

from collections.abc import Iterator
from contextlib import contextmanager

from ariel.engine.flow import TERMS
from ariel.engine.ruling import Outcome, Reason
from ariel.engine.terms import fold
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


def search_judgments(runtime: Runtime, user_id: str, text: str, paging: Paging) -> Page[JudgmentRecord]:
    """The standing judgments whose terms, as typed or by their names in the norms, hold every word."""
    words = fold(text).split()
    with runtime.database.read() as connection:
        profile = runtime.profiles.current(connection, users.get(connection, user_id)).profile
        found = [
            judgment.position
            for history in profile.histories.values()
            for key, judgment in zip(history.keys, history.judgments, strict=True)
            if (terms := " ".join([*key, *(fold(getattr(judgment.flow, name)) for name in TERMS)]))
            and all(word in terms for word in words)
        ]
        return judgments.among(connection, user_id, found, paging)


def get_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> JudgmentRecord:
    with reading(runtime, user_id) as connection:
        return judgments.get(connection, user_id, judgment_id)


def list_escalations(
    runtime: Runtime, user_id: str, status: EscalationStatus | None, paging: Paging
) -> Page[Escalation]:
    with reading(runtime, user_id) as connection:
        return escalations.listing(connection, user_id, status, paging)


def list_decisions(
    runtime: Runtime, user_id: str, outcome: Outcome | None, reason: Reason | None, key_id: str | None, paging: Paging
) -> Page[Decision]:
    with reading(runtime, user_id) as connection:
        return decisions.listing(connection, user_id, {"decision": outcome, "reason": reason, "key_id": key_id}, paging)


def get_decision(runtime: Runtime, caller: Key, decision_id: str) -> Decision:
    with runtime.database.read() as connection:
        return decisions.get(connection, caller.user_id, decision_id)
