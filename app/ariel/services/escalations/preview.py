"""Helps a user to answer: their nearest judgments, and all that a lasting answer would do. It stores nothing."""

from collections.abc import Collection, Iterable, Sequence

from ariel.advice.answer_scopes import Widening
from ariel.advice.neighbours import nearest
from ariel.engine.ruling import Precedent, outcome_of
from ariel.records.accounts import Key
from ariel.records.escalations import Preview
from ariel.records.judgments import Judged
from ariel.services.changes.effect import effect_of
from ariel.services.decisions.voiding import voiding
from ariel.services.escalations.read import check_limit, flows_at, get_escalation, refusing
from ariel.services.escalations.recipients import widened
from ariel.services.escalations.settle import changing
from ariel.services.judgments.record import record_several, warnings_for
from ariel.services.runtime import Runtime
from ariel.store import judgments
from ariel.terms.flow import LASTING, Flow, Limit, Verdict

_NEAREST = 3
_EXAMPLES = 6


def nearest_judgments(runtime: Runtime, user_id: str, flows: Iterable[Flow]) -> list[tuple[Precedent, ...]]:
    profile = runtime.load(user_id).profile
    return [nearest(flow, profile, _NEAREST) for flow in flows]


def preview(
    runtime: Runtime,
    caller: Key,
    escalation_id: str,
    verdict: Verdict,
    refuse: Collection[int],
    refuse_to: Collection[int],
    widening: Widening,
    limit: Limit,
) -> Preview:
    """`refuse` and `refuse_to` are places among the question's flows."""
    question = get_escalation(runtime, caller, escalation_id)
    check_limit(question, limit)
    profile = runtime.load(question.user_id).profile
    data_types = [flow.data_type for flow in flows_at(question, refuse)]
    recipients = [flow.data_recipient for flow in flows_at(question, refuse_to)]
    question = refusing(question, verdict, data_types, profile, recipients)
    given = question.answered(verdict, limit)
    given += widened(question, given, widening, profile)
    return _preview(runtime, question.user_id, given, verdict, answering=question.id)


def preview_judgment(
    runtime: Runtime, user_id: str, flow: Flow, verdict: Verdict, role: str | None = None, limit: Limit = LASTING
) -> Preview:
    return _preview(runtime, user_id, [Judged(flow, verdict, role, limit)], verdict)


def _preview(
    runtime: Runtime, user_id: str, given: Sequence[Judged], verdict: Verdict, answering: str | None = None
) -> Preview:
    def add(runtime: Runtime) -> None:
        with changing(runtime, user_id) as connection:
            record_several(connection, runtime, user_id, given, "direct")

    effect, loaded, key = effect_of(runtime, user_id, add), runtime.load(user_id), runtime.norms.key
    own = {key(each.flow) for each in given}
    recipients = {each.data_recipient for each in own}
    others = [each.flow for each in effect.shifts if each.after == outcome_of(verdict) and key(each.flow) not in own]
    closes = [each for each in effect.settled if each.id != answering]
    with runtime.database.read() as connection:
        ends = [judgments.get(connection, user_id, each.id) for each in effect.overruled.first]
    return Preview(
        nearest=nearest(given[0].flow, loaded.profile, _NEAREST),
        settles=[flow for flow in others if key(flow).data_recipient in recipients][:_EXAMPLES],
        reaches=[flow for flow in others if key(flow).data_recipient not in recipients][:_EXAMPLES],
        questions=len(closes),
        closes=closes,
        ends=ends,
        ended=effect.overruled.count,
        rule=voiding(runtime, loaded, given),
        warnings=[] if answering else warnings_for(runtime, user_id, given),
    )
