"""When a user has changed their mind."""

from collections.abc import Sequence
from dataclasses import dataclass

from ariel.ladders.timeline import MindChange

_BY_CHANCE = 0.01
_FEWEST_OVERTURNED = 3
_SUREST = 0.95  # People do not even agree with themselves more often.
_UNSTATED = 0.85  # About how often mode paper, which states no confidence, is right.


@dataclass(frozen=True, slots=True)
class Reviewed:
    """An inferred decision, and the position of the judgment that overturned it, if any did."""

    confidence: float | None
    overturned_at: int | None


def find_mind_change(checks: Sequence[Reviewed], position: int) -> MindChange | None:
    """A change of mind, if decisions of these confidences would hardly ever be overturned this often."""
    overturned = [check.overturned_at for check in checks if check.overturned_at is not None]
    chances = [1.0]  # Of each number of errors.
    for check in checks:
        right = min(check.confidence or _UNSTATED, _SUREST)
        chances = [same * right + fewer * (1 - right) for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    if len(overturned) < _FEWEST_OVERTURNED or sum(chances[len(overturned) :]) >= _BY_CHANCE:
        return None
    return MindChange(min(overturned) - 1, position)
