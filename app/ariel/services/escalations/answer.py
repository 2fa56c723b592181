"""Answers and cancels escalations."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ariel import limits
from ariel.engine.answer_scopes import ScopeName
from ariel.engine.flow import Verdict
from ariel.errors import Conflict, Invalid
from ariel.records import now
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation
from ariel.records.judgments import Judged
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.read import find_escalation, get_escalation, refused_of
from ariel.services.escalations.recipients import widened
from ariel.services.escalations.settle import changing
from ariel.services.judgments.record import record_several, status_for
from ariel.services.runtime import Runtime
from ariel.store import escalations, users
from ariel.store.database import Connection


def _find_locked(connection: Connection, caller: Key, escalation_id: str) -> Escalation:
    users.get(connection, find_escalation(connection, caller, escalation_id).user_id, lock=True)
    return find_escalation(connection, caller, escalation_id)


def answer(
    runtime: Runtime,
    caller: Key,
    escalation_id: str,
    verdict: Verdict,
    *,
    remember: bool,
    keep: Collection[str] = (),
    refuse: Collection[str] = (),
    scope: ScopeName = "recipient",
) -> Escalation:
    """Giving the same answer again changes nothing. `refuse` names data types of a check that a yes leaves out."""
    if keep and not remember:
        raise Invalid("keep", "needs a lasting refusal")
    if scope != "recipient" and not remember:
        raise Invalid("scope", "needs a lasting answer")
    asked = get_escalation(runtime, caller, escalation_id)
    refused = refused_of(asked, verdict, refuse)
    status = "denied" if refused else status_for(verdict)
    with changing(runtime, asked.user_id) as connection:
        question = _find_locked(connection, caller, escalation_id)
        refused_before = question.check.refused if question.check else []
        given = question.answered(verdict, refused)
        wider = _wider(connection, runtime, question, given, scope)
        if (question.status, question.remember, refused_before) == (status, remember, refused) and not wider:
            return question
        # Until it would have expired, the user's own word may replace what other judgments settled.
        inferred = question.status in ("approved", "denied") and question.remember is None
        if question.status != "pending" and not (inferred and question.expires_at > now()):
            raise Conflict(f"This escalation is already {question.status}.")
        question = replace(question, check=question.check and replace(question.check, refused=refused))
        if remember:
            close_escalation(connection, runtime, question, status, remember=True)
            record_several(connection, runtime, question.user_id, [*given, *wider], "answer", keep)
        else:
            escalations.lapse(connection, question.user_id, _replaced(connection, runtime, question, given))
            close_escalation(
                connection, runtime, question, status, remember=False, once_until=now() + limits.ONE_TIME_ANSWER
            )
            users.change(connection, question.user_id)
        return find_escalation(connection, caller, escalation_id)


def _wider(
    connection: Connection, runtime: Runtime, question: Escalation, given: Sequence[Judged], scope: ScopeName
) -> list[Judged]:
    """What the scope adds, or nothing if this repeats an answer whose wider judgments stand."""
    if scope == "recipient":
        return []
    profile = runtime.profiles.current(connection, users.get(connection, question.user_id)).profile
    wider = widened(question, given, scope, profile)
    standing = {(each.flow, each.verdict) for each in profile.judgments}
    return [] if question.remember and all((each.flow, each.verdict) in standing for each in wider) else wider


def _replaced(connection: Connection, runtime: Runtime, question: Escalation, given: Sequence[Judged]) -> list[str]:
    """The one-time answers that this one takes the place of."""
    verdicts = {runtime.norms.key(each.flow): each.verdict for each in given}
    call = escalations.call_of(connection, question)
    replaced = []
    for once in escalations.one_time_answers(connection, question.user_id):
        verdict = verdicts.get(runtime.norms.key(once.judgment.flow))
        if once.key_id != question.key_id or verdict is None:
            continue
        # A yes need not end a yes to another call, nor a used one, which counts only for retries of its request.
        if verdict == "inappropriate" or (not once.spent and call in once.calls):
            replaced.append(once.judgment.id)
    return replaced


def cancel(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if question.status == "pending":
            close_escalation(connection, runtime, question, "cancelled")
            users.change_escalations(connection, question.user_id)
        elif question.status != "cancelled":
            raise Conflict(f"This escalation is already {question.status}.")
        return find_escalation(connection, caller, escalation_id)
