"""Helps a user to answer a question: their nearest judgments, and what else an answer would settle."""

from collections.abc import Iterable

from ariel.engine.decide import decide
from ariel.engine.flow import Flow, Judgment, Verdict
from ariel.engine.neighbours import nearest, variations
from ariel.engine.profile import Profile, Request
from ariel.engine.ruling import Precedent, outcome_of
from ariel.learning.fit import fit
from ariel.records.accounts import Key
from ariel.records.escalations import Preview
from ariel.services.decisions.snapshots import Loaded
from ariel.services.escalations.read import get_escalation
from ariel.services.runtime import Runtime
from ariel.store import escalations, users

_NEAREST = 3
_EXAMPLES = 6
_REFITTED = 2000  # Past this many judgments, one more hardly moves the ladders.


def load(runtime: Runtime, user_id: str) -> Loaded:
    with runtime.database.read() as connection:
        return runtime.profiles.current(connection, users.get(connection, user_id))


def nearest_judgments(runtime: Runtime, user_id: str, flows: Iterable[Flow]) -> list[tuple[Precedent, ...]]:
    profile = load(runtime, user_id).profile
    return [nearest(flow, profile, _NEAREST) for flow in flows]


def preview(runtime: Runtime, caller: Key, escalation_id: str, verdict: Verdict) -> Preview:
    """Tries the other open questions and flows like this one, before and after the answer. It stores nothing."""
    question = get_escalation(runtime, caller, escalation_id)
    loaded, key = load(runtime, question.user_id), runtime.norms.key
    with runtime.database.read() as connection:
        waiting = {key(other.flow): other.flow for other in escalations.pending(connection, question.user_id)}
    tried = waiting | {key(flow): flow for flow in variations(question.flow, loaded.profile)} | waiting
    tried.pop(key(question.flow), None)
    answered, settled = _with_answer(loaded.profile, question.flow, verdict), []
    for flow in tried.values():
        profile, placements, mapped = runtime.placer.place(flow, loaded)
        request = Request(flow, placements=placements, mapped=mapped)
        after = decide(request, answered if profile.aid else answered.unaided).outcome
        if after == outcome_of(verdict) != decide(request, profile).outcome:
            settled.append(flow)
    questions = sum(key(flow) in waiting for flow in settled)
    return Preview(nearest(question.flow, loaded.profile, _NEAREST), settled[:_EXAMPLES], questions)


def _with_answer(profile: Profile, flow: Flow, verdict: Verdict) -> Profile:
    history, ontology = profile.judgments, profile.ontology
    history.append(Judgment("", flow, verdict, max([ontology.position, *(each.position for each in history)]) + 1))
    if len(history) <= _REFITTED:
        ontology = fit(history, profile.norms, profile.aid.draft if profile.aid else None, profile.policy.turn)
    return Profile(history, ontology, profile.policy, profile.norms)
