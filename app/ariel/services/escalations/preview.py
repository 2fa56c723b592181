"""Helps a user to answer: their nearest judgments, and all that a lasting answer would do. It stores nothing."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ariel import limits
from ariel.engine.contradictions import ended_by
from ariel.engine.flow import Flow, Judgment, Verdict
from ariel.engine.neighbours import nearest, variations
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Precedent, outcome_of
from ariel.engine.timeline import with_judgment
from ariel.learning.fit import fit
from ariel.learning.questions import everyday_flows
from ariel.records import new_id
from ariel.records.accounts import Key
from ariel.records.escalations import Preview
from ariel.services.decisions.snapshots import Loaded
from ariel.services.escalations.read import get_escalation
from ariel.services.escalations.settle import ruling_on, settlements
from ariel.services.runtime import Runtime
from ariel.store import escalations, judgments, users

_NEAREST = 3
_EXAMPLES = 6


def load(runtime: Runtime, user_id: str) -> Loaded:
    with runtime.database.read() as connection:
        return runtime.profiles.current(connection, users.get(connection, user_id))


def nearest_judgments(runtime: Runtime, user_id: str, flows: Iterable[Flow]) -> list[tuple[Precedent, ...]]:
    profile = load(runtime, user_id).profile
    return [nearest(flow, profile, _NEAREST) for flow in flows]


def preview(runtime: Runtime, caller: Key, escalation_id: str, verdict: Verdict) -> Preview:
    question = get_escalation(runtime, caller, escalation_id)
    return preview_judgment(runtime, question.user_id, question.flow, verdict, {question.id}, question.recipient_role)


def preview_judgment(
    runtime: Runtime,
    user_id: str,
    flow: Flow,
    verdict: Verdict,
    answering: Collection[str] = (),
    role: str | None = None,
) -> Preview:
    before, key = load(runtime, user_id), runtime.norms.key
    ended = ended_by(flow, before.profile) if verdict == "inappropriate" else []
    with runtime.database.read() as connection:
        waiting = [each for each in escalations.pending(connection, user_id) if each.id not in answering]
        ends = [judgments.get(connection, user_id, each.id) for each in ended[: limits.KEPT_APPROVALS]]
    after = _with_judgment(before, flow, verdict, role)
    closes = settlements(runtime, after, waiting)

    tried = {key(each): each for each in variations(flow, before.profile, everyday_flows())}
    tried = {key(each.flow): each.flow for each in closes} | tried
    tried.pop(key(flow), None)
    near = [each for name, each in tried.items() if name.data_recipient == key(flow).data_recipient]
    far = [each for name, each in tried.items() if name.data_recipient != key(flow).data_recipient]

    def changed(flows: Iterable[Flow]) -> Iterator[Flow]:
        for request in (Request(each, role=role if each in near else None) for each in flows):
            then = ruling_on(runtime, after, request).outcome
            if then == outcome_of(verdict) and ruling_on(runtime, before, request).outcome != then:
                yield request.flow

    return Preview(
        nearest=nearest(flow, before.profile, _NEAREST),
        settles=list(islice(changed(near), _EXAMPLES)),
        reaches=list(islice(changed(far), _EXAMPLES)),
        questions=len(closes),
        closes=closes,
        ends=ends,
        ended=len(ended),
    )


def _with_judgment(loaded: Loaded, flow: Flow, verdict: Verdict, role: str | None) -> Loaded:
    """The user as they will be once the judgment is stored and the worker has rebuilt their ladders."""
    profile, state = loaded.profile, loaded.state
    history = with_judgment(
        profile.timeline, Judgment("", flow, verdict, state.history_revision + 1, role=role), profile.norms
    )
    ontology = fit(history, profile.norms, profile.llm.draft if profile.llm else None, profile.policy.mind_change)
    imagined = Profile(history, ontology, profile.policy, profile.norms)
    return replace(loaded, state=replace(state, revision=new_id()), profile=imagined)
