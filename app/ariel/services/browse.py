"""Reads a user's judgments, questions, decisions and ladders."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from ariel.engine.flow import PARAMETERS
from ariel.engine.ontology import Ladder
from ariel.engine.ruling import Outcome, Reason
from ariel.records import (
    Decision,
    Escalation,
    EscalationStatus,
    JudgmentRecord,
    JudgmentStatus,
    Key,
    Level,
    OntologyVersion,
    OntologyView,
    Page,
    Paging,
)
from ariel.services.runtime import Runtime
from ariel.store import decisions, escalations, judgments, ontologies, users
from ariel.store.database import Connection


@contextmanager
def _reading(runtime: Runtime, user_id: str) -> Iterator[Connection]:
    """An unknown user is an error, not an empty list."""
    with runtime.database.read() as connection:
        users.get(connection, user_id)
        yield connection


def list_judgments(
    runtime: Runtime, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    with _reading(runtime, user_id) as connection:
        return judgments.listing(connection, user_id, status, paging)


def list_escalations(
    runtime: Runtime, user_id: str, status: EscalationStatus | None, paging: Paging
) -> Page[Escalation]:
    with _reading(runtime, user_id) as connection:
        return escalations.listing(connection, user_id, status, paging)


def list_decisions(
    runtime: Runtime, user_id: str, outcome: Outcome | None, reason: Reason | None, paging: Paging
) -> Page[Decision]:
    with _reading(runtime, user_id) as connection:
        return decisions.listing(connection, user_id, outcome, reason, paging)


def get_decision(runtime: Runtime, caller: Key, decision_id: str) -> Decision:
    with runtime.database.read() as connection:
        return decisions.get(connection, caller.user_id, decision_id)


def list_ontologies(runtime: Runtime, user_id: str, paging: Paging) -> Page[OntologyVersion]:
    with _reading(runtime, user_id) as connection:
        return ontologies.listing(connection, user_id, paging)


def get_ontology(
    runtime: Runtime, user_id: str, version: int | None = None, subject: str | None = None
) -> OntologyView:
    """The given version, or the one in force. The subject defaults to the user, or else the one most judged."""
    with runtime.database.read() as connection:
        state = users.get(connection, user_id)
        caught_up = state.built_revision == state.history_revision or not judgments.count_standing(connection, user_id)
        version = version or state.ontology_version
        if version is None:
            return OntologyView(None, caught_up, None, None, None, [], {parameter: [] for parameter in PARAMETERS})
        about, ontology = ontologies.get(connection, user_id, version)
    stances, own = ontology.stances, runtime.norms.roles.name(subject or "user")
    if subject is None and own not in stances:
        own = max(
            stances, key=lambda each: sum(len(ladder.rungs) for ladder in stances[each].ladders.values()), default=own
        )
    ladders = {
        parameter: _levels(stances[own].ladders[parameter] if own in stances else Ladder({}), descriptions)
        for parameter, descriptions in ontology.descriptions.items()
    }
    up_to_date = caught_up and version == state.ontology_version
    return OntologyView(version, up_to_date, about.generator, about.created_at, own, sorted(stances), ladders)


def _levels(ladder: Ladder, descriptions: dict[int, str]) -> list[Level]:
    terms = defaultdict(list)
    for _, rung in sorted(ladder.rungs.items()):
        terms[rung.level].append(rung.term)
    return [Level(level, description, terms[level]) for level, description in sorted(descriptions.items())]
