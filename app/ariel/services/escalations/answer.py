"""Answers and cancels escalations."""

from collections.abc import Collection

from ariel import limits
from ariel.engine.flow import Verdict
from ariel.errors import Conflict, Invalid
from ariel.records import now
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.read import find_escalation, get_escalation
from ariel.services.escalations.settle import changing
from ariel.services.judgments.record import record_one, status_for
from ariel.services.runtime import Runtime
from ariel.store import escalations, users
from ariel.store.database import Connection


def _find_locked(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    users.get(connection, find_escalation(connection, caller, escalation_id).user_id, lock=True)
    return find_escalation(connection, caller, escalation_id)


def answer(
    runtime: Runtime, caller: Key, escalation_id: str, verdict: Verdict, *, remember: bool, keep: Collection[str] = ()
) -> Escalation:
    """Giving the same answer again changes nothing."""
    if keep and not remember:
        raise Invalid("keep", "needs a lasting refusal")
    status = status_for(verdict)
    with changing(runtime, get_escalation(runtime, caller, escalation_id).user_id) as connection:
        question = _find_locked(connection, caller, escalation_id)
        if (question.status, question.remember) == (status, remember):
            return question
        # Until it would have expired, the user's own word may replace what other judgments settled.
        inferred = question.status in ("approved", "denied") and question.remember is None
        if question.status != "pending" and not (inferred and question.expires_at > now()):
            raise Conflict(f"This escalation is already {question.status}.")
        if remember:
            close_escalation(connection, runtime, question, status, remember=True)
            record_one(
                connection, runtime, question.user_id, question.flow, verdict, "answer", keep, question.recipient_role
            )
        else:
            # A used yes counts only for retries of the request that used it, which another yes need not end.
            earlier = [
                once.judgment.id
                for once in escalations.one_time_answers(connection, question.user_id)
                if once.key_id == question.key_id
                and runtime.norms.key(once.judgment.flow) == runtime.norms.key(question.flow)
                and not (once.spent and verdict == "appropriate")
            ]
            escalations.lapse(connection, question.user_id, earlier)
            close_escalation(
                connection, runtime, question, status, remember=False, once_until=now() + limits.ONE_TIME_ANSWER
            )
            users.change_escalations(connection, question.user_id)
        return find_escalation(connection, caller, escalation_id)


def cancel(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if question.status == "pending":
            close_escalation(connection, runtime, question, "cancelled")
            users.change_escalations(connection, question.user_id)
        elif question.status != "cancelled":
            raise Conflict(f"This escalation is already {question.status}.")
        return find_escalation(connection, caller, escalation_id)
