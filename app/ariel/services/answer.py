"""Reads, answers, cancels and expires escalations."""

from dataclasses import replace

from ariel import limits
from ariel.engine.flow import Verdict
from ariel.errors import Conflict, NotFound
from ariel.records import Escalation, Key, now
from ariel.services.announce import close_question
from ariel.services.judge import prepare, record, status_for
from ariel.services.runtime import Runtime
from ariel.services.settle import settle
from ariel.store import escalations, retries, sessions, users
from ariel.store.database import Connection

_EXPIRED_AT_ONCE = 500


def _find(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    question = escalations.get(connection, caller.user_id, escalation_id)
    if caller.role == "agent" and question.key_id != caller.id:
        raise NotFound("escalation")
    return shown_to(caller, question)


def shown_to(caller: Key, question: Escalation) -> Escalation:
    return question if caller.evidence else replace(question, explanation=None)


def _find_locked(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    users.get(connection, _find(connection, caller, escalation_id).user_id, lock=True)
    return _find(connection, caller, escalation_id)


def get_escalation(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.read() as connection:
        return _find(connection, caller, escalation_id)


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
            close_question(connection, runtime, question, status, remember=True)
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
            close_question(
                connection, runtime, question, status, remember=False, once_until=now() + limits.ONE_TIME_ANSWER
            )
            users.change(connection, question.user_id)
        answered = _find(connection, caller, escalation_id)
    if remember:
        settle(runtime, question.user_id)
    return answered


def cancel(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if question.status == "pending":
            close_question(connection, runtime, question, "cancelled")
            users.change(connection, question.user_id)
        elif question.status != "cancelled":
            raise Conflict(f"This escalation is already {question.status}.")
        return _find(connection, caller, escalation_id)


def expire(runtime: Runtime) -> bool:
    """Closes overdue questions and forgets old idempotency keys and sessions. Returns whether more may be left."""
    with runtime.database.write() as connection:
        overdue = escalations.overdue(connection, _EXPIRED_AT_ONCE)
        for question in overdue:
            close_question(connection, runtime, question, "expired")
    with runtime.database.write() as connection:
        retries.forget_expired(connection)
        sessions.forget_expired(connection)
    return len(overdue) == _EXPIRED_AT_ONCE
