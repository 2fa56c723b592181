"""What the norms tell the ladders of a term, before the user has judged it."""

from typing import NamedTuple

from ariel.terms.flow import Parameter
from ariel.terms.norms import Norms
from ariel.terms.party import Party
from ariel.terms.purposes import Purpose

_TASK, _SOME_TASK = 3, "some task"  # The level and the group of a harmless task whose kind is unsure.


class Traits(NamedTuple):
    level: int | None
    topic: str | None
    group: str  # Its role, kind, risk or head, whose other members are evidence about it. Or else its own name.
    known: bool  # Otherwise the level is only the least that its words allow.
    is_task: bool = False  # It is a purpose in its own words, with no risk.


def traits_of(parameter: Parameter, term: str, party: Party | None, purpose: Purpose | None, norms: Norms) -> Traits:
    """The party matters only to a recipient, and the purpose only to a purpose."""
    reading = norms.of[parameter].read(term)
    if parameter == "data_recipient" and party and party.role:
        role = norms.roles.read(party.role)
        return Traits(role.level, role.topic, party.role, role.known)
    if parameter == "transmission_principle" and purpose:
        return _of_purpose(term, purpose, norms)
    if len(reading.heads) == 1:
        return Traits(reading.level, reading.topic, min(reading.heads), True)
    return Traits(reading.level, reading.topic, term, reading.understood)


def _of_purpose(term: str, purpose: Purpose, norms: Norms) -> Traits:
    read = norms.purposes.read
    risks = sorted(purpose.sure_risks or purpose.risks, key=lambda risk: (read(risk).level, risk))
    if (own := read(term)).known:
        return Traits(own.level, own.topic, term if risks else purpose.kind or term, True)
    if not purpose.read or not (risks or purpose.kinds):
        return Traits(purpose.level, None, term, False)
    if (group := risks[-1] if risks else purpose.kind) is None:
        return Traits(max(_TASK, purpose.level or 0), None, _SOME_TASK, True, is_task=True)
    return Traits(max(read(group).level or 0, purpose.level or 0), read(group).topic, group, True, is_task=not risks)
