"""What has become of a logged decision: the log never changes, but the answers that it cites do."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from ariel.engine.request import Request
from ariel.engine.ruling import Outcome
from ariel.errors import NotFound
from ariel.records.accounts import Key
from ariel.records.decisions import Decision
from ariel.records.escalations import Escalation
from ariel.records.judgments import JudgmentRecord
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.escalations.read import get_escalation
from ariel.services.escalations.settle import ruling_on
from ariel.services.runtime import Runtime
from ariel.store import decisions, judgments, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.terms.flow import Flow

Fate = Literal["standing", "overruled", "reversed", "forgotten", "expired"]


@dataclass(frozen=True)
class Aftermath:
    fates: dict[str, Fate]  # By the id of each precedent.
    question: Escalation | None  # Unless retention has removed it.
    later: JudgmentRecord | None  # The standing judgment of this very flow, if it came after the decision.
    today: Outcome  # What the same request would get now.
    parts: list[Decision]  # Of its call, itself among them.


def aftermath_of(runtime: Runtime, caller: Key, made: Decision) -> Aftermath:
    question = None
    if made.escalation:
        with suppress(NotFound):
            question = get_escalation(runtime, caller, made.escalation.id)
    with runtime.database.read() as connection:
        loaded = runtime.profiles.current(connection, users.get(connection, made.user_id))
        fates = {each.judgment_id: _fate(connection, runtime, loaded, each.judgment_id) for each in made.precedents}
        standing = _standing(connection, runtime, made.user_id, made.flow)
        parts = decisions.of_its_call(connection, made)
    later = standing if standing and standing.created_at > made.created_at else None
    request = Request(made.flow, role=made.recipient_role)
    today = ruling_on(runtime, loaded, request, made.key_id, made.tool).outcome
    return Aftermath(fates, question, later, today, parts)


def _standing(connection: Connection, runtime: Runtime, user_id: str, flow: Flow) -> JudgmentRecord | None:
    return judgments.standing_record(connection, user_id, digest_flow(runtime.norms.key(flow)))


def _fate(connection: Connection, runtime: Runtime, loaded: UserSnapshot, judgment_id: str) -> Fate:
    user_id = loaded.state.user.id
    try:
        cited = judgments.get(connection, user_id, judgment_id)
    except NotFound:
        return "forgotten"  # It was undone, or deleted for good.
    # Whatever became of it, what counts is the answer that stands for its flow now.
    current = cited if cited.status == "standing" else _standing(connection, runtime, user_id, cited.flow)
    if current is None:
        return "expired" if cited.status == "expired" else "forgotten"
    if current.judgment != cited.judgment:
        return "reversed"
    return "overruled" if overruled(runtime, loaded, [current]) else "standing"


def overruled(runtime: Runtime, loaded: UserSnapshot, standing: Iterable[JudgmentRecord]) -> set[str]:
    """The ids of the approvals that a refusal of another flow wins over."""
    rulings = {
        each.id: ruling_on(runtime, loaded, Request(each.flow, role=each.recipient_role), each.key_id)
        for each in standing
        if each.judgment == "appropriate"
    }
    return {name for name, ruling in rulings.items() if ruling.outcome == "deny" and ruling.reason != "rule"}
