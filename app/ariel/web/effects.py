"""Puts what a change does into few lines."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ariel.engine.ruling import Outcome, outcome_of
from ariel.records.changes import Effect, Named, Several, Shift
from ariel.terms.flow import Flow
from ariel.terms.meaning import EVERYONE

_LINES, _EXAMPLES = 6, 6


class Line(NamedTuple):
    """Answers that differ only in their data and recipient, for every pairing of these."""

    first: Named
    data_types: tuple[str, ...]
    recipients: list[str]


def lines(several: Several) -> tuple[list[Line], int]:
    """Also returns how many answers they leave out."""
    to_one: dict[tuple[Named, str], list[Named]] = defaultdict(list)
    for each in several.first:
        shared = replace(each, id="", flow=replace(each.flow, data_type="", data_recipient=""))
        to_one[shared, each.flow.data_recipient].append(each)
    found: dict[object, Line] = {}
    for (shared, recipient), own in to_one.items():
        data_types = tuple(each.flow.data_type for each in own)
        found.setdefault((shared, data_types), Line(own[0], data_types, [])).recipients.append(recipient)
    shown = list(found.values())[:_LINES]
    return shown, several.count - sum(len(each.data_types) * len(each.recipients) for each in shown)


def examples(effect: Effect) -> dict[Outcome, list[Shift]]:
    """A few for each outcome, other than the new answers themselves."""
    said: set[tuple[Flow, Outcome]] = {(each.flow, outcome_of(each.verdict)) for each in effect.added.first}
    found: dict[Outcome, list[Shift]] = {"allow": [], "deny": [], "escalate": []}
    for shift in effect.shifts:
        if (shift.flow, shift.after) not in said and shift.flow.data_recipient not in (EVERYONE, "anyone"):
            found[shift.after].append(shift)
    return {outcome: _varied(shifts) for outcome, shifts in found.items() if shifts}


def _varied(shifts: list[Shift]) -> list[Shift]:
    """One for each recipient first, so that how far the change reaches shows."""
    firsts = list({each.flow.data_recipient: each for each in reversed(shifts)}.values())
    chosen = [each for each in shifts if each in firsts][: _EXAMPLES // 2]
    return [*chosen, *(each for each in shifts if each not in chosen)][:_EXAMPLES]
