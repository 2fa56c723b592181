"""Puts requests to the engine and makes decisions of its rulings. Nothing here touches the database."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ariel.engine.evaluate import evaluate
from ariel.engine.explain import explain
from ariel.engine.flow import Judgment
from ariel.engine.request import Hints, Request
from ariel.inputs.decisions import DecisionInput
from ariel.records import new_id, now
from ariel.records.accounts import Key
from ariel.records.decisions import Decision
from ariel.services.decisions.snapshots import Loaded


@dataclass
class Call:
    """One call of either decision route."""

    caller: Key
    requests: Sequence[DecisionInput]
    together: bool = False
    idempotency_key: str | None = None

    def __post_init__(self) -> None:
        self.flows = [request.flow.value() for request in self.requests]

    @property
    def user_ids(self) -> list[str]:
        """Sorted, which is the order to lock them in."""
        return sorted({request.user_id for request in self.requests})


def rule(
    call: Call, users: Mapping[str, Loaded], placed: Sequence[Hints], held: Collection[str] = ()
) -> tuple[list[Decision], dict[str, list[str]]]:
    """Returns the decisions, not yet linked to escalations, and by user the one-time answers that they use up.

    `held` names the answers that an earlier attempt at this same call used.
    """
    decisions = []
    used: set[str] = set()
    spent: dict[str, list[str]] = {}
    for request, flow, hints in zip(call.requests, call.flows, placed, strict=True):
        loaded = users[request.user_id]
        once = _one_time_answers(call.caller, loaded, held, used)
        ruling = evaluate(Request(flow, request.ask, request.infer, once), loaded.profile, hints)
        if ruling.spends:
            used.add(ruling.spends)
            if ruling.spends not in held:
                spent.setdefault(request.user_id, []).append(ruling.spends)
        decisions.append(
            Decision(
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
            )
        )
    if call.together and any(made.decision != "allow" for made in decisions):
        return decisions, {}
    return decisions, spent


def _one_time_answers(caller: Key, loaded: Loaded, held: Collection[str], used: Collection[str]) -> list[Judgment]:
    return [
        once.judgment
        for once in loaded.answers
        if once.key_id == caller.id
        and (not once.spent or once.judgment.id in held)
        and once.judgment.id not in used
        and once.until > now()
    ]
