"""Notices that a user overturns inferred decisions clearly more often than their confidence predicts."""

from collections.abc import Mapping
from itertools import islice

from ariel.advice.mind_change import Reviewed, find_mind_change
from ariel.engine.ruling import outcome_of
from ariel.records.decisions import Decision
from ariel.store import decisions, judgments, reviews, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.terms.flow import Verdict
from ariel.terms.norms import Norms

_REVIEWS = 10
_DECISIONS = 20


def recently_inferred(connection: Connection, norms: Norms, user_id: str) -> dict[str, Decision]:
    """The latest inferred decision on each flow, by its digest, newest first."""
    latest: dict[str, Decision] = {}
    for decision in decisions.inferred(connection, user_id):
        latest.setdefault(digest_flow(norms.key(decision.flow)), decision)
    return latest


def notice_mind_change(
    connection: Connection, norms: Norms, user_id: str, verdicts: Mapping[str, Verdict], *, corrected: bool
) -> None:
    """Follows new judgments, given by flow digest. The caller holds the user's lock."""
    state = users.get(connection, user_id)
    after, position, change = state.mind_change.noticed if state.mind_change else 0, state.history_revision, None
    if reviews.close(connection, user_id, verdicts, position):
        change = find_mind_change(reviews.checks(connection, user_id, after, _REVIEWS), position)
    if corrected and not change:
        change = find_mind_change(_checks_of_the_log(connection, norms, user_id, after), position)
    if change:
        users.change(connection, user_id, mind_change_after=change.after, mind_change_noticed=change.noticed)


def _checks_of_the_log(connection: Connection, norms: Norms, user_id: str, after: int) -> list[Reviewed]:
    """People correct only what was wrong, so the decisions that they left alone count as right."""
    recent = dict(islice(recently_inferred(connection, norms, user_id).items(), _DECISIONS))
    judged, checks = judgments.of_flows(connection, user_id, recent), []
    for flow_digest, decision in recent.items():
        if (judgment := judged.get(flow_digest)) is None or judgment.position > after:
            overturned = judgment and outcome_of(judgment.verdict) != decision.decision
            checks.append(Reviewed(decision.confidence, judgment.position if judgment and overturned else None))
    return checks
