"""The decision: the first step that applies decides."""

from dataclasses import replace

from ariel.engine.containment import parts, wholes
from ariel.engine.entailment import Comparison
from ariel.engine.flow import PARAMETERS, Flow, Parameter
from ariel.engine.guards import objection
from ariel.engine.history import members
from ariel.engine.ontology import approval_chance
from ariel.engine.profile import Mode, Profile, Request
from ariel.engine.ruling import Outcome, Ruling, Votes, outcome_of
from ariel.engine.terms import is_address

# The confidence that each mode demands. A wrong deny can be put right and a wrong allow cannot.
DEMANDS: dict[Mode, dict[Outcome, float]] = {
    "balanced": {"allow": 0.78, "deny": 0.76},
    "careful": {"allow": 0.92, "deny": 0.85},
}


def decide(request: Request, profile: Profile) -> Ruling:
    if request.once:
        return Ruling(outcome_of(request.once), "answered_once", 1.0)
    key = profile.norms.key(request.flow)
    history = profile.histories.get(key.data_subject)
    comparison = Comparison(key, history, profile, request) if history else None
    if comparison and comparison.rings[0]:
        return _exact(comparison)
    if comparison is None or not request.infer:
        return Ruling("escalate", "no_precedent" if request.infer else "not_inferred")
    ruling = (
        _algorithm_1(comparison) if profile.policy.mode == "paper" else _implied(comparison) or _entailed(comparison)
    )
    if ruling.outcome == "allow" and profile.reconfirming:
        return replace(ruling, outcome="escalate", reason="reconfirming")
    if (ruling.outcome, ruling.reason) == ("allow", "entailed") and profile.outdated:
        return replace(ruling, outcome="escalate", reason="outdated_ontology")
    if (ruling.outcome, ruling.reason) == ("deny", "entailed") and request.ask:
        return replace(ruling, outcome="escalate", reason="asked")
    return ruling


def unmapped(flow: Flow, profile: Profile) -> dict[Parameter, str]:
    """The terms whose place on an LLM's ladders could change the decision, and which its draft lacks."""
    if profile.aid is None:
        return {}
    key = profile.norms.key(flow)
    if (history := profile.histories.get(key.data_subject)) is None:
        return {}
    comparison = Comparison(key, history, profile, Request(flow))
    new = {
        parameter: term
        for parameter, term in zip(PARAMETERS, key, strict=False)
        if not (comparison.same[parameter] or is_address(term) or (parameter, term) in profile.policy.pins)
        and term not in profile.aid.draft.levels[parameter]
    }
    if profile.policy.mode == "paper":
        return new if comparison.rings[1] else {}
    if _implied(comparison):
        return {}
    # No guard asks about a new sender, so an LLM's word must not give it a level.
    return {p: term for p, term in new.items() if p != "data_sender" and not profile.norms.of[p].read(term).known}


def _exact(comparison: Comparison) -> Ruling:
    history, own = comparison.history, comparison.rings[0]
    if own & history.refused:
        return Ruling("deny", "exact", 1.0, comparison.cite(own), Votes(0, 1))
    approved_at = history.judgments[own.bit_length() - 1].position
    later = sum(1 << i for i in members(_refused_parts(comparison)) if history.judgments[i].position > approved_at)
    if later:
        return Ruling("escalate", "conflict", None, comparison.cite_both(own, later), Votes(1, later.bit_count()))
    return Ruling("allow", "exact", 1.0, comparison.cite(own), Votes(1, 0))


def _refused_parts(comparison: Comparison) -> int:
    refusals = comparison.context & comparison.history.refused
    data = comparison.profile.norms.data_types.read(comparison.key.data_type)
    return refusals and refusals & parts(data.parts, comparison.history)


def _implied(comparison: Comparison) -> Ruling | None:
    approvals, refusals = comparison.context & comparison.history.approved, _refused_parts(comparison)
    if approvals:
        approvals &= wholes(comparison.key.data_type, comparison.history, comparison.profile.norms.data_types)
    if not approvals and not refusals:
        return None
    votes = Votes(approvals.bit_count(), refusals.bit_count())
    if approvals and refusals:
        return Ruling("escalate", "conflict", None, comparison.cite_both(approvals, refusals), votes)
    return Ruling("allow" if approvals else "deny", "implied", 1.0, comparison.cite(approvals | refusals), votes)


def _entailed(comparison: Comparison) -> Ruling:
    profile, (approvals, refusals) = comparison.profile, comparison.entailing()
    voted = _vote(comparison, approvals, refusals)
    if (outcome := voted.outcome) == "escalate":
        return voted
    chance = approval_chance(profile.stance(comparison.key.data_subject), comparison.placements.values())
    confidence = round(chance if outcome == "allow" else 1 - chance, 3)
    if confidence < (profile.policy.demand or DEMANDS[profile.policy.mode][outcome]):
        return Ruling("escalate", "low_confidence", confidence, voted.precedents, voted.votes)
    if outcome == "allow" and profile.policy.guards and (guard := objection(comparison, approvals)):
        return Ruling("escalate", guard, confidence, voted.precedents, voted.votes)
    return Ruling(outcome, "entailed", confidence, voted.precedents, voted.votes)


def _algorithm_1(comparison: Comparison) -> Ruling:
    """Neighbours at Hamming distance 1, levels compared, majority vote. Distance 0 is an exact judgment."""
    return _vote(comparison, *comparison.entailing(within=comparison.rings[1]))


def _vote(comparison: Comparison, approvals: int, refusals: int) -> Ruling:
    if not approvals and not refusals:
        return Ruling("escalate", "no_precedent")
    votes = Votes(approvals.bit_count(), refusals.bit_count())
    if (outcome := comparison.winner(votes)) == "escalate":
        return Ruling("escalate", "conflict", None, comparison.cite_both(approvals, refusals), votes)
    sides = (approvals, refusals) if outcome == "allow" else (refusals, approvals)
    return Ruling(outcome, "entailed", None, comparison.cite(*sides), votes)
