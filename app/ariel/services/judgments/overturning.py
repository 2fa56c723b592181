"""Finds what new judgments would replace or go against, before they are stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ariel import limits
from ariel.engine.match import SURELY, Statements
from ariel.engine.profile import Profile
from ariel.engine.statement import of_judgment
from ariel.records import now
from ariel.records.imports import Clash, Said
from ariel.records.judgments import Judged
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.terms.flow import LASTING, FlowKey, Judgment, Limit
from ariel.terms.meaning import EVERYTHING


class _Row(NamedTuple):
    order: int
    is_new: bool
    key: FlowKey
    judged: Judged


@dataclass
class Comparison:
    """`overturned` pairs an old judgment with a new one, and `disagreeing` two new ones."""

    replaced: int = 0
    overturned: list[Clash] = field(default_factory=list)
    disagreeing: list[Clash] = field(default_factory=list)
    complete: bool = True

    def add(self, one: _Row, other: _Row) -> None:
        earlier, later = sorted((one, other), key=lambda row: row.order)
        clash = Clash(*(Said(row.judged.flow, row.judged.verdict) for row in (earlier, later)))
        (self.disagreeing if earlier.is_new else self.overturned).append(clash)


def compare(loaded: UserSnapshot, given: Iterable[Judged]) -> Comparison:
    found = Comparison()
    standing = _standing(_rows(loaded, given), found)
    for count, (approval, refusal, applies) in enumerate(_pairs(loaded.profile, standing)):
        if count == limits.COMPARED_PAIRS:
            found.complete = False
            break
        if applies:
            found.add(approval, refusal)
    return found


def _standing(rows: Iterable[_Row], found: Comparison) -> list[_Row]:
    """Those that would stand afterwards, oldest first. What is replaced on the way goes into `found`."""
    moment = now()
    by_flow: dict[FlowKey, dict[Limit, _Row]] = defaultdict(dict)
    for row in rows:
        of_flow, limit = by_flow[row.key], row.judged.limit
        for each in list(of_flow) if limit == LASTING else of_flow.keys() & {limit}:
            replaced = of_flow.pop(each)
            found.replaced += not replaced.is_new
            if replaced.judged.verdict != row.judged.verdict:
                found.add(replaced, row)
        if not limit.has_lapsed(moment):
            of_flow[limit] = row
    return sorted((row for of_flow in by_flow.values() for row in of_flow.values()), key=lambda row: row.order)


def _rows(loaded: UserSnapshot, given: Iterable[Judged]) -> Iterator[_Row]:
    """Oldest first."""
    key, moment = loaded.profile.norms.key, now()
    old = [*loaded.profile.standing.values(), *loaded.profile.limited]
    for each in sorted(old, key=lambda judgment: judgment.position):
        if each.withdrawn_at is None and not each.limit.has_lapsed(moment):
            yield _Row(each.position, False, key(each.flow), Judged(each.flow, each.verdict, each.role, each.limit))
    for order, judged in enumerate(given, loaded.state.history_revision + 1):
        yield _Row(order, True, key(judged.flow), judged)


def _pairs(profile: Profile, rows: Sequence[_Row]) -> Iterator[tuple[_Row, _Row, bool]]:
    """Each approval with each refusal that may apply to it, and whether it does. At least one of the two is new."""
    refusals = [row for row in rows if row.judged.verdict == "inappropriate"]
    for is_new, against in ((True, refusals), (False, [row for row in refusals if row.is_new])):
        if not against:
            continue
        by_order = {row.order: row for row in against}
        judged = (Judgment("", row.judged.flow, "inappropriate", row.order) for row in against)
        noes = Statements(of_judgment(each, profile.reader) for each in judged)
        for approval in (row for row in rows if row.is_new == is_new and row.judged.verdict == "appropriate"):
            flows = profile.parse(approval.judged.flow, approval.judged.role)
            found = sorted((how, no.order[0]) for flow in flows for no, how in noes.matching(flow))
            for order, how in {order: how for how, order in found}.items():
                yield approval, by_order[order], how == SURELY and _can_clash(approval, by_order[order])


def _can_clash(approval: _Row, refusal: _Row) -> bool:
    """Not if they are for different agents. Nor does a yes to everything erase a no to something."""
    keys = {row.judged.limit.key_id for row in (approval, refusal)} - {None}
    wider = approval.key.data_type == EVERYTHING != refusal.key.data_type
    return len(keys) < 2 and not (wider and approval.order > refusal.order)
