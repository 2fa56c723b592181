"""Marks with apostrophes what a spreadsheet would run or change, in a way that can be undone exactly."""

import re

from ariel import limits

_PLACES = (
    # Also after a separator or line break, where a spreadsheet set for another separator starts a new cell.
    r"""(?:^|(?<=[;\t\r\n])){mark}(?=['"\s]*[=+\-@\uff1d\uff0b\uff0d\uff20])""",
    r"^{mark}(?='*\d[\d .,/:eE+'-]*\Z)",  # 007 would become 7, and 1/2 a date.
    r"^{mark}(?='*\s)",
    r"(?<=\s){mark}(?='*\Z)",
)
_UNMARKED = re.compile("|".join(_PLACES).format(mark=""))
_MARKED = re.compile("|".join(_PLACES).format(mark="'"))


def protect(term: str) -> str:
    return _UNMARKED.sub("'", term)


def restore(cell: str) -> str:
    """Drops the spaces around a cell, and the marks of `protect`."""
    cell = cell.strip()
    # A longer cell is no term, marked or not, and the pattern's time is quadratic.
    return _MARKED.sub("", cell) if "'" in cell and len(cell) <= 2 * limits.TERM_CHARACTERS + 1 else cell
