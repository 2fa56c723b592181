"""Answers and cancels escalations."""

from ariel import limits
from ariel.engine.flow import Verdict
from ariel.errors import Conflict
from ariel.records import now
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.read import find_escalation
from ariel.services.escalations.settle import settle
from ariel.services.judgments.record import prepare, record, status_for
from ariel.services.runtime import Runtime
from ariel.store import escalations, users
from ariel.store.database import Connection


def _find_locked(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    users.get(connection, find_escalation(connection, caller, escalation_id).user_id, lock=True)
    return find_escalation(connection, caller, escalation_id)


def answer(runtime: Runtime, caller: Key, escalation_id: str, verdict: Verdict, *, remember: bool) -> Escalation:
    """Giving the same answer again changes nothing."""
    status = status_for(verdict)
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if (question.status, question.remember) == (status, remember):
            return question
        # Until it would have expired, the user's own word may replace what other judgments settled.
        inferred = question.status in ("approved", "denied") and question.remember is None
        if question.status != "pending" and not (inferred and question.expires_at > now()):
            raise Conflict(f"This escalation is already {question.status}.")
        if remember:
            close_escalation(connection, runtime, question, status, remember=True)
            prepared = prepare(runtime.norms, [(question.flow, verdict)], "answer")
            record(connection, runtime, question.user_id, prepared)
        else:
            # A used yes counts only for retries of the request that used it, which another yes need not end.
            earlier = [
                once.escalation_id
                for once in escalations.one_time_answers(connection, question.user_id)
                if once.key_id == question.key_id
                and runtime.norms.key(once.flow) == runtime.norms.key(question.flow)
                and not (once.spent and verdict == "appropriate")
            ]
            escalations.lapse(connection, question.user_id, earlier)
            close_escalation(
                connection, runtime, question, status, remember=False, once_until=now() + limits.ONE_TIME_ANSWER
            )
            users.change(connection, question.user_id)
        answered = find_escalation(connection, caller, escalation_id)
    if remember:
        settle(runtime, question.user_id)
    return answered


def cancel(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if question.status == "pending":
            close_escalation(connection, runtime, question, "cancelled")
            users.change(connection, question.user_id)
        elif question.status != "cancelled":
            raise Conflict(f"This escalation is already {question.status}.")
        return find_escalation(connection, caller, escalation_id)
