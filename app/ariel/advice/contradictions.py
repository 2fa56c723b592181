"""Pairs of an approval and a refusal that pull against each other."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ariel.engine.history import History
from ariel.engine.match import MAYBE, SURELY, match
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.stated import said_of
from ariel.engine.statement import Statement, of_judgment
from ariel.ladders.evidence import is_evidence
from ariel.ladders.timeline import in_force
from ariel.terms.flow import LASTING, Asker, Flow, FlowKey, Judgment, Parameter
from ariel.terms.meaning import ANY
from ariel.terms.parsed import ParsedFlow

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
    if all(each.verdict == "appropriate" for each in profile.standing.values()):
        return
    approvals = [each for each in in_force(profile.timeline) if each.verdict == "appropriate" and each.id <= up_to]
    for approved in sorted(approvals, key=lambda each: each.id, reverse=True):
        key, flows = profile.norms.key(approved.flow), profile.parse(approved.flow, approved.role)
        if not is_evidence(key.data_type, profile.norms):
            continue  # A broad yes is meant to have exceptions.
        covered = (pair for flow in flows for pair in _covered(approved, flow, profile))
        pairs = {pair.refused.id: pair for pair in (*_reversed(approved, key, profile), *covered)}
        yield from sorted(
            (each for each in pairs.values() if _stands_alone(each, profile)),
            key=lambda pair: pair.refused.id,
            reverse=True,
        )


def _stands_alone(pair: Pair, profile: Profile) -> bool:
    """A Stop is meant to overrule. Nor is a pair worth settling where another answer decides and it does not."""

    def refusing(judged: Judgment) -> list[Statement]:
        flows = profile.parse(judged.flow, judged.role)
        return [no for flow in flows for no in said_of(flow, Request(judged.flow), profile).refusals]

    refusals = refusing(pair.approved) + refusing(pair.refused)
    others = [no for no in refusals if no.judgment and no.judgment.id != pair.refused.id]
    return not any(no.is_stop for no in refusals) and (pair.refusal_wins or not others)


def ended_by(refused: Flow, profile: Profile, asker: Asker) -> list[Judgment]:
    """The other approvals that hold today and would not after this refusal, latest first."""
    refusal = of_judgment(Judgment("", refused, "inappropriate", 0), profile.reader)

    def ends(approved: Judgment) -> bool:
        own, of = profile.norms.key(approved.flow).terms(), profile.norms.of
        if any(of[p].read(term).topic == ANY != of[p].read(refusal.key.term(p)).topic for p, term in own.items()):
            return False  # A no to one shop is an exception to a yes for anyone, and does not end it.
        reached = (flow for flow in profile.parse(approved.flow, approved.role) if match(refusal, flow) >= MAYBE)
        standing = (said_of(flow, Request(approved.flow, asker=asker), profile) for flow in reached)
        return any(said.yeses and not any(how >= MAYBE for _, how in said.noes) for said in standing)

    holding = (each for each in profile.statements.all if each.effect == "allow" and each.limit.holds_for(asker))
    # It simply replaces an approval of its own flow, unless that is one agent's.
    others = (each for each in holding if each.key != refusal.key or (each.limit.key_id and asker.is_every_key))
    ended = [each.judgment for each in others if each.judgment and ends(each.judgment)]
    return sorted(ended, key=lambda judgment: judgment.position, reverse=True)


def _covered(approved: Judgment, flow: ParsedFlow, profile: Profile) -> Iterator[Pair]:
    """The refusals that apply to the approved flow. One that the approval is an exception to is no contradiction."""
    key, winning = profile.norms.key(approved.flow), said_of(flow, Request(approved.flow), profile).refusals
    for no, how in profile.statements.matching(flow):
        if no.judgment and (no.effect, how, no.limit) == ("deny", SURELY, LASTING):
            differing = [parameter for parameter, term in key.terms().items() if term != no.key.term(parameter)]
            wins = any(each is no for each in winning)
            if differing == ["data_type"] and no.data[0].meaning.members <= flow.data.parts:
                yield Pair("part_refused", "data_type", approved, no.judgment, wins)
            elif wins:
                yield Pair("overruled", differing[0] if differing else "data_type", approved, no.judgment, wins)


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
    norm, other_norm = (profile.norms.of[parameter].read(each).level for each in (term, other))
    return bool(norm and other_norm and norm - other_norm > _CLEAR_GAP and gap > -_CLEAR_GAP)
