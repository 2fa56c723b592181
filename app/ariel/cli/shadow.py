"""`ariel shadow`: works on the database directly, so it needs no key."""

from collections.abc import Sequence
from contextlib import closing
from datetime import timedelta
from typing import Annotated

import typer
from pydantic_core import to_json

from ariel.records import now
from ariel.records.shadow import ShadowReport, Tally
from ariel.services.operations.shadow_report import shadow_report
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

app = typer.Typer(no_args_is_help=True, help="See what enforcing would do.")


@app.command()
def report(
    days: Annotated[int, typer.Option(min=1, max=36_500, help="How far to look back.")] = 7,
    user: Annotated[str | None, typer.Option(help="Only this user's.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print it as the API gives it.")] = False,
) -> None:
    """Sum up what the dry runs would have allowed, denied and asked."""
    with closing(Runtime.open(load_settings())) as runtime:
        found = shadow_report(runtime, now() - timedelta(days=days), user_id=user)
    print(to_json(found).decode() if json else _as_text(found))


def _as_text(found: ShadowReport) -> str:
    since = f"since {found.since:%Y-%m-%d %H:%M} UTC"
    if not found.users:
        return f"No dry runs {since}."
    flows = [
        (f"{each.data_type} to {each.data_recipient} ({each.transmission_principle})", each) for each in found.flows
    ]
    cut = "" if found.complete else " Earlier ones are too many to count."
    parts = [
        f"Dry runs {since}.{cut} Users: {found.users}, of whom {found.users_without_answers} have no answers yet. "
        f"Distinct questions: {found.distinct_questions}.",
        _table(
            "In all",
            [
                ("calls", found.calls),
                ("calls, after the three broad answers", found.calls_with_broad_answers),
                ("flows", found.decisions),
            ],
        ),
        _table("By agent", [(each.name, each) for each in found.agents]),
        _table("By rule", [(each.name, each) for each in found.rules]),
        _table("By reason", [(each.name, each) for each in found.reasons]),
        _table("By flow", flows),
    ]
    return "\n\n".join(filter(None, parts))


def _table(title: str, rows: Sequence[tuple[str, Tally]]) -> str:
    lines = [f"{each.allow:>8}{each.deny:>8}{each.escalate:>8}  {_printable(name)}" for name, each in rows]
    return "\n".join([f"{'allow':>8}{'deny':>8}{'ask':>8}  {title}", *lines]) if lines else ""


def _printable(text: str) -> str:
    """Agents write these terms, and a terminal would obey their control characters."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
