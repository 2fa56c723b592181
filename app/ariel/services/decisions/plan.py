"""Works out a call's decisions, and all that must be stored with them. Nothing here touches the database or a model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ariel.engine.evaluate import evaluate
from ariel.engine.explain import explain
from ariel.engine.flow import Flow
from ariel.engine.request import Hints, Request
from ariel.engine.ruling import Ruling
from ariel.inputs.decisions import DecisionInput
from ariel.records import new_id, now
from ariel.records.decisions import Decision, Logged
from ariel.services.decisions.call import Call
from ariel.services.decisions.idempotency import attempts
from ariel.services.decisions.snapshots import Loaded, Snapshot
from ariel.services.escalations.open import Opening
from ariel.settings import Settings
from ariel.store import decisions, idempotency
from ariel.store.commits import Basis, Change, Commit

_TOO_MANY = Ruling("deny", "too_many_escalations")


class Plan(NamedTuple):
    decisions: list[Logged]
    commit: Commit
    changed: Mapping[str, Loaded]  # The users whom the commit changes, as it leaves them.


def plan_decisions(call: Call, snapshot: Snapshot, hints: Sequence[Hints], settings: Settings) -> Plan:
    rulings, spent = _rule(call, snapshot, hints)
    opening = Opening(call.caller.id, snapshot.users, settings)
    made = []
    for request, flow, ruling in zip(call.requests, call.flows, rulings, strict=True):
        loaded = snapshot.users[request.user_id]
        decision = _decision(call, request, flow, ruling, loaded)
        if ruling.outcome == "escalate":
            decision.escalation = opening.link(request, decision)
            if decision.escalation is None:
                decision = _decision(call, request, flow, _TOO_MANY, loaded)
        made.append(decision)

    bases, changes, changed, revisions = [], [], {}, {}
    for user_id, loaded in snapshot.users.items():
        before = after = loaded.state
        bases.append(Basis(user_id, call.caller.id, before.revision, before.ontology_version))
        if user_id in opening.changed or user_id in spent:
            used = spent.get(user_id, [])
            changed[user_id] = _spending(opening.changed.get(user_id, loaded), used)
            after = changed[user_id].state
            opened = before.escalations_opened, after.escalations_opened
            changes.append(Change(user_id, call.caller.id, before.revision, after.revision, *opened, used))
        revisions[user_id] = after.revision

    logged = [decisions.logged(decision) for decision in made]
    record = [idempotency.new_row(each) for each in attempts(call, made, revisions, spent, snapshot.earlier)]
    return Plan(logged, Commit(bases, changes, record, [*map(decisions.new_row, logged), *opening.rows]), changed)


def _rule(call: Call, snapshot: Snapshot, hints: Sequence[Hints]) -> tuple[list[Ruling], dict[str, list[str]]]:
    """Returns the engine's rulings, and by user the one-time answers that they use up."""
    held = {answer for attempt in snapshot.earlier for answer in attempt.spent_ids}
    rulings: list[Ruling] = []
    spent: dict[str, list[str]] = {}
    used: set[str] = set()
    for request, flow, hinted in zip(call.requests, call.flows, hints, strict=True):
        loaded = snapshot.users[request.user_id]
        once = [
            each.judgment
            for each in loaded.answers
            if each.key_id == call.caller.id
            and (not each.spent or each.judgment.id in held)
            and each.judgment.id not in used
            and each.until > now()
        ]
        ruling = evaluate(
            Request(flow, request.ask, request.infer, once, request.recipient_role), loaded.profile, hinted
        )
        rulings.append(ruling)
        if ruling.spends:
            used.add(ruling.spends)
            if ruling.spends not in held:
                spent.setdefault(request.user_id, []).append(ruling.spends)
    if call.together and any(ruling.outcome != "allow" for ruling in rulings):
        return rulings, {}
    return rulings, spent


def _decision(call: Call, request: DecisionInput, flow: Flow, ruling: Ruling, loaded: Loaded) -> Decision:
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
        created_at=now(),
        recipient_role=request.recipient_role,
    )


def _spending(loaded: Loaded, used: Sequence[str]) -> Loaded:
    if not used:
        return loaded
    answers = [replace(each, spent=True) if each.judgment.id in used else each for each in loaded.answers]
    return replace(loaded, state=replace(loaded.state, revision=new_id()), answers=answers)
