"""The decision: the first step that applies decides."""

from dataclasses import replace

from ariel.engine.entailment import Comparison
from ariel.engine.flow import flow_key
from ariel.engine.profile import Profile, Request
from ariel.engine.ruling import Ruling, Votes, outcome_of


def decide(request: Request, profile: Profile) -> Ruling:
    if request.once:
        return Ruling(outcome_of(request.once), "answered_once", 1.0)
    comparison = Comparison(flow_key(request.flow), profile)
    ruling = _exact(comparison) or _algorithm_1(comparison)
    if request.ask and (ruling.outcome, ruling.reason) == ("deny", "entailed"):
        return replace(ruling, outcome="escalate", reason="asked")
    return ruling


def _exact(comparison: Comparison) -> Ruling | None:
    if not comparison.rings[0]:
        return None
    [precedent] = comparison.cite(comparison.rings[0])
    approved = precedent.judgment == "appropriate"
    return Ruling(outcome_of(precedent.judgment), "exact", 1.0, (precedent,), Votes(int(approved), int(not approved)))


def _algorithm_1(comparison: Comparison) -> Ruling:
    """Neighbours at Hamming distance 1, levels compared, majority vote. Distance 0 is an exact judgment."""
    return comparison.vote(*comparison.entailing(within=comparison.rings[1]))
