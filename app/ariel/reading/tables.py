"""Finds the tables in a text: CSV with any usual separator, and Markdown's and HTML's."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ariel.records.checks import Whose

_LINE = re.compile(r"[^\n]+")
_CELLS = {
    separator: re.compile(rf'(?:^|{re.escape(separator)}) *+(?:"((?:[^"]|"")*+)"|([^{re.escape(separator)}]*))')
    for separator in "\t|;,"
}
_ROW = re.compile(r"<tr\b(?:(?!</?tr\b).)*+", re.IGNORECASE | re.DOTALL)
_HTML_CELL = re.compile(r"<t[hd]\b[^<>]*+>(?:<[^<>]*+>(?<!/t[hd]>))*([^<>]*)", re.IGNORECASE)
_HEADING = re.compile(r"[^\W\d][^.!?@]{0,40}\.?|\W*")
_OF_PEOPLE = re.compile(r"name|e-?mail|employee|patient|customer|client|student|member|person|guest|no[mb]+re?", re.I)

Cell = tuple[int, int]


class Table(NamedTuple):
    start: int
    end: int
    headings: list[str]
    rows: list[list[Cell]]


def tables_in(text: str) -> Iterator[Table]:
    if "\n" in text:
        lines = [(line, _separator(line[0])) for line in _LINE.finditer(text)]
        for separator, run in groupby(lines, key=lambda each: each[1]):
            if separator:
                rows = [[_cell(each, line.start()) for each in _CELLS[separator].finditer(line[0])] for line, _ in run]
                yield from _table(text, rows)
    yield from _table(
        text, [[_cell(c, row.start()) for c in _HTML_CELL.finditer(row[0])] for row in _ROW.finditer(text)]
    )


def are_headings(cells: Sequence[object]) -> bool:
    return len(cells) > 1 and all(
        isinstance(cell, str) and _HEADING.fullmatch(cell) and len(cell.split()) <= 4 for cell in cells
    )


def whose_rows(headings: Sequence[str], count: int) -> Whose:
    """Rows that name people are about others."""
    return "other" if count and any(map(_OF_PEOPLE.search, headings)) else "user"


def _separator(line: str) -> str | None:
    return next(
        (each for each in _CELLS if each in line and (each != ";" or line.count(";") >= line.count(",") / 2)), None
    )


def _cell(match: re.Match[str], offset: int) -> Cell:
    start = offset + match.start(match.lastindex or 0)
    return start, start + len(match[match.lastindex or 0].rstrip())


def _table(text: str, rows: list[list[Cell]]) -> Iterator[Table]:
    """A title or a sentence may stand above the headings."""
    for place, row in enumerate(rows[:3]):
        headings, below = [text[start:end] for start, end in row], rows[place + 1 :]
        if are_headings(headings) and below and all(len(each) == len(row) for each in below[:3]):
            yield Table(row[0][0], below[-1][-1][1] if below[-1] else row[-1][1], headings, below)
            return
