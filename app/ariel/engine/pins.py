"""What a user's pins do. A pin moves requests and never judgments, so it makes no approval vouch for more."""

from collections.abc import Mapping
from dataclasses import replace

from ariel.engine.coverage import holds, lies_within
from ariel.engine.flow import Parameter
from ariel.engine.norms import LEVELS, Norms
from ariel.engine.ontology import PRIOR_VARIANCE, Placement, score_of
from ariel.engine.scope import Scope

Pins = Mapping[tuple[Parameter, str], int]  # Levels, by the term's name in the norms.


def pins_on(asked: Scope, pins: Pins, norms: Norms) -> Pins:
    """A pin reaches whatever a refusal of its term may."""

    def reaches(parameter: Parameter, name: str) -> bool:
        if parameter == "data_sender":
            return name == asked.key.data_sender
        if parameter == "data_type":
            return bool(holds(asked, name, norms.data_types.read(name)))
        return bool(lies_within(asked.recipient if parameter == "data_recipient" else asked.purpose, name))

    return {pin: level for pin, level in pins.items() if reaches(*pin)}


def forbids_inference(pins: Pins) -> bool:
    return LEVELS in pins.values()


def raises_any(pins: Pins, norms: Norms) -> bool:
    """Whether the user holds one of these terms riskier than the norms do."""
    return forbids_inference(pins) or any(
        level > (norms.of[parameter].read(name).level or LEVELS // 2) for (parameter, name), level in pins.items()
    )


def pinned(own: Placement | None, parameter: Parameter, term: str, pins: Pins) -> Placement | None:
    """A term's own pin sets its level. Any other pin that reaches it can only raise that."""
    levels = [level for (ladder, _), level in pins.items() if ladder == parameter]
    start = pins.get((parameter, term)) or (own.level if own else None)
    if not levels or start is None:
        return own
    level = max(start, *levels)
    if own is None:
        return Placement(level, score_of(level), PRIOR_VARIANCE, "pin")
    if level < own.level:
        return Placement(level, score_of(level), 0, "pin")
    if level == own.level:
        return replace(own, by="pin") if level in levels else own
    # The doubt stays, or the certainty of a riskier level could add confidence to an allow.
    return Placement(level, score_of(level), own.variance, "pin")
