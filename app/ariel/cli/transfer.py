"""`ariel import` and `ariel export`: they work on the database directly, so they need no key."""

import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Literal

import typer

from ariel.files.text import decode
from ariel.records.imports import Imported, Said
from ariel.services.judgments import import_export, importing
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

User = Annotated[str, typer.Argument(help="The user's id.")]


def import_file(
    user: User,
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="CSV or JSON; - is standard input.")],
    charset: Annotated[
        str | None, typer.Option(help="The file's encoding if it is not Unicode, such as windows-1250.")
    ] = None,
) -> None:
    """Store all the judgments of a file, or none."""
    with closing(Runtime.open(load_settings())) as runtime:
        result = importing.import_judgments(runtime, user, decode(file.read(), charset))
    print(f"Imported {result.imported} judgment{'' if result.imported == 1 else 's'}.")
    for remark in _remarks(result):
        print(remark, file=sys.stderr)


def _remarks(result: Imported) -> Iterator[str]:
    if result.ignored_columns:
        yield f"Ignored columns: {', '.join(map(repr, result.ignored_columns))}"
    for noun, count in ("withdrawn approvals", result.withdrawn), ("contacts", result.parties), ("pins", result.pins):
        if count:
            yield f"Also imported, {noun}: {count}"
    yield from (f"Set {name} to {value}." for name, value in result.settings.items())
    yield from result.warnings
    if result.replaced:
        yield f"Replaced {result.replaced} of the user's judgments."
    for label, clashes in (("Overturned", result.overturned), ("Rows disagree", result.disagreeing)):
        yield from (f"{label}: {_said(each.earlier)} gives way to {_said(each.later)}" for each in clashes.first)
        if more := clashes.count - len(clashes.first):
            yield f"{label}: {more} more"
    if not result.compared_all:
        yield "There were too many judgments to compare each with each, so more may be overturned or disagree."


def _said(said: Said) -> str:
    flow, noun = said.flow, "approval" if said.judgment == "appropriate" else "refusal"
    return f"the {noun} of {flow.data_type!r} with {flow.data_recipient!r} for {flow.transmission_principle!r}"


def export_file(
    user: User,
    format: Annotated[
        Literal["csv", "json", "everything"],
        typer.Option(help="The standing judgments as csv or json, or everything of the user's as JSON."),
    ] = "csv",
) -> None:
    """Write a user's judgments, or all their data, to standard output."""
    with closing(Runtime.open(load_settings())) as runtime:
        if format == "everything":
            sys.stdout.buffer.writelines(import_export.export_everything(runtime, user))
        else:
            sys.stdout.buffer.writelines(import_export.export_judgments(runtime, user, format))
