"""Pairs of standing judgments that cannot both hold. They differ in one term."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ariel.engine.containment import parts
from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.engine.history import History, by_distance, members
from ariel.engine.profile import Profile

Kind = Literal["part_refused", "reversed"]

_CLEAR_GAP = 2


class Pair(NamedTuple):
    kind: Kind
    parameter: Parameter
    approved: Judgment
    refused: Judgment


def contradictions(profile: Profile, up_to: str) -> Iterator[Pair]:
    """From the highest ids down, starting at the approval with the given id."""
    approvals = [
        (judgment.id, judgment, key, history)
        for history in profile.histories.values()
        if history.refused
        for key, judgment in zip(history.keys, history.judgments, strict=True)
        if judgment.verdict == "appropriate" and judgment.id <= up_to
    ]
    for _, approved, key, history in sorted(approvals, key=lambda each: each[0], reverse=True):
        yield from sorted(_against(approved, key, history, profile), key=lambda pair: pair.refused.id, reverse=True)


def _against(approved: Judgment, key: FlowKey, history: History, profile: Profile) -> Iterator[Pair]:
    same = [history.using(parameter, term) for parameter, term in zip(PARAMETERS, key, strict=False)]
    if not (neighbours := by_distance(history.refused, same)[1]):
        return
    within = neighbours & ~same[0] and parts(history.readings["data_type"][key.data_type].parts, history) & ~same[0]
    for column, parameter in enumerate(PARAMETERS):
        for index in members(neighbours & ~same[column]):
            if within >> index & 1:
                yield Pair("part_refused", parameter, approved, history.judgments[index])
            elif _clearly_riskier(history, parameter, key[column], history.keys[index][column]):
                yield Pair("reversed", parameter, approved, history.judgments[index])


def _clearly_riskier(history: History, parameter: Parameter, term: str, other: str) -> bool:
    ours, theirs = history.placements[parameter][term], history.placements[parameter][other]
    if not ours or not theirs:
        return False
    if (gap := ours.level - theirs.level) >= _CLEAR_GAP or "pin" in (ours.by, theirs.by):
        return gap >= _CLEAR_GAP
    # The pair itself pulls its two levels together, so the norms count unless the ladder clearly overrules them.
    norm, other_norm = history.readings[parameter][term].level, history.readings[parameter][other].level
    return bool(norm and other_norm and norm - other_norm > _CLEAR_GAP and gap > -_CLEAR_GAP)
