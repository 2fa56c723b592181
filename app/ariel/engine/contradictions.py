"""Pairs of an approval and a refusal that pull against each other."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ariel.engine.answers import Holding, applying
from ariel.engine.coverage import Cover, covers
from ariel.engine.flow import Flow, FlowKey, Judgment, Parameter
from ariel.engine.history import History
from ariel.engine.profile import Profile
from ariel.engine.scope import Scope
from ariel.engine.timeline import in_force

Kind = Literal["part_refused", "reversed", "overruled"]

_CLEAR_GAP = 2


class Pair(NamedTuple):
    kind: Kind
    parameter: Parameter
    approved: Judgment
    refused: Judgment
    refusal_wins: bool  # The approved flow is not allowed while both stand.


def contradictions(profile: Profile, up_to: str) -> Iterator[Pair]:
    """From the highest ids down, starting at the approval with the given id."""
    if not any(history.refused for history in profile.histories.values()):
        return
    approvals = [each for each in in_force(profile.timeline) if each.verdict == "appropriate" and each.id <= up_to]
    for approved in sorted(approvals, key=lambda each: each.id, reverse=True):
        key = profile.norms.key(approved.flow)
        scopes = profile.scopes(approved.flow, approved.role)
        covered = (pair for scope in scopes for pair in _covered(approved, scope, profile))
        pairs = {pair.refused.id: pair for pair in (*_reversed(approved, key, profile), *covered)}
        yield from sorted(pairs.values(), key=lambda pair: pair.refused.id, reverse=True)


def ended_by(refused: Flow, profile: Profile, limited: Holding | None = None) -> list[Judgment]:
    """The approvals of other flows that hold today and would not after this refusal, latest first."""
    norms, refusal, ended = profile.norms, profile.norms.key(refused), []
    holding = [each.judgment for each in limited.answers if limited.holds(each.judgment)] if limited else []
    for approved in (*profile.judgments, *holding):
        if approved.verdict == "appropriate" and approved.withdrawn_at is None and norms.key(approved.flow) != refusal:
            scopes = profile.scopes(approved.flow, approved.role)
            reached = (scope for scope in scopes if covers(refusal, "inappropriate", scope, norms))
            if any(applying(scope, profile.answers, (), norms, limited).approvals for scope in reached):
                ended.append(approved)
    return sorted(ended, key=lambda judgment: judgment.position, reverse=True)


def _covered(approved: Judgment, scope: Scope, profile: Profile) -> Iterator[Pair]:
    """The refusals that apply to the approved flow. One that the approval is an exception to is no contradiction."""
    norms, key = profile.norms, scope.whole
    winning = {each.judgment.id for each in applying(scope, profile.answers, (), norms).refusals}
    for other, refused, _ in profile.answers.near(scope):
        if refused.verdict == "inappropriate" and covers(other, refused.verdict, scope, norms) == Cover.SURELY:
            differing = [parameter for parameter, term in key.terms().items() if term != other.term(parameter)]
            wins = refused.id in winning
            if differing == ["data_type"] and norms.data_types.read(other.data_type).members <= scope.data.parts:
                yield Pair("part_refused", "data_type", approved, refused, wins)
            elif wins:
                yield Pair("overruled", differing[0] if differing else "data_type", approved, refused, wins)


def _reversed(approved: Judgment, key: FlowKey, profile: Profile) -> Iterator[Pair]:
    """The refusals that differ in one term, which is clearly the safer."""
    history = profile.histories[key.data_subject]
    same = {parameter: history.using(parameter, term) for parameter, term in key.terms().items()}
    neighbours = history.refused.by_distance(same.values())[1]
    for parameter, term in key.terms().items():
        for index in neighbours - same[parameter]:
            if _clearly_riskier(profile, history, parameter, term, history.keys[index].term(parameter)):
                yield Pair("reversed", parameter, approved, history.judgments[index], False)


def _clearly_riskier(profile: Profile, history: History, parameter: Parameter, term: str, other: str) -> bool:
    pins = [profile.policy.pins.get((parameter, each)) for each in (term, other)]
    fitted = [levels[1] if (levels := history.levels[parameter][each]) else None for each in (term, other)]
    ours, theirs = pins[0] or fitted[0], pins[1] or fitted[1]
    if not ours or not theirs:
        return False
    if (gap := ours - theirs) >= _CLEAR_GAP or any(pins):
        return gap >= _CLEAR_GAP
    # The pair itself pulls its two levels together, so the norms count unless the ladder clearly overrules them.
    norm, other_norm = history.readings[parameter][term].level, history.readings[parameter][other].level
    return bool(norm and other_norm and norm - other_norm > _CLEAR_GAP and gap > -_CLEAR_GAP)
