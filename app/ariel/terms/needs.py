"""Which data a role needs for a kind of purpose."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from ariel.terms.meaning import Meaning
from ariel.terms.purposes import Kind
from ariel.terms.roles import RoleOrder

Need = Literal["needed", "related", "unrelated"]

ANY_ROLE = "*"  # Every role that some row names. The others, such as an advertiser, need nothing.


@dataclass(frozen=True, slots=True)
class Row:
    """One row of the table. Each set holds the names of data types, with their parts."""

    roles: frozenset[str]
    needed: Mapping[Kind | None, frozenset[str]]
    related: frozenset[str]


class Needs:
    def __init__(self, rows: Iterable[Row], related: Mapping[Kind, frozenset[str]], order: RoleOrder) -> None:
        self._rows, self._related, self._order = tuple(rows), related, order
        self._rows_of = lru_cache(20_000)(self._find_rows)
        self._expected = cache(self._gather)  # There are only so many sets of rows, however many roles are typed.

    def of(self, role: str | None, kind: Kind | None, data: Meaning) -> Need:
        """A list is as needed as its least needed member. The purpose's risks are for the caller to weigh."""
        needed, related = self._expected(self._rows_of(role), kind)
        if not data.understood:
            return "unrelated" if related.isdisjoint(data.touches) else "related"
        entries = data.heads or data.members
        if entries <= needed:
            return "needed"
        return "related" if entries <= related else "unrelated"

    def _find_rows(self, role: str | None) -> tuple[int, ...]:
        roles = self._order.wider(role) if role else ()
        return tuple(index for index, row in enumerate(self._rows) if not row.roles.isdisjoint(roles))

    def _gather(self, rows: tuple[int, ...], kind: Kind | None) -> tuple[frozenset[str], frozenset[str]]:
        """The data that is needed, and the data that is at least related."""
        own = [self._rows[index] for index in rows]
        by_anyone = _union(row.needed.get(kind, ()) for row in self._rows if ANY_ROLE in row.roles)
        needed = by_anyone | _union(row.needed.get(kind, ()) for row in own) if own else frozenset()
        for_other_tasks = (each for row in own for each in (row.related, *row.needed.values()))
        return needed, _union([by_anyone, self._related.get(kind, ()) if kind else (), *for_other_tasks])


def _union(sets: Iterable[Iterable[str]]) -> frozenset[str]:
    return frozenset[str]().union(*sets)
