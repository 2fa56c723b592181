"""Columns that hold each distinct value once, so that a million judgments take little time and memory."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
_LARGEST_NUMBER = 2**62
T = TypeVar("T", bound=Hashable)
Other = TypeVar("Other", bound=Hashable)


@dataclass(frozen=True)
class Column(Generic[T]):
    values: list[T]
    at: Numbers  # For each judgment, the index of its value, or -1 if it has none.

    @staticmethod
    def of(values: Iterable[Other | None], at: Numbers) -> "Column[Other]":
        """Gives each judgment the value at its index, keeping equal values once."""
        seen: dict[Other, int] = {}
        indices = [-1 if value is None else seen.setdefault(value, len(seen)) for value in values]
        return Column(list(seen), np.array(indices, dtype=np.int64)[at])

    def map(self, read: Callable[[T], Other | None]) -> "Column[Other]":
        """Every judgment must have a value."""
        return Column.of(map(read, self.values), self.at)

    def only(self, rows: Numbers) -> "Column[T]":
        used, at = np.unique(self.at[rows], return_inverse=True)
        return Column([self.values[each] for each in used.tolist()], at)


def combined(read: Callable[..., T | None], *columns: Column[Any]) -> Column[T]:
    """Reads each distinct row of these columns once. A judgment that lacks one of their values gets none."""
    having = np.flatnonzero(np.all([column.at >= 0 for column in columns], axis=0))
    groups = together(*(column.at[having] for column in columns))
    first = having[first_of_each(groups)]
    found = Column.of(map(read, *([each.values[at] for at in each.at[first].tolist()] for each in columns)), groups)
    at = np.full(len(columns[0].at), -1)
    at[having] = found.at
    return Column(found.values, at)


def together(*columns: Numbers) -> Numbers:
    """Numbers the distinct rows of these columns from 0. No value may be below -1."""
    found = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        span = int(column.max(initial=0)) + 2
        if int(found.max(initial=0)) * span > _LARGEST_NUMBER:
            found = _renumbered(found)
        found = found * span + column + 1
    return _renumbered(found)


def _renumbered(numbers: Numbers) -> Numbers:
    return np.unique(numbers, return_inverse=True)[1]


def first_of_each(groups: Numbers) -> Numbers:
    return np.unique(groups, return_index=True)[1]


def people_in(groups: Numbers, person: Numbers) -> Numbers:
    """For each group, how many different people have a row in it."""
    span = person.max(initial=0) + 1
    return np.bincount(np.unique(groups * span + person, return_counts=True)[0] // span)
