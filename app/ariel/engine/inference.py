"""Decides a flow that no answer covers, from the judgments that entail one."""

from dataclasses import replace

from ariel.engine.entailment import Comparison
from ariel.engine.guards import objection, related
from ariel.engine.judgment_set import JudgmentSet
from ariel.engine.needs import Need
from ariel.engine.norms import EVERYONE
from ariel.engine.ontology import approval_chance, task_score
from ariel.engine.opinion import Opinion, opinion_on
from ariel.engine.profile import Mode, Profile
from ariel.engine.request import Hints
from ariel.engine.ruling import Outcome, Ruling, Votes
from ariel.engine.scope import Scope

# The confidence that each mode demands. A wrong deny can be put right and a wrong allow cannot.
DEMANDS: dict[Mode, dict[Outcome, float]] = {
    "balanced": {"allow": 0.77, "deny": 0.75},
    "careful": {"allow": 0.92, "deny": 0.85},
}
_REWORDED = 0.85  # The least confidence in a flow that the user has approved in other words.


def infer(asked: Scope, profile: Profile, hints: Hints) -> Ruling:
    if (history := profile.histories.get(asked.key.data_subject)) is None:
        return Ruling("escalate", "no_precedent")
    comparison = Comparison(asked, history, profile, hints)
    if profile.policy.mode == "paper":
        return _algorithm_1(comparison)
    opinion = opinion_on(asked, profile, hints)
    ruling = _with_community(comparison, opinion) if opinion else _entailed(comparison)
    if ruling.outcome == "allow" and (before := profile.baseline):
        allowed_before = not before.reconfirming and infer(asked, before, hints).outcome == "allow"
        return ruling if allowed_before else replace(ruling, outcome="escalate", reason="low_confidence")
    return ruling


def _algorithm_1(comparison: Comparison) -> Ruling:
    """Neighbours at Hamming distance 1, levels compared, majority vote. Distance 0 is an exact judgment."""
    return _vote(comparison, *comparison.entailing(comparison.rings[1]))


def _with_community(comparison: Comparison, opinion: Opinion) -> Ruling:
    """The community sets no refusal of the user's aside, and adds no allow where a pin of theirs reaches."""
    advised = comparison
    if opinion.custom == "inappropriate" or (opinion.custom and not _meets_a_refusal(comparison)):
        need: Need = "needed" if opinion.custom == "appropriate" else "unrelated"
        stand_in = replace(comparison.asked, need=need, custom=opinion.custom)
        advised = Comparison(stand_in, comparison.history, comparison.profile, comparison.hints)
    ruling = _entailed(advised, opinion.chance)
    if ruling.reason in ("entailed", "low_confidence") or (ruling.reason == "conflict" and advised is not comparison):
        ruling = replace(ruling, community="confidence" if advised is comparison else "need")
    if ruling.outcome == "allow" and _refused_for_another_task(comparison):
        return _entailed(comparison)
    if not opinion.pinned:
        return ruling
    # Without the community's doubts, a riskier pin could open what was closed.
    own = _entailed(comparison)
    if own.outcome == "allow" and ruling.outcome != "allow":
        return replace(ruling, outcome="escalate", reason="pinned")
    return own


def _meets_a_refusal(comparison: Comparison) -> bool:
    """Whether, without the community, refusals outvote the approvals, or one is about such data or such a party."""
    kin, (approvals, refusals) = comparison.kin, comparison.entailing(comparison.history.voting)
    to_anyone = comparison.history.using("data_recipient", EVERYONE)
    about_this = kin.held | kin.granting | kin.of_topic | kin.to_party | kin.to_peers | to_anyone
    return len(refusals) > len(approvals) or bool(refusals & about_this)


def _refused_for_another_task(comparison: Comparison) -> bool:
    """Whether this party was refused this data for a harmless task. Only the user's own fit can outweigh that."""
    kin = comparison.kin
    return bool(comparison.history.voting & comparison.history.refused & kin.held & kin.to_party & kin.of_tasks)


def _entailed(comparison: Comparison, chance: float | None = None) -> Ruling:
    profile = comparison.profile
    approvals, refusals = comparison.entailing(comparison.history.voting)
    voted = _vote(comparison, approvals, refusals)
    if (outcome := voted.outcome) == "escalate":
        return voted
    chance = _chance(comparison, approvals, chance)
    confidence = round(chance if outcome == "allow" else 1 - chance, 3)
    if confidence < (profile.policy.demand or DEMANDS[profile.policy.mode][outcome]):
        return Ruling("escalate", "low_confidence", confidence, voted.precedents, voted.votes)
    if outcome == "deny":
        return replace(voted, confidence=confidence)
    if profile.ontology.unread:
        # Had the model read the history's purposes, the fit might have been less sure.
        return Ruling("escalate", "low_confidence", None, voted.precedents, voted.votes)
    if profile.policy.guards and (guard := objection(comparison, approvals)):
        return Ruling("escalate", guard, confidence, voted.precedents, voted.votes)
    nearest = approvals & comparison.kin.reworded or related(comparison, approvals)
    return Ruling("allow", "entailed", confidence, comparison.cite(nearest, approvals - nearest, refusals), voted.votes)


def _chance(comparison: Comparison, approvals: JudgmentSet, chance: float | None) -> float:
    attitude, need = comparison.profile.attitude(comparison.key.data_subject), comparison.asked.need
    task = task_score(need, comparison.hints.relevance) + (attitude.needs.get(need, 0) if need else 0)
    chance = approval_chance(attitude, comparison.placements.values(), task) if chance is None else chance
    reworded = comparison.asked.aim.kind and approvals & comparison.kin.reworded
    return max(chance, _REWORDED) if reworded and not comparison.pinned else chance


def _vote(comparison: Comparison, approvals: JudgmentSet, refusals: JudgmentSet) -> Ruling:
    if not approvals and not refusals:
        return Ruling("escalate", "no_precedent")
    votes = Votes(len(approvals), len(refusals))
    if (outcome := comparison.winner(votes)) == "escalate":
        return Ruling("escalate", "conflict", None, comparison.cite_both(approvals, refusals), votes)
    sides = (approvals, refusals) if outcome == "allow" else (refusals, approvals)
    return Ruling(outcome, "entailed", None, comparison.cite(*sides), votes)
