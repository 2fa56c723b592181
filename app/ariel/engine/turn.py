"""When a user has changed their mind."""

from collections.abc import Sequence
from dataclasses import dataclass

RECONFIRMATIONS = 5  # The judgments that end the pause on inferred allows.
_BY_CHANCE = 0.01
_FEWEST_OVERTURNED = 3
_SUREST = 0.95  # People do not even agree with themselves more often.
_UNSTATED = 0.85  # About how often mode paper, which states no confidence, is right.


@dataclass(frozen=True, slots=True)
class Turn:
    """Two positions in the history."""

    after: int  # The judgments past this one are the newer ones.
    noticed: int  # Those past this one reconfirm.


@dataclass(frozen=True, slots=True)
class Check:
    """An inferred decision, and the position of the judgment that overturned it, if any did."""

    confidence: float | None
    overturned_at: int | None


def find_turn(checks: Sequence[Check], position: int) -> Turn | None:
    """A turn, if decisions of these confidences would hardly ever be overturned this often."""
    overturned = [check.overturned_at for check in checks if check.overturned_at is not None]
    chances = [1.0]  # Of each number of errors.
    for check in checks:
        right = min(check.confidence or _UNSTATED, _SUREST)
        chances = [same * right + fewer * (1 - right) for same, fewer in zip([*chances, 0], [0, *chances], strict=True)]
    if len(overturned) < _FEWEST_OVERTURNED or sum(chances[len(overturned) :]) >= _BY_CHANCE:
        return None
    return Turn(min(overturned) - 1, position)
