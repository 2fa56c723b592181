"""Answers and cancels escalations."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ariel import limits
from ariel.advice.answer_scopes import AS_ASKED, Widening
from ariel.advice.explain import explain_rule
from ariel.engine.request import Request
from ariel.engine.stated import is_hidden_in, said_of
from ariel.errors import Conflict, Invalid
from ariel.ladders.hints import Hints
from ariel.records import now
from ariel.records.accounts import Key
from ariel.records.escalations import Escalation
from ariel.records.judgments import Judged
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.decisions.voiding import voiding
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.read import check_limit, find_escalation, get_escalation, is_open, misreading, refusing
from ariel.services.escalations.recipients import widened
from ariel.services.escalations.settle import changing
from ariel.services.judgments.record import record_several, status_for
from ariel.services.runtime import Runtime
from ariel.store import escalations, judgments, memories, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.terms.flow import LASTING, Asker, Limit, Verdict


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
    refuse_to: Collection[str] = (),
    misread: Collection[str] = (),
    widening: Widening = AS_ASKED,
    limit: Limit = LASTING,
) -> Escalation:
    """Giving the same answer again changes nothing. `refuse` names data types of a check that a yes leaves out."""
    remember = remember and not misread
    if keep and not remember:
        raise Invalid("keep", "needs a lasting refusal")
    if widening != AS_ASKED and not remember:
        raise Invalid("scope", "needs a lasting answer")
    asked = get_escalation(runtime, caller, escalation_id)
    loaded = runtime.load(asked.user_id)
    asked, refused = refusing(asked, verdict, refuse, loaded.profile, refuse_to), sorted(set(refuse))
    asked, sentences = misreading(asked, verdict, misread)
    check_limit(asked, limit, remember=remember)
    given = asked.answered(verdict, limit)
    wider = widened(asked, given, widening, loaded.profile)
    if rule := voiding(runtime, loaded, [*given, *wider]):
        if rule.denies or wider or (remember and refused):
            raise Conflict(explain_rule(rule))
        remember = False  # It is the default, and a remembered yes would only be asked for again.
    status = "denied" if refused else status_for(verdict)
    with changing(runtime, asked.user_id) as connection:
        question = _find_locked(connection, caller, escalation_id)
        refused_before = (question.check.refused, question.check.refused_to) if question.check else ([], [])
        if (question.status, question.remember, refused_before) == (status, remember, (refused, sorted({*refuse_to}))):
            if remember and not _is_remembered(connection, runtime, question.user_id, [*given, *wider]):
                raise Conflict(f"This escalation is already {question.status}, with another scope or limit.")
            return question
        if not is_open(question):
            raise Conflict(f"This escalation is already {question.status}.")
        question = replace(question, check=asked.check)
        memories.keep(connection, question.user_id, dict.fromkeys(sentences, "misread"), None)
        if remember:
            close_escalation(connection, runtime, question, status, remember=True)
            record_several(connection, runtime, question.user_id, [*given, *wider], "answer", keep)
            # A no only asks about a guess, and the call's retry must not be asked about again.
            is_of_a_guess = status == "denied" and asked.check and any(each.is_guess for each in asked.check.findings)
            if is_of_a_guess or any(_would_be_asked_again(runtime, loaded, each, asked.key_id) for each in given):
                escalations.renew(connection, question.user_id, {question.id: now() + limits.ONE_TIME_ANSWER})
        else:
            escalations.lapse(connection, question.user_id, _replaced(connection, runtime, question, given))
            close_escalation(
                connection, runtime, question, status, remember=False, once_until=now() + limits.ONE_TIME_ANSWER
            )
            users.change_escalations(connection, question.user_id)
        return find_escalation(connection, caller, escalation_id)


def _would_be_asked_again(runtime: Runtime, loaded: UserSnapshot, given: Judged, key_id: str) -> bool:
    """A lasting yes to general data gets past no refusal within it. It must let the call through once all the same."""
    profile, request = loaded.profile, Request(given.flow, asker=Asker(now(), key_id))
    flows = profile.parse(given.flow, given.role, Hints(purpose=runtime.placer.purpose(given.flow, loaded)))
    hidden = (is_hidden_in(no, flow) for flow in flows for no, _ in said_of(flow, request, profile).noes)
    return given.verdict == "appropriate" and any(hidden)


def _is_remembered(connection: Connection, runtime: Runtime, user_id: str, given: Sequence[Judged]) -> bool:
    """Whether these were the last judgments of their flows, limits and all."""
    digests = [digest_flow(runtime.norms.key(each.flow)) for each in given]
    last = judgments.latest(connection, user_id, digests)
    return all(digest in last and last[digest].limit == each.limit for digest, each in zip(digests, given, strict=True))


def _replaced(connection: Connection, runtime: Runtime, question: Escalation, given: Sequence[Judged]) -> list[str]:
    """The earlier one-time answers to this very call. Those to other calls are for the engine to weigh."""
    verdicts = {runtime.norms.key(each.flow): each.verdict for each in given}
    own = question.key_id, escalations.call_of(connection, question)
    return [
        once.judgment.id
        for once in escalations.one_time_answers(connection, question.user_id)
        if (once.key_id, once.binding.call) == own and (verdict := verdicts.get(runtime.norms.key(once.judgment.flow)))
        # A used yes counts only for retries of its request, so another yes need not end it.
        if verdict == "inappropriate" or not once.spent
    ]


def cancel(runtime: Runtime, caller: Key, escalation_id: str) -> Escalation:
    with runtime.database.write() as connection:
        question = _find_locked(connection, caller, escalation_id)
        if question.status == "pending":
            close_escalation(connection, runtime, question, "cancelled")
            users.change_escalations(connection, question.user_id)
        elif question.status != "cancelled":
            raise Conflict(f"This escalation is already {question.status}.")
        return find_escalation(connection, caller, escalation_id)
