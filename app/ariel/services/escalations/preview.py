"""Helps a user to answer: their nearest judgments, and all that a lasting answer would do. It stores nothing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ariel import limits
from ariel.advice.answer_scopes import ScopeName
from ariel.advice.neighbours import nearest, variations
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Precedent, outcome_of
from ariel.ladders.timeline import with_judgment
from ariel.learning.fit import fit
from ariel.learning.questions import everyday_flows
from ariel.records import new_id
from ariel.records.accounts import Key
from ariel.records.escalations import Preview
from ariel.records.judgments import Judged
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.decisions.voiding import voiding
from ariel.services.escalations.read import check_limit, data_types_at, get_escalation, refusing
from ariel.services.escalations.recipients import widened
from ariel.services.escalations.settle import ruling_on, settlements
from ariel.services.judgments.record import approvals_ended, warnings_for
from ariel.services.runtime import Runtime
from ariel.store import escalations, judgments, users
from ariel.terms.flow import LASTING, Flow, Judgment, Limit, Verdict

_NEAREST = 3
_EXAMPLES = 6
_VARIED = 3  # Of the flows of a check.


def load(runtime: Runtime, user_id: str) -> UserSnapshot:
    with runtime.database.read() as connection:
        return runtime.profiles.current(connection, users.get(connection, user_id))


def nearest_judgments(runtime: Runtime, user_id: str, flows: Iterable[Flow]) -> list[tuple[Precedent, ...]]:
    profile = load(runtime, user_id).profile
    return [nearest(flow, profile, _NEAREST) for flow in flows]


def preview(
    runtime: Runtime,
    caller: Key,
    escalation_id: str,
    verdict: Verdict,
    places: Collection[int] = (),
    scope: ScopeName = "recipient",
    limit: Limit = LASTING,
) -> Preview:
    """`places` are those of the question's flows whose data types a yes would leave out."""
    question = get_escalation(runtime, caller, escalation_id)
    check_limit(question, limit)
    profile = load(runtime, question.user_id).profile
    given = refusing(question, verdict, data_types_at(question, places), profile).answered(verdict, limit)
    given += widened(question, given, scope, profile)
    return _preview(runtime, question.user_id, given, verdict, question.key_id, answering={question.id})


def preview_judgment(
    runtime: Runtime, user_id: str, flow: Flow, verdict: Verdict, role: str | None = None, limit: Limit = LASTING
) -> Preview:
    return _preview(runtime, user_id, [Judged(flow, verdict, role, limit)], verdict, limit.key_id)


def _preview(
    runtime: Runtime,
    user_id: str,
    given: Sequence[Judged],
    verdict: Verdict,
    key_id: str | None,
    answering: Collection[str] = (),
) -> Preview:
    """The examples are of flows that would get `verdict`, if this key asked."""
    before, key = load(runtime, user_id), runtime.norms.key
    ended = approvals_ended(given, before)
    with runtime.database.read() as connection:
        waiting = [each for each in escalations.pending(connection, user_id) if each.id not in answering]
        ends = [judgments.get(connection, user_id, each.id) for each in ended[: limits.KEPT_APPROVALS]]
    after = _with_judgments(runtime, before, given)
    closes = settlements(runtime, after, waiting)

    own = {key(each.flow) for each in given}
    varied = [each.flow for each in given if each.verdict == verdict][:_VARIED]
    tried = {key(each): each for flow in varied for each in variations(flow, before.profile, everyday_flows())}
    tried = {
        name: each for name, each in ({key(each.flow): each.flow for each in closes} | tried).items() if name not in own
    }
    recipients = {name.data_recipient for name in own}
    near = [each for name, each in tried.items() if name.data_recipient in recipients]
    far = [each for name, each in tried.items() if name.data_recipient not in recipients]

    def changed(flows: Iterable[Flow]) -> Iterator[Flow]:
        for request in (Request(each, role=given[0].role if each in near else None) for each in flows):
            then = ruling_on(runtime, after, request, key_id).outcome
            if then == outcome_of(verdict) and ruling_on(runtime, before, request, key_id).outcome != then:
                yield request.flow

    return Preview(
        nearest=nearest(given[0].flow, before.profile, _NEAREST),
        settles=list(islice(changed(near), _EXAMPLES)),
        reaches=list(islice(changed(far), _EXAMPLES)),
        questions=len(closes),
        closes=closes,
        ends=ends,
        ended=len(ended),
        rule=voiding(runtime, before, given),
        warnings=[] if answering else warnings_for(runtime, user_id, given),
    )


def _with_judgments(runtime: Runtime, loaded: UserSnapshot, given: Sequence[Judged]) -> UserSnapshot:
    """The user as they will be once the judgments are stored and the worker has rebuilt their ladders."""
    profile, state = loaded.profile, loaded.state
    history, limited, key = profile.timeline, profile.limited, profile.norms.key
    for position, each in enumerate(given, state.history_revision + 1):
        new = Judgment("", each.flow, each.verdict, position, role=each.role, limit=each.limit)
        if new.limit == LASTING:
            history = with_judgment(history, new, profile.norms)
            limited = [other for other in limited if key(other.flow) != key(new.flow)]
        else:
            limited = [*limited, new]
    if history is profile.timeline:
        return replace(loaded, profile=Profile(history, profile.ontology, profile.policy, profile.norms, limited))
    policy, draft = profile.policy, profile.ontology.llm.draft if profile.ontology.llm else None
    model = runtime.placer.resemblance
    ontology = fit(history, profile.norms, draft, policy.mind_change, policy.contacts, model, policy.community)
    imagined = Profile(history, ontology, policy, profile.norms, limited)
    return replace(loaded, state=replace(state, revision=new_id()), profile=imagined)
