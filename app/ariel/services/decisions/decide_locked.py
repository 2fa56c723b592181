"""Decides in a transaction that holds the users' rows: for new questions, one-time answers and retries."""

import json
from datetime import timedelta

from ariel import limits
from ariel.engine.explain import explain
from ariel.engine.ruling import Ruling
from ariel.errors import Invalid, Unauthenticated
from ariel.inputs.decisions import DecisionInput
from ariel.records import new_id, now
from ariel.records.decisions import Decision
from ariel.records.escalations import Escalation, EscalationLink
from ariel.services.accounts import access
from ariel.services.decisions.plan import Call, rule
from ariel.services.escalations.open import open_escalation
from ariel.services.runtime import Runtime
from ariel.store import decisions, escalations, idempotency, keys, users
from ariel.store.database import Connection
from ariel.store.idempotency import Attempt
from ariel.store.rows import digest_flow


def decide_locked(runtime: Runtime, call: Call) -> tuple[list[Decision], bool]:
    """Returns the decisions, and whether they are new rather than an earlier attempt's."""
    with runtime.database.write() as connection:
        keys.require_active(connection, call.caller.id)
        if call.idempotency_key:
            idempotency.lock(connection, _token(call))
        states = {user_id: users.get(connection, user_id, lock=True) for user_id in call.user_ids}
        revisions = {user_id: state.revision for user_id, state in states.items()}
        earlier = _earlier_attempts(connection, call)
        if earlier and {attempt.user_id: attempt.revision for attempt in earlier} == revisions:
            stored = [d for each in earlier for d in decisions.several(connection, each.user_id, each.decision_ids)]
            # Expiry changes no revision, and an agent must not be sent back to a dead question.
            if all(made.escalation is None or made.escalation.expires_at > now() for made in stored):
                return sorted(stored, key=lambda decision: decision.id), False

        loaded = {user_id: runtime.profiles.current(connection, state) for user_id, state in states.items()}
        placed = [runtime.placer.place(f, loaded[r.user_id]) for r, f in zip(call.requests, call.flows, strict=True)]
        made, spent = rule(call, loaded, placed, {answer for attempt in earlier for answer in attempt.spent_ids})
        asked = {decision.user_id for decision in made if decision.decision == "escalate"}
        questions = {user_id: escalations.pending_links(connection, user_id, call.caller.id) for user_id in asked}
        for request, decision in zip(call.requests, made, strict=True):
            if decision.decision == "escalate":
                _escalate(connection, runtime, request, decision, questions[decision.user_id])
        entries = [decisions.entry(decision, revisions[decision.user_id]) for decision in made]
        if len(decisions.append(connection, entries)) < len(entries):
            raise Unauthenticated
        for user_id, answers in spent.items():
            escalations.spend(connection, user_id, answers)
            revisions[user_id] = users.change(connection, user_id)
        if call.idempotency_key:
            _remember(connection, call, made, revisions, spent, earlier)
    # Only after the commit: a question that was rolled back must not be handed out.
    for user_id, links in questions.items():
        loaded[user_id].questions[call.caller.id] = links
    return made, True


def _escalate(
    connection: Connection, runtime: Runtime, request: DecisionInput, made: Decision, links: dict[str, EscalationLink]
) -> None:
    """Links the decision to the open question about its flow, asking it first if need be."""
    flow_digest = digest_flow(runtime.norms.key(made.flow))
    if flow_digest not in links:
        if len(links) >= limits.PENDING_ESCALATIONS:
            refusal = Ruling("deny", "too_many_escalations")
            made.decision, made.reason, made.confidence = refusal.outcome, refusal.reason, None
            made.explanation, made.precedents, made.votes = explain(made.flow, refusal), (), refusal.votes
            return
        question_id = new_id()
        question = Escalation(
            id=question_id,
            status="pending",
            user_id=made.user_id,
            key_id=made.key_id,
            agent=made.agent,
            flow=made.flow,
            context=made.context,
            reason=made.reason,
            explanation=made.explanation,
            remember=None,
            url=runtime.settings.link_to(question_id),
            created_at=made.created_at,
            expires_at=made.created_at + timedelta(seconds=runtime.settings.escalation_seconds),
            resolved_at=None,
            ask=request.ask,
            infer=request.infer,
        )
        open_escalation(connection, runtime, question, flow_digest)
        links[flow_digest] = EscalationLink(question.id, question.url, question.expires_at)
    made.escalation = links[flow_digest]


def _token(call: Call) -> str:
    return access.hash_secret(f"{call.caller.id} {call.idempotency_key}")


def _fingerprint(call: Call) -> str:
    """The order of an object's fields does not make another body."""
    requests = [request.model_dump() for request in call.requests]
    return access.hash_secret(json.dumps([requests, call.together], sort_keys=True))


def _earlier_attempts(connection: Connection, call: Call) -> list[Attempt]:
    attempts = idempotency.find(connection, _token(call)) if call.idempotency_key else []
    if attempts and attempts[0].expires_at <= now():
        idempotency.forget(connection, _token(call))
        return []
    if attempts and attempts[0].fingerprint != _fingerprint(call):
        raise Invalid("Idempotency-Key", "was already used with another body")
    return attempts


def _remember(
    connection: Connection,
    call: Call,
    made: list[Decision],
    revisions: dict[str, str],
    spent: dict[str, list[str]],
    earlier: list[Attempt],
) -> None:
    token, fingerprint = _token(call), _fingerprint(call)
    held = {attempt.user_id: attempt.spent_ids for attempt in earlier}
    expires_at = earlier[0].expires_at if earlier else now() + limits.RETRY_WINDOW
    if earlier:
        idempotency.forget(connection, token)
    attempts = []
    for user_id, revision in revisions.items():
        decision_ids = [decision.id for decision in made if decision.user_id == user_id]
        spent_ids = sorted({*held.get(user_id, ()), *spent.get(user_id, ())})
        attempts.append(Attempt(token, user_id, fingerprint, revision, decision_ids, spent_ids, expires_at))
    idempotency.add(connection, attempts)
