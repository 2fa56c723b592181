"""The decision: what was said in advance, and only then what can be inferred."""

from dataclasses import replace
from itertools import zip_longest

from ariel.engine.algorithm1 import algorithm_1
from ariel.engine.evidence import Evidence
from ariel.engine.infer import infer
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.ruling import SHOWN_PRECEDENTS, Precedent, Ruling
from ariel.engine.stated import said_of, stated
from ariel.ladders.hints import NO_HINTS, Hints
from ariel.terms.meaning import THIS_COMPUTER, UNREAD
from ariel.terms.parsed import ParsedFlow, parse

_KEPT_RULINGS = 32


def decide(request: Request, profile: Profile, hints: Hints = NO_HINTS) -> Ruling:
    """Serves deciding, settling, previews and the evaluation alike."""
    if request.once or profile.limited:
        return _to_all(request, profile, hints)
    # A guarded tool asks about the same flows on every call, so a profile, which never changes, keeps its latest.
    asked = request._replace(once=(), asker=None)
    if (kept := profile.rulings.get(asked)) and kept[0] == hints:
        return kept[1]
    if len(profile.rulings) >= _KEPT_RULINGS:
        profile.rulings.clear()
    ruling = _to_all(request, profile, hints)
    profile.rulings[asked] = hints, ruling
    return ruling


def _to_all(request: Request, profile: Profile, hints: Hints) -> Ruling:
    """A list is denied if one of its recipients is, and allowed only if all are, as surely as the least sure."""
    flows = profile.parse(request.flow, request.role, hints)
    rulings = [_to_one(flow._replace(may_be=request.may_be), request, profile, hints) for flow in flows]
    if len(rulings) == 1:
        return rulings[0]
    if denials := [ruling for ruling in rulings if ruling.outcome == "deny"]:
        return max(denials, key=lambda ruling: (ruling.reason == "rule", ruling.confidence or 0))
    if questions := [ruling for ruling in rulings if ruling.outcome == "escalate"]:
        return max(questions, key=lambda ruling: ruling.reason == "rule")
    # A one-time yes comes first, so that it is spent if any recipient needed it.
    rulings.sort(key=lambda ruling: (not ruling.spends, ruling.confidence or 0, ruling.reason == "exact"))
    nearest_first = (each for rank in zip_longest(*(ruling.precedents for ruling in rulings)) for each in rank if each)
    precedents: dict[str, Precedent] = {}
    for precedent in nearest_first:
        precedents.setdefault(precedent.judgment_id, precedent)
    return replace(rulings[0], precedents=tuple(precedents.values())[:SHOWN_PRECEDENTS])


def _to_one(flow: ParsedFlow, request: Request, profile: Profile, hints: Hints) -> Ruling:
    said = said_of(flow, request, profile)
    ruling = stated(said, flow, profile)
    if ruling and ruling.is_final:
        return ruling
    doubt = ruling if ruling and ruling.outcome == "escalate" else None
    if request.is_impersonal:
        return doubt or Ruling("allow", "nothing_personal", 1.0)
    if flow.key.data_type == UNREAD and not (said.yeses and flow.party.name == THIS_COMPUTER):
        return doubt or Ruling("escalate", "unread")
    if not request.infer:
        return doubt or Ruling("escalate", "not_inferred")
    if not ruling or not said.yeses or profile.policy.mode == "paper":
        inferred = _inferred(flow, request, profile, hints)
        # A no that only may apply stops an inferred allow, and leaves an inferred denial standing.
        ruling = inferred if not doubt or (inferred.outcome == "deny" and not said.yeses) else doubt
    if ruling.outcome == "deny" and (request.ask or request.is_guess):
        return ruling.as_question("asked")
    return _unless_paused(ruling, profile) if ruling.outcome == "allow" else _with_risks(ruling, flow, profile)


def _inferred(flow: ParsedFlow, request: Request, profile: Profile, hints: Hints) -> Ruling:
    # If the LLM has not placed every term that it should, the flow is decided as it would be with no LLM.
    if not profile.unmapped(request.flow).keys() <= hints.llm_levels.keys():
        profile = profile.without_llm
    if (history := profile.histories.get(flow.key.data_subject)) is None:
        return Ruling("escalate", "no_precedent")
    if profile.policy.mode == "paper":
        ruling = algorithm_1(Evidence(parse(flow.key, profile.norms), history, profile, hints))
    else:
        ruling = infer(Evidence(flow, history, profile, hints))
    if ruling.outcome != "allow" or (before := profile.baseline) is None:
        return ruling
    was_allowed = not before.reconfirming and _inferred(flow, request, before, hints).outcome == "allow"
    return ruling if was_allowed else ruling.as_question("low_confidence")


def _unless_paused(ruling: Ruling, profile: Profile) -> Ruling:
    if profile.reconfirming:
        return ruling.as_question("reconfirming")
    if profile.policy.rewritten or (ruling.reason == "entailed" and profile.is_outdated):
        return ruling.as_question("outdated_ontology")
    return ruling


def _with_risks(ruling: Ruling, flow: ParsedFlow, profile: Profile) -> Ruling:
    if ruling.outcome != "escalate" or not flow.purpose.risks or profile.policy.mode == "paper":
        return ruling
    return replace(ruling, risks=tuple(sorted(flow.purpose.sure_risks or flow.purpose.risks)))
