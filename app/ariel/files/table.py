"""Reads a table of text as people and spreadsheets save it."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice

from charset_normalizer import from_bytes

from ariel.engine.terms import fold
from ariel.errors import Invalid

_SEPARATORS = ",;\t|"
_TITLE_LINES = 50
_ALIKE = 0.8
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = "is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark; save it as CSV"


def read_table(
    data: bytes, required: Collection[str], synonyms: Mapping[str, str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields each row's number and its cells by column name. `synonyms` maps folded headings to those names."""
    lines = io.StringIO(_text(data), newline="")
    number, separator, header = _find_header(list(islice(lines, _TITLE_LINES)), required, synonyms)
    lines.seek(0)
    try:
        for cells in csv.reader(islice(lines, number, None), delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            if any(cell.strip() for cell in cells[len(header) :]):
                raise Invalid(f"row {number}", f"has more cells than the header; quote a cell that holds {separator!r}")
            if not any(cell.strip() for cell in cells) or _names(cells, synonyms) == header:
                continue
            if len(cells) < len(header) and any(header[len(cells) :]):
                raise Invalid(f"row {number}", "has fewer cells than the header")
            yield number, {name: cell for name, cell in zip(header, cells, strict=False) if name}
    except csv.Error as error:
        raise Invalid(f"row {number + 1}", f"is not valid CSV ({error})") from None


def _text(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise Invalid("file", _NOT_TEXT)
    # Not best(), which goes by looks and takes the UTF-8 of "€20" for Windows-1252.
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252"))


def _heading(cell: str) -> str:
    return fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell.strip()[:50]))


def _names(cells: list[str], synonyms: Mapping[str, str]) -> list[str | None]:
    return [synonyms.get(_heading(cell)) for cell in cells]


def _check_header(number: int, cells: list[str], synonyms: Mapping[str, str]) -> None:
    header = _names(cells, synonyms)
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise Invalid(f"row {number}", f"has two columns for {twice}")
    # Unknown columns are ignored, so a misspelt optional one would silently give way to its default.
    absent = [heading for heading, name in synonyms.items() if name not in header]
    for column, (cell, name) in enumerate(zip(cells, header, strict=True), start=1):
        for words in () if name else (_heading(cell), *re.findall(r"\w+", _heading(cell))):
            if close := get_close_matches(words, absent, n=1, cutoff=_ALIKE):
                problem = f"looks like {synonyms[close[0]]}; give it that heading, or remove it"
                raise Invalid(f"row {number}, column {column}", problem)


def _find_header(
    lines: list[str], required: Collection[str], synonyms: Mapping[str, str]
) -> tuple[int, str, list[str | None]]:
    if not any(line.strip() for line in lines):
        raise Invalid("file", "is empty")
    if "\0" in lines[0]:
        raise Invalid("file", _NOT_TEXT)
    fewest_missing = list(required)
    for number, line in enumerate(lines, start=1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            header = _names(cells, synonyms)
            missing = [name for name in required if name not in header]
            if not missing:
                _check_header(number, cells, synonyms)
                return number, separator, header
            fewest_missing = min(fewest_missing, missing, key=len)
    raise Invalid("header", f"has no column for {', '.join(fewest_missing)}")
