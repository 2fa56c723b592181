"""Reads a table of text as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from charset_normalizer import from_bytes

from ariel.engine.terms import fold
from ariel.errors import Invalid

_SEPARATORS = ",;\t|"
_TITLE_LINES = 50


def read_table(
    data: bytes, required: Collection[str], synonyms: Mapping[str, str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yields each row's number and its cells by column name. `synonyms` maps folded headings to those names."""
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False)
    if (text := decoded.best()) is None:
        raise Invalid("file", "is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV")
    lines = io.StringIO(str(text), newline="")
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


def _names(cells: list[str], synonyms: Mapping[str, str]) -> list[str | None]:
    return [synonyms.get(fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:50]))) for cell in cells]


def _find_header(
    lines: list[str], required: Collection[str], synonyms: Mapping[str, str]
) -> tuple[int, str, list[str | None]]:
    fewest_missing = list(required)
    for number, line in enumerate(lines, start=1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            header = _names(cells, synonyms)
            missing = [name for name in required if name not in header]
            if not missing:
                if twice := next((name for name in header if name and header.count(name) > 1), None):
                    raise Invalid(f"row {number}", f"has two columns for {twice}")
                return number, separator, header
            fewest_missing = min(fewest_missing, missing, key=len)
    raise Invalid("header", f"has no column for {', '.join(fewest_missing)}")
