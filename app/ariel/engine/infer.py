"""Decides a flow of which nothing was said: the judgments that entail an answer vote, with some confidence."""

from dataclasses import replace

from ariel.engine.bitset import NONE, Bitset
from ariel.engine.evidence import Evidence, Links
from ariel.engine.guards import objection
from ariel.engine.profile import Mode
from ariel.engine.ruling import Ruling

# The confidence that each mode demands. A wrong denial blocks a task unasked, so it needs as much as an allow.
DEMANDS: dict[Mode, float] = {"balanced": 0.76, "careful": 0.9}
_REWORDED = 0.85  # The least confidence in a flow that the user has approved in other words.
_DENIES_ANYTHING = 0.85  # From this confidence, the user has shown that they refuse nearly all.


def infer(evidence: Evidence) -> Ruling:
    flow, profile, links = evidence.flow, evidence.profile, _links(evidence)
    entailing = evidence.approved | evidence.refused
    for parameter, reasons in links.items():
        entailing &= Bitset.union([evidence.same[parameter], *reasons.values()])
    approvals, refusals = evidence.voters(entailing)
    if not approvals and not refusals:
        return Ruling("escalate", "no_precedent")
    was_refused = bool(evidence.history.refused & evidence.same["data_type"] & evidence.to_party)
    chance, by_community = profile.ladders.chance(flow, evidence.placements, evidence.hints, was_refused=was_refused)
    if flow.purpose.kind and approvals & evidence.reworded:
        chance = max(chance, _REWORDED)
    demand = profile.policy.demand or DEMANDS[profile.policy.mode]
    ruling = evidence.vote(approvals, refusals, links, refusal_wins=1 - chance >= demand)
    if ruling.outcome == "escalate":
        return ruling
    confidence = round(chance if ruling.outcome == "allow" else 1 - chance, 3)
    ruling = replace(ruling, confidence=confidence, by_community=by_community)
    if confidence < demand:
        return ruling.as_question("low_confidence")
    if ruling.outcome == "deny" and not _is_a_reason_to_deny(evidence, refusals, confidence):
        return ruling.as_question("no_precedent")
    if ruling.outcome == "allow" and profile.policy.guards and (reason := objection(evidence, approvals)):
        return ruling.as_question(reason)
    return ruling


def _links(evidence: Evidence) -> Links:
    history, flow = evidence.history, evidence.flow
    # Who gave such data for one task is likely to give it for another that needs it, and the reverse.
    by_need = history.approved if flow.need == "needed" else history.refused if flow.need == "unrelated" else NONE
    # No harmless task is a better reason than another. How the user feels about each kind is in the confidence.
    tasks = history.for_purposes("tasks", lambda other: other.is_plain_task) if flow.purpose.is_plain_task else NONE
    return {
        "data_type": {"alike": evidence.granting & history.approved, "level": evidence.by_level("data_type")},
        "data_sender": {"level": evidence.by_level("data_sender")},
        "data_recipient": {
            "alike": evidence.to_party | evidence.to_peers,
            "level": evidence.by_level("data_recipient"),
            "need": by_need,
        },
        "transmission_principle": {
            "alike": evidence.of_kind,
            "level": evidence.by_level("transmission_principle") | tasks,
            "need": by_need,
        },
    }


def _is_a_reason_to_deny(evidence: Evidence, refusals: Bitset, confidence: float) -> bool:
    """A few noes about other things must not block an errand unasked."""
    history, need = evidence.history, evidence.flow.need
    to_such_a_party = bool(refusals & (evidence.to_party | evidence.to_peers))
    # Refusing one call makes a judgment for each thing in it, which the fit takes for so many occasions.
    purpose = history.keys[next(iter(refusals))].transmission_principle
    if not history.refused - history.using("transmission_principle", purpose):
        return to_such_a_party or (need != "needed" and bool(refusals & evidence.granting))
    if confidence >= _DENIES_ANYTHING:
        return True
    return to_such_a_party if need == "needed" else need == "unrelated" or bool(evidence.related(refusals))
