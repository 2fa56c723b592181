"""Combines the statements that apply to a flow, before anything is inferred.

A no wins, unless a later yes applies too, and is narrower or is of this very flow. Nothing overrules a rule.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ariel.engine.match import MAYBE, RESEMBLES, SURELY, Match, match, match_data
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.ruling import SHOWN_PRECEDENTS, Outcome, Precedent, Reason, RuleMatch, Ruling, Step, Votes
from ariel.engine.statement import Origin, Statement, of_judgment
from ariel.terms.flow import FlowKey, Judgment, Parameter
from ariel.terms.meaning import ANY, EVERYTHING, ORDINARY, TASK_NEEDS, UNREAD
from ariel.terms.parsed import ParsedFlow

# Of several noes that match equally well, the first kind here gives the reason.
_QUESTIONS: dict[Origin, Reason] = {
    "rule": "rule",
    "once": "refused_before",
    "judgment": "refused_before",
    "withdrawal": "withdrawn",
    "pin": "pinned",
}


class Matched(NamedTuple):
    statement: Statement
    match: Match


class Said(NamedTuple):
    """What stands for one flow: that of the very flow first, and then the latest."""

    yeses: list[Statement]
    noes: list[Matched]  # Less those to which a yes is an exception.
    once: Statement | None  # A one-time yes that no later no has overtaken.

    @property
    def refusals(self) -> list[Statement]:
        """The noes that deny."""
        return [no for no, how in self.noes if how == SURELY and no.effect == "deny"]

    @property
    def rule(self) -> RuleMatch | None:
        """The strictest one that no remembered yes gets past."""
        found = (RuleMatch.of(no.rule, certain=how == SURELY) for no, how in self.noes if no.rule and how >= MAYBE)
        return min(found, key=lambda each: each.strictness, default=None)


def said_of(flow: ParsedFlow, request: Request, profile: Profile) -> Said:
    found = _matching(flow, request, profile)
    yeses = [each for each in found if each.statement.effect == "allow" and each.statement.origin != "once"]
    noes = [each for each in found if each.statement.effect != "allow"]

    def is_set_aside(no: Matched) -> bool:
        if not is_hidden_in(no.statement, flow):
            return any(_is_exception(yes, no, flow) for yes in yeses)
        # A yes to general data says nothing of what was refused within it. An exception for that itself does.
        itself = _with_data(flow, no.statement)
        inner = no._replace(match=match(no.statement, itself))
        approvals = (each for each in _matching(itself, request, profile) if each.statement.effect == "allow")
        return any(_is_exception(yes, inner, itself) for yes in approvals if yes.statement.origin != "once")

    asked = flow.key._replace(data_recipient=flow.addressed)
    once = (yes for yes, _ in found if (yes.origin, yes.effect, yes.key) == ("once", "allow", asked))
    return Said(
        [yes for yes, how in yeses if how == SURELY],
        [no for no in noes if not is_set_aside(no)],
        # The oldest, since that is the one which a retry holds.
        min((yes for yes in once if not any(_overtakes(no, yes) for no in noes)), key=_order, default=None),
    )


def stated(said: Said, flow: ParsedFlow, profile: Profile) -> Ruling | None:
    """None where nothing that was said applies."""
    if (rule := said.rule) and rule.denies:
        return Ruling("deny", "rule", 1.0, rule=rule)
    if said.once and said.once.judgment:
        return Ruling("allow", "answered_once", 1.0, spends=said.once.judgment.id, rule=rule)
    if denials := said.refusals:
        if any(each.origin == "once" for each in denials):
            return Ruling("deny", "answered_once", 1.0)
        return _covered("deny", denials, flow, profile)
    if rule:
        return Ruling("escalate", "rule", rule=rule)
    if said.noes:
        return _question(said.noes, flow, profile)
    return _covered("allow", said.yeses, flow, profile) if said.yeses else None


def _matching(flow: ParsedFlow, request: Request, profile: Profile) -> list[Matched]:
    once = [of_judgment(each, profile.reader, once=count) for count, each in enumerate(request.once, 1)]
    found = [*profile.statements.matching(flow), *request.rules.matching(flow), *((e, match(e, flow)) for e in once)]
    holding = [Matched(each, how) for each, how in found if how and each.limit.holds_for(request.asker)]
    if request.is_guess:
        holding = [each._replace(match=MAYBE) if _hangs_on_the_data(each) else each for each in holding]
    return sorted(holding, key=lambda each: (_is_worded_as(each.statement, flow), each.statement.order), reverse=True)


def _hangs_on_the_data(matched: Matched) -> bool:
    """A no that denies, unless the data is not what it seems. A one-time no is of a call that was just seen."""
    no = matched.statement
    is_denial = matched.match == SURELY and no.effect != "allow"
    return is_denial and no.data[0].name != EVERYTHING and no.origin != "once"


def _order(statement: Statement) -> tuple[int, int]:
    return statement.order


def _is_worded_as(statement: Statement, flow: ParsedFlow) -> bool:
    """Whether it is of this very flow, or of the list that this party is on."""
    key = statement.key
    return key == flow.key or (key.data_recipient == flow.addressed and _is_of_this_flow(statement, flow))


def _is_of_this_flow(statement: Statement, flow: ParsedFlow) -> bool:
    """The same, whoever else was on its list."""
    return _names_the_party(statement, flow) and statement.key._replace(data_recipient=flow.party.name) == flow.key


def _names_the_party(statement: Statement, flow: ParsedFlow) -> bool:
    return any(sense.party.name == flow.party.name for sense in statement.parties)


def is_hidden_in(no: Statement, flow: ParsedFlow) -> bool:
    """Whether the flow's data is general or unread, and so may hold the refused data without naming it."""
    name = no.data[0].name
    if flow.key.data_type == UNREAD or name in flow.may_be:
        return name != flow.key.data_type
    return bool(flow.data.includes) and match_data(no, flow) == MAYBE


def _with_data(flow: ParsedFlow, no: Statement) -> ParsedFlow:
    name, meaning, *_ = no.data[0]
    return flow._replace(key=flow.key._replace(data_type=name), data=meaning, need=None, protected=True, may_be=())


def _is_exception(matched: Matched, no: Matched, flow: ParsedFlow) -> bool:
    yes, only_resembles = matched.statement, no.match == RESEMBLES
    # "Where I live" may be the home address, while a user's own two terms are two things.
    is_in_other_words = flow.data.understood and not no.statement.data[0].meaning.understood
    if only_resembles and not is_in_other_words and matched.match == SURELY and _names_the_occasion(yes, flow):
        return True
    if yes.order < no.statement.order or not (only_resembles or matched.match == SURELY):
        return False
    if no.statement.origin == "rule" and not only_resembles:
        return False
    if _is_of_this_flow(yes, flow):
        return True
    if no.statement.origin == "pin" and not only_resembles:
        return False
    return _is_no_wider(yes, no, flow)


def _names_the_occasion(yes: Statement, flow: ParsedFlow) -> bool:
    """A yes to this very party and purpose is not broad, whenever it was given."""
    is_this_purpose = yes.key.transmission_principle == flow.key.transmission_principle
    return _names_the_party(yes, flow) and is_this_purpose and yes.key.data_type != TASK_NEEDS


def _is_no_wider(yes: Statement, matched: Matched, flow: ParsedFlow) -> bool:
    no, (name, data, *_) = matched.statement, yes.data[0]
    within_data = any(
        sense.name in (EVERYTHING, name) or data.members <= sense.meaning.parts | sense.meaning.includes
        for sense in no.data
    )
    is_other_data = matched.match == RESEMBLES and (
        name == flow.key.data_type or (data.topic != ANY and match_data(no, flow) == RESEMBLES)
    )
    recipients = ([sense.party.name for sense in each.parties if sense.certain] for each in (yes, no))
    purposes = ([sense.name for sense in each.purposes if sense.certain] for each in (yes, no))
    return (
        (within_data or is_other_data)
        and _is_narrower_in(flow.party.surely, *recipients, itself=flow.party.identity)
        and _is_narrower_in(flow.purpose_names.surely, *purposes, itself=flow.purpose.kind)
    )


def _is_narrower_in(widening: Sequence[str], yes: Iterable[str], no: Iterable[str], *, itself: str | None) -> bool:
    """A no that is not among the flow's ever wider names is as narrow as the party, or the kind of task, itself."""
    width = {name: place for place, name in enumerate(widening)}
    refused = max((width[name] for name in no if name in width), default=width.get(itself or "", 0))
    return min((width[name] for name in yes if name in width), default=0) <= refused


def _overtakes(no: Matched, once: Statement) -> bool:
    """Most calls hold an ordinary message, so an answer to another call that shares it is not about this one."""
    judgment = no.statement.judgment
    is_answer = no.statement.origin == "once" or (judgment is not None and judgment.source == "answer")
    is_of_another_call = is_answer and no.statement.key.data_type == ORDINARY
    return no.match >= MAYBE and no.statement.order > once.order and not is_of_another_call


def _question(noes: Sequence[Matched], flow: ParsedFlow, profile: Profile) -> Ruling:
    first, _ = min(noes, key=lambda no: (no.match == RESEMBLES, list(_QUESTIONS).index(no.statement.origin)))
    surest = [no for no, _ in sorted(noes, key=lambda no: no.match, reverse=True)]
    cited = _cite(surest, flow, profile) if first.effect == "deny" and not first.rule else ()
    rule = RuleMatch.of(first.rule, certain=False) if first.rule else None
    return Ruling("escalate", _QUESTIONS[first.origin], None, cited, rule=rule)


def _covered(outcome: Outcome, found: Sequence[Statement], flow: ParsedFlow, profile: Profile) -> Ruling:
    is_exact = _is_worded_as(found[0], flow)
    found = found[:1] if is_exact else found
    votes = Votes(len(found), 0) if outcome == "allow" else Votes(0, len(found))
    return Ruling(outcome, "exact" if is_exact else "implied", 1.0, _cite(found, flow, profile), votes)


def _cite(found: Sequence[Statement], flow: ParsedFlow, profile: Profile) -> tuple[Precedent, ...]:
    def step(parameter: Parameter, term: str) -> Step:
        subject, own = flow.key.data_subject, flow.key.term(parameter)
        theirs, ours = (profile.ladders.place(subject, parameter, each) for each in (term, own))
        return Step.between(parameter, theirs.level if theirs else None, ours)

    def precedent(key: FlowKey, judgment: Judgment) -> Precedent:
        differing = (each for each in key.terms().items() if each[1] not in (flow.key.term(each[0]), flow.addressed))
        steps = tuple(step(*each) for each in differing)
        return Precedent(judgment.id, judgment.flow, judgment.verdict, steps)

    judged = [(each.key, each.judgment) for each in found if each.judgment and each.origin == "judgment"]
    return tuple(precedent(*each) for each in judged[:SHOWN_PRECEDENTS])
