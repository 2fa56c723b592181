"""`ariel import` and `ariel export`: they work on the database directly, so they need no key."""

import sys
from contextlib import closing
from typing import Annotated, Literal

import typer

from ariel.services.judgments import import_export
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

User = Annotated[str, typer.Argument(help="The user's id.")]


def import_file(
    user: User, file: Annotated[typer.FileBinaryRead, typer.Argument(help="CSV or JSON; - is standard input.")]
) -> None:
    """Store all the judgments of a file, or none."""
    with closing(Runtime.open(load_settings())) as runtime:
        result = import_export.import_judgments(runtime, user, file.read())
    print(f"Imported {result.imported} judgment{'' if result.imported == 1 else 's'}.")
    if result.ignored_columns:
        print(f"Ignored columns: {', '.join(map(repr, result.ignored_columns))}", file=sys.stderr)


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
