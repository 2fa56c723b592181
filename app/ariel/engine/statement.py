"""Anything said in advance: an operator's rule, or a user's judgment, one-time answer, withdrawal or pin."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ariel.ladders.evidence import JudgmentReader
from ariel.terms import senses
from ariel.terms.flow import LASTING, Flow, FlowKey, Judgment, Limit, Parameter
from ariel.terms.folding import is_address
from ariel.terms.meaning import ANY_PURPOSE, EVERYONE, EVERYTHING
from ariel.terms.norms import Norms
from ariel.terms.senses import DataSense, PartySense, PurposeSense

Effect = Literal["allow", "deny", "ask"]
RuleEffect = Literal["deny", "ask"]
Origin = Literal["rule", "once", "judgment", "withdrawal", "pin"]

_BEFORE_ALL = (-1, 0)
_ANY_FLOW = {
    "data_type": EVERYTHING,
    "data_subject": EVERYONE,
    "data_sender": EVERYONE,
    "data_recipient": EVERYONE,
    "transmission_principle": ANY_PURPOSE,
}


@dataclass(frozen=True)
class Rule:
    """Its terms are as they were typed, and a missing one means any."""

    id: str
    name: str
    effect: RuleEffect
    data_type: str | None = None
    data_recipient: str | None = None
    transmission_principle: str | None = None
    except_recipients: tuple[str, ...] = ()


class Statement(NamedTuple):
    origin: Origin
    effect: Effect
    flow: Flow  # As it was typed.
    key: FlowKey
    data: tuple[DataSense, ...]
    parties: tuple[PartySense, ...]
    purposes: tuple[PurposeSense, ...]
    order: tuple[int, int] = _BEFORE_ALL  # The position in the history, and then the count of one-time answers.
    limit: Limit = LASTING
    judgment: Judgment | None = None
    rule: Rule | None = None
    spared: frozenset[str] = frozenset()  # The names of the parties that a rule leaves out.

    @property
    def is_stop(self) -> bool:
        return (self.effect, self.key.data_type, self.key.transmission_principle) == ("deny", EVERYTHING, ANY_PURPOSE)

    @property
    def is_carried(self) -> bool:
        """Whether Ariel copied it to an address when that left its contact."""
        return self.judgment is not None and self.judgment.source == "carried" and is_address(self.key.data_recipient)


def of_judgment(judgment: Judgment, reader: JudgmentReader, *, once: int = 0) -> Statement:
    """`once` counts one-time answers from 1. Each follows the judgment at its position."""
    flow, norms, key = judgment.flow, reader.norms, reader.norms.key(judgment.flow)
    name, purpose = key.transmission_principle, reader.purpose(key.transmission_principle)
    origin: Origin = "once" if once else "judgment"
    effect: Effect = "allow" if judgment.verdict == "appropriate" else "deny"
    order = judgment.position, once
    if judgment.withdrawn_at is not None:
        # Taking back a wide yes leaves the narrower ones that the user gave, whenever that was.
        origin, effect, order = "withdrawal", "ask", _BEFORE_ALL
    if effect == "allow":
        data, parties = senses.data_approved(key.data_type, norms), reader.approved(flow.data_recipient)
        purposes: tuple[PurposeSense, ...] = (PurposeSense(name, purpose),)
    else:
        data, parties = senses.data_refused(flow.data_type, norms), reader.refused(flow.data_recipient)
        purposes = senses.purposes_refused(name, purpose, norms)
    return Statement(origin, effect, flow, key, data, parties, purposes, order, judgment.limit, judgment)


def of_pin(parameter: Parameter, term: str, reader: JudgmentReader) -> Statement:
    """A pin asks about whatever has its term."""
    refusal = of_judgment(Judgment("", Flow(**_ANY_FLOW | {parameter: term}), "inappropriate", 0), reader)
    return refusal._replace(origin="pin", effect="ask", order=_BEFORE_ALL, judgment=None)


def of_rule(rule: Rule, norms: Norms) -> Statement:
    flow = Flow(**{name: getattr(rule, name, None) or wildcard for name, wildcard in _ANY_FLOW.items()})
    key = norms.key(flow)
    purpose = norms.purpose_words.read(key.transmission_principle)
    return Statement(
        "rule",
        rule.effect,
        flow,
        key,
        senses.data_refused(flow.data_type, norms, each_member=True),
        senses.parties_refused(flow.data_recipient, norms, each_member=True),
        senses.purposes_refused(key.transmission_principle, purpose, norms, each_member=True),
        rule=rule,
        spared=frozenset(each.name for typed in rule.except_recipients for each in norms.parties.members(typed)),
    )
