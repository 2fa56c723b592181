"""Lets a user check what Ariel inferred: a weekly sample, and corrections."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain, islice, zip_longest

from ariel import limits
from ariel.advice.explain import explain_rule
from ariel.engine.request import Request
from ariel.engine.stated import said_of
from ariel.errors import Conflict
from ariel.records import Page, new_id, now
from ariel.records.accounts import Key
from ariel.records.checks import CallSummary
from ariel.records.decisions import Decision
from ariel.records.judgments import JudgmentRecord, Review
from ariel.services.accounts.users import reading
from ariel.services.decisions.activity import entry_id
from ariel.services.decisions.audit_log import get_decision
from ariel.services.decisions.voiding import find_rule
from ariel.services.judgments.mind_change import recently_inferred
from ariel.services.judgments.record import add_judgment
from ariel.services.runtime import Runtime
from ariel.store import decisions, judgments, reviews, users
from ariel.store.database import Connection
from ariel.terms.flow import Asker, Verdict

_WEEK = timedelta(days=7)


def open_reviews(runtime: Runtime, user_id: str) -> Page[Review]:
    """The sample is drawn when the user looks, so it costs a decision nothing. A review lapses after a week."""
    with reading(runtime, user_id) as connection:
        drawn = reviews.since(connection, user_id, now() - _WEEK)
        wanted = _sample(connection, runtime, user_id, drawn)
    if wanted:
        with runtime.database.write() as connection:
            users.get(connection, user_id, lock=True)
            if reviews.since(connection, user_id, now() - _WEEK) == drawn:
                judged = judgments.of_flows(connection, user_id, wanted)
                for flow_digest in wanted.keys() - judged.keys():
                    reviews.add(connection, user_id, _review_of(wanted[flow_digest]), flow_digest)
            drawn = reviews.since(connection, user_id, now() - _WEEK)
    with reading(runtime, user_id) as connection:
        still_open = [
            each for each in drawn if each.status == "open" and not _refused_since(connection, runtime, user_id, each)
        ]
    return Page([each for each in still_open if not find_rule(runtime, user_id, each.flow)], None)


def calls_of(runtime: Runtime, user_id: str, shown: Iterable[Review]) -> dict[str, CallSummary]:
    """By the id of each decision that was a part of one."""
    with runtime.database.read() as connection:
        return {
            made.id: CallSummary.of(made.check.tool, [each.flow for each in decisions.of_its_call(connection, made)])
            for made in decisions.several(connection, user_id, [each.decision_id for each in shown])
            if made.check
        }


def _role_of(connection: Connection, user_id: str, review: Review) -> str | None:
    """Retention may have removed the decision."""
    return next((made.recipient_role for made in decisions.several(connection, user_id, [review.decision_id])), None)


def _refused_since(connection: Connection, runtime: Runtime, user_id: str, review: Review) -> bool:
    """Whether a refusal now covers the allowed flow. A yes about the past would become an exception to it."""
    loaded = runtime.profiles.current(connection, users.get(connection, user_id))
    profile = loaded.profile
    if review.decision != "allow":
        return False
    request = Request(review.flow, asker=Asker(now(), is_every_key=True))
    flows = profile.parse(review.flow, _role_of(connection, user_id, review))
    return any(said_of(flow, request, profile).refusals for flow in flows)


def _sample(connection: Connection, runtime: Runtime, user_id: str, drawn: list[Review]) -> dict[str, Decision]:
    if (room := limits.WEEKLY_REVIEWS - len(drawn)) <= 0:
        return {}
    recent = recently_inferred(connection, runtime.norms, user_id)
    seen = reviews.digests(connection, user_id) | judgments.of_flows(connection, user_id, recent).keys()
    # A part of a call that was stopped for another part was never sent.
    seen |= {digest for digest, made in recent.items() if made.check and made.check.decision != made.decision}
    # One for each call. Digests are in no order that has to do with their flows.
    calls = {entry_id(recent[digest]): digest for digest in sorted(recent.keys() - seen, reverse=True)}
    reviewed = {entry_id(each) for each in decisions.several(connection, user_id, [it.decision_id for it in drawn])}
    fresh = sorted(digest for call, digest in calls.items() if call not in reviewed)
    # Allows and denies take turns, starting with the kind that this week has fewer of.
    kinds = sorted(("allow", "deny"), key=lambda kind: sum(review.decision == kind for review in drawn))
    turns = zip_longest(*([each for each in fresh if recent[each].decision == kind] for kind in kinds))
    return {each: recent[each] for each in islice(filter(None, chain.from_iterable(turns)), room)}


def _review_of(made: Decision) -> Review:
    return Review(new_id(), "open", made.id, made.agent, made.flow, made.decision, made.confidence, now())


def answer_review(runtime: Runtime, user_id: str, review_id: str, verdict: Verdict) -> JudgmentRecord:
    with reading(runtime, user_id) as connection:
        review = reviews.get(connection, user_id, review_id)
        role = _role_of(connection, user_id, review)
        overturns = verdict == "appropriate" and _refused_since(connection, runtime, user_id, review)
    if review.status != "open":
        raise Conflict("This review is already answered. Add a judgment to change that.")
    if overturns:
        raise Conflict("A later refusal covers this flow. Add a judgment to make an exception to it.")
    return add_judgment(runtime, user_id, review.flow, verdict, "review", role=role)


def correct_decision(runtime: Runtime, caller: Key, decision_id: str) -> JudgmentRecord:
    """Records the opposite judgment."""
    made = get_decision(runtime, caller, decision_id)
    if made.rule and made.reason == "rule":
        raise Conflict(explain_rule(made.rule))
    if made.decision == "escalate" or made.reason in ("too_many_escalations", "nothing_personal"):
        raise Conflict("Ariel did not judge this flow, so there is nothing to correct. Add a judgment instead.")
    verdict: Verdict = "inappropriate" if made.decision == "allow" else "appropriate"
    if verdict == "appropriate" and (rule := find_rule(runtime, made.user_id, made.flow, made.recipient_role)):
        raise Conflict(explain_rule(rule))
    return add_judgment(runtime, made.user_id, made.flow, verdict, "correction", role=made.recipient_role)
