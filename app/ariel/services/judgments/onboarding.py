"""Offers a new user their first questions. They answer by judging."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice

from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.learning.broad_questions import BROAD_QUESTIONS, BroadQuestion
from ariel.learning.fit import fit
from ariel.learning.questions import QUESTIONS, domain_of, domains, rank
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.decisions.voiding import rule_on
from ariel.services.escalations.settle import changing, ruling_on
from ariel.services.runtime import Runtime
from ariel.store import kept, users
from ariel.terms.flow import Flow


@dataclass(frozen=True)
class FirstQuestions:
    """The next questions, best first. `remaining` is ten less the user's standing judgments, and at least 0.

    Ask the `broad` ones first. They are offered until an answer covers them, however many judgments the user has.
    """

    flows: list[Flow]
    remaining: int
    broad: list[BroadQuestion]


def first_questions(runtime: Runtime, user_id: str, skipped: Collection[Flow] = ()) -> FirstQuestions:
    """Others take the places of the `skipped` questions."""
    loaded, norms = runtime.load(user_id), runtime.norms
    with runtime.database.read() as connection:
        declined = kept.ids(connection, user_id)
    offered = (each for each in _offered(loaded.profile) if each.flow not in skipped and _id(each.flow) not in declined)
    unanswered = [each for each in offered if not _is_covered(runtime, loaded, each.flow)]
    broad = [each for asked in unanswered if (each := _within_rules(runtime, loaded, asked)).covers]
    if (remaining := QUESTIONS - len(loaded.profile.standing)) <= 0:
        return FirstQuestions([], 0, broad)
    # People answer faster than the worker builds, and so short a history is quick to fit.
    history, policy = loaded.profile.timeline, loaded.profile.policy
    profile = Profile(history, fit(history, norms, mind_change=policy.mind_change), policy, norms)
    candidates = domains()[domain_of(loaded.state.user.domain)].flows
    ranked = rank((flow for flow in candidates if flow not in skipped), profile)
    unbound = (flow for flow in ranked if not rule_on(runtime, loaded, flow) and not _is_covered(runtime, loaded, flow))
    return FirstQuestions(list(islice(unbound, remaining)), remaining, broad)


def decline_question(runtime: Runtime, user_id: str, flow: Flow) -> None:
    """Says "no, ask me" to a broad question, which is then not offered again."""
    with changing(runtime, user_id) as connection:
        users.get(connection, user_id, lock=True)
        if flow in [each.flow for each in BROAD_QUESTIONS] and _id(flow) not in kept.ids(connection, user_id):
            kept.add(connection, user_id, _id(flow))


def _id(flow: Flow) -> str:
    return f"question: {flow.data_type}, {flow.data_recipient}, {flow.transmission_principle}"


def _is_covered(runtime: Runtime, loaded: UserSnapshot, flow: Flow) -> bool:
    """Whether an answer already decides it."""
    return ruling_on(runtime, loaded, Request(flow, infer=False), None).reason in ("exact", "implied")


def _within_rules(runtime: Runtime, loaded: UserSnapshot, asked: BroadQuestion) -> BroadQuestion:
    """A yes does not cover the examples that a rule binds."""
    if asked.judgment == "inappropriate":
        return asked
    bound = tuple(flow for flow in asked.covers if rule_on(runtime, loaded, flow))
    covered = tuple(flow for flow in asked.covers if flow not in bound)
    return replace(asked, covers=covered, does_not_cover=(*bound, *asked.does_not_cover))


def _offered(profile: Profile) -> list[BroadQuestion]:
    # In mode paper a yes covers nothing but its own flow.
    offered = (each for each in BROAD_QUESTIONS if profile.policy.mode != "paper" or each.judgment == "inappropriate")
    return [each for each in offered if profile.norms.key(each.flow) not in profile.standing]
