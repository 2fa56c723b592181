"""A term's score is in log-odds of approval. Scores cut into steps are levels, of which 1 is the safest."""

import math

from ariel.terms.meaning import LEVELS

STEP = 0.75  # The width of a level.
_MIDDLE = (1 + LEVELS) / 2


def score_of(level: int | None) -> float:
    return 0.0 if level is None else (_MIDDLE - level) * STEP


def level_of(score: float) -> int:
    return min(LEVELS, max(1, math.floor(_MIDDLE - score / STEP + 0.5)))


def advised(score: float, level: int, leniency: float) -> float:
    """A local score moved halfway to an LLM's level, and at most one level towards safe.

    Leniency is taken off first, so that a model which calls everything safe has said nothing.
    """
    return score + min((score_of(level) - leniency - score) / 2, STEP)
