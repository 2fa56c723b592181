"""Closes the pending questions that the engine can now decide, so that the user is not asked them."""

from contextlib import suppress

from ariel.engine.decide import decide
from ariel.engine.profile import Request
from ariel.errors import NotFound, Unavailable
from ariel.records.escalations import Escalation, EscalationStatus
from ariel.services.decisions.snapshots import Loaded
from ariel.services.escalations.close import close_escalation
from ariel.services.runtime import Runtime
from ariel.store import escalations, users


def settle(runtime: Runtime, user_id: str) -> None:
    """Follows a change that is already committed, so a fault here only leaves questions open."""
    with suppress(NotFound, Unavailable):
        with runtime.database.read() as connection:
            if not (questions := escalations.pending(connection, user_id)):
                return
            loaded = runtime.profiles.current(connection, users.get(connection, user_id))
        settled = {question.id: status for question in questions if (status := _status(runtime, loaded, question))}
        if not settled:
            return
        with runtime.database.write() as connection:
            if users.get(connection, user_id, lock=True).stamp != loaded.state.stamp:
                return
            for question in escalations.pending(connection, user_id):
                if question.id in settled:
                    close_escalation(connection, runtime, question, settled[question.id])
            users.change(connection, user_id)


def _status(runtime: Runtime, loaded: Loaded, question: Escalation) -> EscalationStatus | None:
    profile, placements, mapped = runtime.placer.place(question.flow, loaded)
    ask, infer = question.reason == "asked", question.reason != "not_inferred"
    outcome = decide(Request(question.flow, ask, None, placements, mapped, infer), profile).outcome
    return None if outcome == "escalate" else "approved" if outcome == "allow" else "denied"
