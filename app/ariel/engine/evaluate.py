"""The decision: the operator's rules, the user's answers that cover the request, and only then inference."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ariel.engine.answers import Answer, Applying, applying
from ariel.engine.entailment import Comparison
from ariel.engine.flow import Flow, Parameter
from ariel.engine.inference import infer
from ariel.engine.norms import UNREAD
from ariel.engine.pins import forbids_inference, pins_on, raises_any
from ariel.engine.profile import Profile
from ariel.engine.request import NO_HINTS, Hints, Request
from ariel.engine.rewordings import escaped
from ariel.engine.ruling import SHOWN_PRECEDENTS, Outcome, Precedent, Reason, Ruling, Step, Votes, outcome_of
from ariel.engine.scope import Scope, scope_of
from ariel.engine.terms import is_address

_KEPT = 32


def evaluate(request: Request, profile: Profile, hints: Hints = NO_HINTS) -> Ruling:
    """Serves deciding, settling, previews and the evaluation alike."""
    rules, own = request.rules, profile.policy.parties
    rule = rules.match(request.flow, request.role, own, hints.purpose) if rules else None
    if rule and rule.denies:
        return Ruling("deny", "rule", 1.0, rule=rule)
    ruling = _cached(request, profile, hints)
    if rule is None or ruling.outcome == "deny":
        return ruling
    return replace(ruling, rule=rule) if ruling.spends else Ruling("escalate", "rule", rule=rule)


def _cached(request: Request, profile: Profile, hints: Hints) -> Ruling:
    """A guarded tool asks about the same flows on every call, so a profile, which never changes, keeps its latest."""
    if request.once or request.limited:
        return _by_the_user(request, profile, hints)
    asked = request.flow, request.role, request.ask, request.infer
    if (kept := profile.rulings.get(asked)) and (kept[0] is hints or kept[0] == hints):
        return kept[1]
    if len(profile.rulings) >= _KEPT:
        profile.rulings.clear()
    ruling = _by_the_user(request, profile, hints)
    profile.rulings[asked] = hints, ruling
    return ruling


def _by_the_user(request: Request, profile: Profile, hints: Hints) -> Ruling:
    # If the LLM has not placed every term that it should, the flow is decided as it would be with no LLM.
    if profile.llm and not unmapped(request.flow, profile).keys() <= hints.llm_levels.keys():
        profile = profile.without_llm
    first, *others = (
        _to_one(asked, request, profile, hints) for asked in profile.scopes(request.flow, request.role, hints)
    )
    return _to_all([first, *others]) if others else first


def _to_all(rulings: list[Ruling]) -> Ruling:
    """A list is denied if one of its recipients is, and allowed only if all are, as surely as the least sure."""
    if denials := [ruling for ruling in rulings if ruling.outcome == "deny"]:
        return max(denials, key=lambda ruling: ruling.confidence or 0)
    if questions := [ruling for ruling in rulings if ruling.outcome == "escalate"]:
        return questions[0]
    # A one-time yes comes first, so that it is spent if any recipient needed it.
    rulings.sort(key=lambda ruling: (not ruling.spends, ruling.confidence or 0, ruling.reason == "exact"))
    nearest_first = (each for rank in zip_longest(*(ruling.precedents for ruling in rulings)) for each in rank if each)
    precedents: dict[str, Precedent] = {}
    for precedent in nearest_first:
        precedents.setdefault(precedent.judgment_id, precedent)
    return replace(rulings[0], precedents=tuple(precedents.values())[:SHOWN_PRECEDENTS])


def _to_one(asked: Scope, request: Request, profile: Profile, hints: Hints) -> Ruling:
    answers = applying(asked, profile.answers, request.once, profile.norms, request.limited)
    if ruling := _answered(asked, answers, profile):
        return ruling
    if not request.infer:
        return Ruling("escalate", "not_inferred")
    ruling = _implied(asked, answers, profile) or infer(asked, profile, hints)
    if ruling.outcome == "deny":
        asks = request.ask and ruling.reason == "entailed"
        return replace(ruling, outcome="escalate", reason="asked") if asks else ruling
    ruling = _held_back(ruling, asked, answers, profile) or ruling
    if ruling.outcome == "allow":
        ruling = _escaping(ruling, asked, answers, request, profile) or ruling
    if ruling.outcome == "escalate" and asked.aim.risks and profile.policy.mode != "paper":
        return replace(ruling, risks=tuple(sorted(asked.aim.sure_risks or asked.aim.risks)))
    return ruling


def _answered(asked: Scope, answers: Applying, profile: Profile) -> Ruling | None:
    """Where the user has answered this very flow, or has refused it for one time."""
    if once := [each for each in answers.approvals if each.once]:
        # The oldest, since that is the one which a retry holds.
        return Ruling("allow", "answered_once", 1.0, spends=once[-1].judgment.id)
    if any(each.once for each in answers.refusals):
        return Ruling("deny", "answered_once", 1.0)
    own = (answers.refusals or answers.approvals)[:1]
    if own and own[0].key == asked.key:
        return _covered(outcome_of(own[0].judgment.verdict), "exact", own, asked, profile)
    if not answers.overruled or answers.overruled[0].key != asked.key:
        return None
    if answers.refusals and profile.policy.mode != "paper":
        return _covered("deny", "implied", answers.refusals, asked, profile)
    if answers.refusals:
        both = _cite([answers.overruled[0], *answers.refusals], asked, profile)
        return Ruling("escalate", "conflict", None, both, Votes(1, len(answers.refusals)))
    return Ruling("escalate", "refused_before", None, _cite(answers.doubts, asked, profile))


def _implied(asked: Scope, answers: Applying, profile: Profile) -> Ruling | None:
    if profile.policy.mode == "paper":
        return None
    if answers.refusals:
        return _covered("deny", "implied", answers.refusals, asked, profile)
    return _covered("allow", "implied", answers.approvals, asked, profile) if answers.approvals else None


def _held_back(ruling: Ruling, asked: Scope, answers: Applying, profile: Profile) -> Ruling | None:
    """The question that takes the place of an allow which is not the user's own word, or of a vaguer question."""
    paper = profile.policy.mode == "paper"
    if doubts := [each for each in answers.doubts if each.once or not paper]:
        return Ruling("escalate", "refused_before", None, _cite(doubts, asked, profile))
    if any(each.key == asked.key or not paper for each in answers.withdrawn):
        return Ruling("escalate", "withdrawn")
    if asked.key.data_type == UNREAD:
        return Ruling("escalate", "unread")
    if ruling.outcome != "allow":
        return None
    pins = pins_on(asked, profile.policy.pins, profile.norms)
    if forbids_inference(pins) or (ruling.reason == "implied" and raises_any(pins, profile.norms)):
        return replace(ruling, outcome="escalate", reason="pinned")
    if profile.reconfirming:
        return replace(ruling, outcome="escalate", reason="reconfirming")
    if profile.policy.rewritten or (ruling.reason == "entailed" and profile.outdated):
        return replace(ruling, outcome="escalate", reason="outdated_ontology")
    return None


def _escaping(ruling: Ruling, asked: Scope, answers: Applying, request: Request, profile: Profile) -> Ruling | None:
    if profile.policy.mode == "paper" or not (profile.policy.guards or ruling.reason == "implied"):
        return None
    if not (noes := escaped(asked, answers, request, profile)):
        return None
    if not (refusals := [each for each in noes if each.judgment.withdrawn_at is None]):
        return Ruling("escalate", "withdrawn")
    confidence = ruling.confidence if ruling.reason == "entailed" else None
    return Ruling("escalate", "refused_before", confidence, _cite(refusals, asked, profile))


def _covered(outcome: Outcome, reason: Reason, found: Sequence[Answer], asked: Scope, profile: Profile) -> Ruling:
    votes = Votes(len(found), 0) if outcome == "allow" else Votes(0, len(found))
    return Ruling(outcome, reason, 1.0, _cite(found, asked, profile), votes)


def _cite(found: Sequence[Answer], asked: Scope, profile: Profile) -> tuple[Precedent, ...]:
    """A one-time answer is no judgment, so it is never cited."""

    def step(parameter: Parameter, term: str) -> Step:
        theirs, ours = (
            profile.place(asked.key.data_subject, parameter, each) for each in (term, asked.key.term(parameter))
        )
        return Step(
            parameter, theirs.level if theirs else None, ours.level if ours else None, ours.by if ours else None
        )

    precedents = []
    for key, judgment, _ in [each for each in found if not each.once][:SHOWN_PRECEDENTS]:
        steps = (step(parameter, term) for parameter, term in key.terms().items() if term != asked.key.term(parameter))
        precedents.append(Precedent(judgment.id, judgment.flow, judgment.verdict, tuple(steps)))
    return tuple(precedents)


def unmapped(flow: Flow, profile: Profile) -> dict[Parameter, str]:
    """The terms whose place on an LLM's ladders could change the decision, and which its draft lacks."""
    key = profile.norms.key(flow)
    if profile.llm is None or (history := profile.histories.get(key.data_subject)) is None:
        return {}
    asked = scope_of(key, profile.norms)
    comparison = Comparison(asked, history, profile, NO_HINTS)
    new = {
        parameter: term
        for parameter, term in key.terms().items()
        if not (comparison.same[parameter] or is_address(term) or (parameter, term) in profile.policy.pins)
        and term not in profile.llm.draft.levels[parameter]
    }
    if profile.policy.mode == "paper":
        return new if comparison.rings[1] else {}
    if _implied(asked, applying(asked, profile.answers, (), profile.norms), profile):
        return {}
    # No guard asks about a new sender, so an LLM's word must not give it a level.
    return {p: term for p, term in new.items() if p != "data_sender" and not profile.norms.of[p].read(term).known}
