"""Records and revokes judgments."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ariel import limits
from ariel.advice.contradictions import ended_by
from ariel.advice.unknown_terms import warnings_on
from ariel.engine.statement import of_judgment
from ariel.errors import Conflict, Invalid
from ariel.ladders.evidence import JudgmentReader
from ariel.records import new_id, now
from ariel.records.escalations import EscalationStatus
from ariel.records.judgments import Judged, JudgmentRecord
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.escalations.close import close_escalation
from ariel.services.escalations.settle import changing
from ariel.services.judgments.mind_change import notice_mind_change
from ariel.services.judgments.refile import lock_history
from ariel.services.runtime import Runtime
from ariel.store import escalations, judgments, keys, parties, rules, users
from ariel.store.database import Connection
from ariel.store.judgments import NewJudgment
from ariel.store.rows import digest_flow
from ariel.terms.flow import LASTING, Asker, Flow, Judgment, Limit, Source, Verdict
from ariel.terms.norms import Norms
from ariel.terms.party import Contact

Prepared = list[NewJudgment]

_TOO_MANY = f"a user can have at most {limits.STANDING_JUDGMENTS} standing judgments"


def status_for(verdict: Verdict) -> EscalationStatus:
    return "approved" if verdict == "appropriate" else "denied"


def add_judgment(
    runtime: Runtime,
    user_id: str,
    flow: Flow,
    verdict: Verdict,
    source: Source = "direct",
    keep: Collection[str] = (),
    role: str | None = None,
    limit: Limit = LASTING,
) -> JudgmentRecord:
    with changing(runtime, user_id) as connection:
        if limit.key_id and not keys.names(connection, [limit.key_id], user_id):
            users.get(connection, user_id)
            raise Invalid("key_id", "must be the id of an active key that can ask about this user")
        return record_several(connection, runtime, user_id, [Judged(flow, verdict, role, limit)], source, keep)[0]


def record_one(
    connection: Connection,
    runtime: Runtime,
    user_id: str,
    flow: Flow,
    verdict: Verdict,
    source: Source,
    keep: Collection[str] = (),
    role: str | None = None,
) -> JudgmentRecord:
    return record_several(connection, runtime, user_id, [Judged(flow, verdict, role)], source, keep)[0]


def record_several(
    connection: Connection,
    runtime: Runtime,
    user_id: str,
    given: Sequence[Judged],
    source: Source,
    keep: Collection[str] = (),
) -> list[JudgmentRecord]:
    """`keep` names approvals that the refusals would end. Given anew afterwards, they become exceptions."""
    kept: list[Judged] = []
    if keep:
        loaded = runtime.profiles.current(connection, users.get(connection, user_id, lock=True))
        kept = [
            Judged(each.flow, each.verdict, each.role, each.limit)
            for each in reversed(approvals_ended(given, loaded))
            if each.id in keep
        ]
        if len(kept) < len(set(keep)):
            raise Invalid("keep", "must name only approvals that this refusal would end")
    prepared = prepare(runtime.norms, [*given, *kept], source)
    record(connection, runtime, user_id, prepared)
    return [judgment for _, judgment, _ in prepared]


def approvals_ended(given: Sequence[Judged], loaded: UserSnapshot) -> list[Judgment]:
    """Latest first."""
    ended: dict[str, Judgment] = {}
    for refusal in (each for each in given if each.verdict == "inappropriate"):
        asker = Asker(now(), refusal.limit.key_id, is_every_key=refusal.limit.key_id is None)
        ended |= {each.id: each for each in ended_by(refusal.flow, loaded.profile, asker)}
    return sorted(ended.values(), key=lambda each: each.position, reverse=True)


def warnings_for(runtime: Runtime, user_id: str, given: Iterable[Judged], new: Iterable[Contact] = ()) -> list[str]:
    """On the terms of these refusals that Ariel cannot understand, with the user's contacts and the `new` ones."""
    with runtime.database.read() as connection:
        contacts = runtime.norms.parties.contacts([*parties.as_told(connection, user_id), *new])
    reader = JudgmentReader(runtime.norms, contacts, {}, {})
    refusals = (each for each in given if each.verdict == "inappropriate")
    noes = (of_judgment(Judgment("", each.flow, each.verdict, 0), reader) for each in refusals)
    return list(dict.fromkeys(warning for no in noes for warning in warnings_on(no)))


def revoke_judgment(runtime: Runtime, user_id: str, judgment_id: str) -> None:
    with changing(runtime, user_id) as connection:
        state = lock_history(connection, runtime.norms, user_id)
        judgment = judgments.get(connection, user_id, judgment_id)
        if judgment.status == "superseded":
            raise Conflict("A later judgment of this flow has replaced this one. Revoke the standing judgment.")
        if judgment.status == "standing":
            judgments.revoke(connection, user_id, judgment_id, state.history_revision + 1)
            users.change_history(connection, state)


def prepare(norms: Norms, judged: Iterable[Judged], source: Source) -> Prepared:
    """Does the work that needs no transaction.

    A lasting judgment replaces all the earlier ones of its flow, and a limited one only that with the same limit.
    """
    prepared: Prepared = []
    standing: dict[str, dict[Limit, int]] = defaultdict(dict)  # Places in `prepared`.
    moment = now()
    for flow, verdict, role, limit, status, stood_for, is_carried in judged:
        flow_digest = digest_flow(norms.key(flow))
        if status == "standing":
            of_flow = standing[flow_digest]
            for replaced in list(of_flow) if limit == LASTING else of_flow.keys() & {limit}:
                earlier = of_flow.pop(replaced)
                prepared[earlier] = NewJudgment(flow_digest, replace(prepared[earlier].record, status="superseded"))
            of_flow[limit] = len(prepared)
        new = JudgmentRecord(new_id(), flow, verdict, status, "carried" if is_carried else source, moment, role, *limit)
        prepared.append(NewJudgment(flow_digest, new, stood_for))
        if len(standing) > limits.STANDING_JUDGMENTS:
            raise Invalid("judgments", _TOO_MANY)
    return prepared


def record(connection: Connection, runtime: Runtime, user_id: str, prepared: Prepared) -> None:
    """Adds judgments, ends the one-time answers on their flows and settles the questions about them."""
    norms = runtime.norms
    state = lock_history(connection, norms, user_id)
    if not prepared:
        return
    source = prepared[0].record.source
    standing = [(flow_digest, new) for flow_digest, new, _ in prepared if new.status == "standing"]
    verdicts = {flow_digest: new.judgment for flow_digest, new in standing if new.limit == LASTING}
    limited = {(flow_digest, new.limit) for flow_digest, new in standing if new.limit != LASTING}
    judgments.supersede(connection, user_id, verdicts)
    judgments.supersede_limited(connection, user_id, limited)
    earlier = judgments.count_standing(connection, user_id) + judgments.count_limited(connection, user_id)
    if earlier + len(verdicts) + len(limited) > limits.STANDING_JUDGMENTS:
        raise Invalid("judgments", _TOO_MANY)
    judgments.add(connection, user_id, state.history_revision + 1, prepared)
    users.change_history(connection, state, max(at + each.stood_for for at, each in enumerate(prepared, 1)))
    notice_mind_change(connection, norms, user_id, verdicts, corrected=source == "correction")

    # A yes to a call is for all its flows, so the engine weighs it against each later answer.
    answers = (
        each for each in escalations.one_time_answers(connection, user_id) if each.is_refusal or not each.binding.call
    )
    judged_since = [each.judgment.id for each in answers if digest_flow(norms.key(each.judgment.flow)) in verdicts]
    escalations.lapse(connection, user_id, judged_since)
    limited_flows = {flow_digest for flow_digest, _ in limited}
    for question in escalations.pending(connection, user_id):
        verdict = verdicts.get(flow_digest := digest_flow(norms.key(question.flow)))
        # It is left to settling if more than this judgment bears on it: other flows, a limited judgment or a rule.
        if verdict is None or question.check or flow_digest in limited_flows:
            continue
        if verdict == "inappropriate" or not rules.count(connection):
            close_escalation(connection, runtime, question, status_for(verdict), remember=True)
