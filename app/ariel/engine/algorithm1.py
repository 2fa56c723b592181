"""Algorithm 1 of the paper, which decides in mode `paper` wherever nothing that was said applies."""

from ariel.engine.evidence import Evidence
from ariel.engine.ruling import Ruling
from ariel.terms.flow import PARAMETERS


def algorithm_1(evidence: Evidence) -> Ruling:
    # The neighbours are the prior judgments at Hamming distance 1. One at distance 0 has decided already.
    entailing = evidence.at_distance[1]
    # In the term that differs, an approval entails what is no riskier, and a refusal what is no safer.
    for parameter in PARAMETERS:
        entailing &= evidence.same[parameter] | evidence.by_level(parameter)
    # The majority wins. With no neighbour, or a tie, the user is asked.
    approvals, refusals = evidence.voters(entailing)
    return evidence.vote(approvals, refusals, links={})
