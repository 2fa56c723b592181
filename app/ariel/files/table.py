"""Reads a table of text as people and spreadsheets save it."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice

from ariel.errors import Invalid
from ariel.terms.folding import fold

_SEPARATORS = ",;\t|"
_TITLE_LINES = 50
_ALIKE = 0.8
_REMEMBERED_CELLS = 1000


class Table:
    """`synonyms` maps folded headings to column names. `noted` headings are read too, but only when spelt exactly.

    `spare` headings are common words, which name a column only if no other heading does.
    """

    def __init__(
        self,
        lines: Iterable[str],
        required: Collection[str],
        synonyms: Mapping[str, str],
        noted: Collection[str] = (),
        spare: Mapping[str, str] | None = None,
    ) -> None:
        rest = iter(lines)
        first = list(islice(rest, _TITLE_LINES))
        self._start, self._separator, synonyms = _find_header(first, required, synonyms, spare or {})
        self._lines = chain(first[self._start :], rest)
        self._synonyms = {**synonyms, **{heading: heading for heading in noted}}
        *self.titles, headings = (_cells(line, self._separator) for line in first[: self._start])
        self._header = _names(headings, self._synonyms)
        self.ignored = [cell.strip() for cell in headings if cell.strip() and heading_of(cell) not in synonyms]

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Yields each row's number and its cells by column name. It reads the lines as it goes, and so only once."""
        number, separator, header = self._start, self._separator, self._header
        named = [(place, name) for place, name in enumerate(header) if name]
        (first, first_name), (last, _) = named[0], named[-1]
        column_of = lru_cache(_REMEMBERED_CELLS)(lambda cell: self._synonyms.get(heading_of(cell)))
        try:
            for cells in csv.reader(self._lines, delimiter=separator, skipinitialspace=True, strict=True):
                number += 1
                if "".join(cells[len(header) :]).strip():
                    problem = f"has more cells than the header; quote a cell that holds {separator!r}"
                    raise Invalid(f"row {number}", problem)
                if not "".join(cells).strip():
                    continue
                if len(cells) <= last:
                    raise Invalid(f"row {number}", "has fewer cells than the header")
                repeats_the_header = column_of(cells[first]) == first_name and list(map(column_of, cells)) == header
                if not repeats_the_header:
                    yield number, {name: cells[place] for place, name in named}
        except csv.Error as error:
            raise Invalid(f"row {number + 1}", f"is not valid CSV ({error})") from None


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])


def heading_of(cell: str) -> str:
    return fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell.strip()[:50]))


def _names(cells: list[str], synonyms: Mapping[str, str]) -> list[str | None]:
    return [synonyms.get(heading_of(cell)) for cell in cells]


def _check_header(number: int, cells: list[str], synonyms: Mapping[str, str]) -> None:
    header = _names(cells, synonyms)
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise Invalid(f"row {number}", f"has two columns for {twice}")
    # Unknown columns are ignored, so a misspelt optional one would silently give way to its default.
    absent = [heading for heading, name in synonyms.items() if name not in header]
    for column, (cell, name) in enumerate(zip(cells, header, strict=True), start=1):
        for words in () if name else (heading_of(cell), *re.findall(r"\w+", heading_of(cell))):
            if close := get_close_matches(words, absent, n=1, cutoff=_ALIKE):
                problem = f"looks like {synonyms[close[0]]}; give it that heading, or remove it"
                raise Invalid(f"row {number}, column {column}", problem)


def _find_header(
    lines: list[str], required: Collection[str], synonyms: Mapping[str, str], spare: Mapping[str, str]
) -> tuple[int, str, Mapping[str, str]]:
    """Its line's number, its separator, and the headings that hold for it."""
    if not any(line.strip() for line in lines):
        raise Invalid("file", "is empty")
    fewest_missing = list(required)
    for number, line in enumerate(lines, start=1):
        for separator in _SEPARATORS:
            cells = _cells(line, separator)
            named = _names(cells, synonyms)
            usable = {**synonyms, **{heading: name for heading, name in spare.items() if name not in named}}
            header = _names(cells, usable)
            missing = [name for name in required if name not in header]
            if not missing:
                _check_header(number, cells, usable)
                return number, separator, usable
            fewest_missing = min(fewest_missing, missing, key=len)
    raise Invalid("header", f"has no column for {', '.join(fewest_missing)}")
