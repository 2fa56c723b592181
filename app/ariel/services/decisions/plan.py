"""Works out a call's decisions, and all that must be stored with them. Nothing here touches the database or a model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from ariel.advice.explain import explain
from ariel.engine.request import Request
from ariel.engine.ruling import Outcome, Ruling
from ariel.inputs.decisions import DecisionInput
from ariel.ladders.hints import Hints
from ariel.records import new_id, now
from ariel.records.checks import CheckLink
from ariel.records.decisions import Decision, Logged
from ariel.records.escalations import EscalationLink
from ariel.services.decisions.call import Call, CheckedCall
from ariel.services.decisions.idempotency import attempts
from ariel.services.decisions.placement import as_an_action
from ariel.services.decisions.snapshots import Snapshot, UserSnapshot
from ariel.services.escalations.open import Opening
from ariel.settings import Settings
from ariel.store import decisions, idempotency
from ariel.store.commits import Basis, Change, Commit
from ariel.store.escalations import OneTimeAnswer
from ariel.terms.flow import Asker, Flow

_TOO_MANY = Ruling("deny", "too_many_escalations")


class Plan(NamedTuple):
    decisions: list[Logged]
    commit: Commit
    changed: Mapping[str, UserSnapshot]  # The users whom the commit changes, as it leaves them.


def plan_decisions(call: Call, snapshot: Snapshot, hints: Sequence[Hints], settings: Settings) -> Plan:
    moment = now()
    rulings, spent = _rule(call, snapshot, hints, moment)
    opening = Opening(call.caller.id, snapshot.users, settings)
    made = [
        _decision(call, request, flow, ruling, snapshot.users[request.user_id], moment)
        for request, flow, ruling in zip(call.requests, call.flows, rulings, strict=True)
    ]
    if call.check:
        _ask_once(call, call.check, made, opening)
    else:
        _ask_each(call, made, opening)

    bases, changes, changed, revisions = [], [], {}, {}
    for user_id, loaded in snapshot.users.items():
        before = after = loaded.state
        bases.append(Basis(user_id, call.caller.id, before.revision, before.ontology_version, loaded.rules.revision))
        if user_id in opening.changed or user_id in spent:
            used = spent.get(user_id, [])
            changed[user_id] = _spending(opening.changed.get(user_id, loaded), used)
            after = changed[user_id].state
            opened = before.escalations_opened, after.escalations_opened
            changes.append(Change(user_id, call.caller.id, before.revision, after.revision, *opened, used))
        revisions[user_id] = changed.get(user_id, loaded).replay_revision(moment)

    logged = [decisions.logged(decision) for decision in made]
    record = [idempotency.new_row(each) for each in attempts(call, made, revisions, spent, snapshot.earlier)]
    return Plan(logged, Commit(bases, changes, record, [*map(decisions.new_row, logged), *opening.rows]), changed)


def _rule(
    call: Call, snapshot: Snapshot, hints: Sequence[Hints], moment: datetime
) -> tuple[list[Ruling], dict[str, list[str]]]:
    """Returns the engine's rulings, and by user the one-time answers that they use up."""
    held = {answer for attempt in snapshot.earlier for answer in attempt.spent_ids}
    rulings: list[Ruling] = []
    spent: dict[str, list[str]] = {}
    used: set[str] = set()
    for request, flow, hinted in zip(call.requests, call.flows, hints, strict=True):
        loaded = snapshot.users[request.user_id]
        own = (each for each in loaded.answers if each.key_id == call.caller.id and each.until > moment)
        once = [
            each.judgment
            for each in own
            if each.is_refusal
            or (
                _is_of(flow, each, loaded) and each.judgment.id not in used and _serves(each, request, call.check, held)
            )
        ]
        asked = Request(flow, request.recipient_role, request.ask, request.infer, once=once)
        if check := call.check:
            may_be, is_guess = check.may_also_be.get(flow.data_type, ()), flow.data_type in check.guessed
            asked = asked._replace(may_be=may_be, is_guess=is_guess, is_impersonal=check.is_impersonal)
            hinted = as_an_action(flow, hinted, loaded.profile.norms) if check.is_action else hinted
        ruling = loaded.decide(asked, Asker(moment, call.caller.id), hinted)
        rulings.append(ruling)
        # One yes serves all the flows of a check, and one request of a batch.
        if ruling.spends and not call.check:
            used.add(ruling.spends)
        if ruling.spends and ruling.spends not in (*held, *spent.get(request.user_id, ())):
            spent.setdefault(request.user_id, []).append(ruling.spends)
    if call.together and any(ruling.outcome != "allow" for ruling in rulings):
        return rulings, {}
    return rulings, spent


def _is_of(flow: Flow, answer: OneTimeAnswer, loaded: UserSnapshot) -> bool:
    return loaded.profile.norms.key(flow) == loaded.profile.norms.key(answer.judgment.flow)


def _serves(yes: OneTimeAnswer, request: DecisionInput, check: CheckedCall | None, held: set[str]) -> bool:
    if request.dry_run or (yes.spent and yes.judgment.id not in held):
        return False
    return request.call == yes.binding.call or bool(
        check and yes.refused and check.bound.is_trimmed_from(yes.binding, yes.refused)
    )


def _ask_each(call: Call, made: Sequence[Decision], opening: Opening) -> None:
    for request, decision in zip(call.requests, made, strict=True):
        if decision.decision == "escalate" and not request.dry_run:
            _send_to(opening.link(request, decision), decision)


def _ask_once(call: Call, check: CheckedCall, made: Sequence[Decision], opening: Opening) -> None:
    """A check opens one question for all its open flows, unless another of its flows is denied."""
    waiting = [decision for decision in made if decision.decision == "escalate"]
    if _overall(made) == "escalate" and not call.requests[0].dry_run:
        to = list(dict.fromkeys(flow.data_recipient for flow in call.flows))
        question = replace(check.question, to=to, flows=[decision.flow for decision in waiting])
        link = opening.link(call.requests[0], waiting[0], check._replace(question=question))
        for decision in waiting:
            _send_to(link, decision)
    whole = CheckLink(check.question.id, check.question.tool, _overall(made))
    for decision in made:
        decision.check = whole


def _overall(made: Sequence[Decision]) -> Outcome:
    outcomes = {decision.decision for decision in made}
    return "deny" if "deny" in outcomes else "escalate" if "escalate" in outcomes else "allow"


def _send_to(link: EscalationLink | None, decision: Decision) -> None:
    """With no link the key may open no more questions, and the flow is denied."""
    decision.escalation = link
    if link is None:
        decision.decision, decision.reason = _TOO_MANY.outcome, _TOO_MANY.reason
        decision.confidence, decision.precedents, decision.votes = None, (), _TOO_MANY.votes
        decision.explanation = explain(decision.flow, _TOO_MANY)


def _decision(
    call: Call, request: DecisionInput, flow: Flow, ruling: Ruling, loaded: UserSnapshot, moment: datetime
) -> Decision:
    return Decision(
        id=new_id(),
        decision=ruling.outcome,
        reason=ruling.reason,
        confidence=ruling.confidence,
        explanation=explain(flow, ruling),
        precedents=ruling.precedents,
        votes=ruling.votes,
        ontology_version=loaded.state.ontology_version,
        escalation=None,
        mode=loaded.profile.policy.mode,
        user_id=request.user_id,
        key_id=call.caller.id,
        agent=call.caller.name,
        flow=flow,
        context=request.context,
        created_at=moment,
        recipient_role=request.recipient_role,
        dry_run=request.dry_run,
        rule=ruling.rule,
    )


def _spending(loaded: UserSnapshot, used: Sequence[str]) -> UserSnapshot:
    if not used:
        return loaded
    answers = [replace(each, spent=True) if each.judgment.id in used else each for each in loaded.answers]
    return replace(loaded, state=replace(loaded.state, revision=new_id()), answers=answers)
