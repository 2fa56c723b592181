"""Which of a user's judgments stand, now and at an earlier point."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ariel.terms.flow import FlowKey, Judgment
from ariel.terms.norms import Norms

RECONFIRMATIONS = 5  # The judgments that end the pause on inferred allows.


@dataclass(frozen=True, slots=True)
class MindChange:
    """Two positions in the history."""

    after: int  # The judgments past this one are the newer ones.
    noticed: int  # Those past this one reconfirm.


def as_of(change: MindChange | None, position: int) -> MindChange | None:
    """The change, if it had been noticed by this position in the history."""
    return change if change and change.noticed <= position else None


def in_force(judgments: Iterable[Judgment]) -> list[Judgment]:
    """Oldest first. A judgment replaces those of the same wording."""
    ordered = sorted(judgments, key=lambda judgment: judgment.position)
    latest = {judgment.flow: judgment for judgment in ordered}
    return [each for each in ordered if latest[each.flow] is each and not each.replaced and each.withdrawn_at is None]


def standing(judgments: Iterable[Judgment], norms: Norms) -> dict[FlowKey, Judgment]:
    """One judgment for each flow, in an order that does not depend on the order given.

    Two stand for one flow where a change of the norms has merged their wordings. The refusal then holds.
    """
    refusals_last = sorted(in_force(judgments), key=lambda judgment: judgment.verdict == "inappropriate")
    return dict(sorted({norms.key(judgment.flow): judgment for judgment in refusals_last}.items()))


def last_approval(judgments: Iterable[Judgment]) -> int:
    return max((judgment.position for judgment in judgments if judgment.verdict == "appropriate"), default=-1)


def before_tightening(judgments: Sequence[Judgment]) -> list[Judgment] | None:
    """The judgments that stood just after the last approval, or None if nothing was refused or withdrawn since."""
    then = last_approval(judgments)
    if then < 0 or all(max(each.position, each.withdrawn_at or 0) <= then for each in judgments):
        return None
    return [
        replace(each, replaced=False, withdrawn_at=None) if each.replaced or each.withdrawn_at else each
        for each in judgments
        if each.position <= then and (each.withdrawn_at is None or each.withdrawn_at > then)
    ]


def with_judgment(judgments: Iterable[Judgment], new: Judgment, norms: Norms) -> list[Judgment]:
    """The history as it will be loaded once the new judgment is stored."""
    key = norms.key(new.flow)
    kept = [
        replace(each, replaced=True) if each.withdrawn_at is None and norms.key(each.flow) == key else each
        for each in judgments
    ]
    # A replaced judgment matters only to `before_tightening`, and an approval leaves that nothing to look back to.
    return [*(each for each in kept if new.verdict == "inappropriate" or not each.replaced), new]
