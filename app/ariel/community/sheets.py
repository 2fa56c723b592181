"""Reads contributions from CSV files like those of `ariel eval`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from ariel.community.pool import Contribution
from ariel.errors import Invalid
from ariel.files.cells import restore
from ariel.files.judgments import read_rows


def contributions_in(paths: Iterable[Path]) -> Iterator[Contribution]:
    """One id is one person in all the files, so that a file named twice does not double anyone."""
    for path in paths:
        try:
            with path.open("rb") as file:
                yield from _contributions(file)
        except Invalid as error:
            raise Invalid(f"{path}, {error.field}", error.problem) from None


def _contributions(file: BinaryIO) -> Iterator[Contribution]:
    for number, (flow, verdict, cells) in enumerate(read_rows(file, ("user",)), start=1):
        if "user" not in cells:
            raise Invalid("header", "has no column for user, which says who gave each judgment")
        if not (person := cells["user"].strip()):
            raise Invalid(f"judgment {number}, user", "must not be empty")
        if cells.get("expires_at", "").strip() or cells.get("key_id", "").strip():
            continue  # A limited judgment is no evidence.
        yield Contribution(person, flow, verdict, restore(cells.get("recipient_role", "")).strip() or None)
