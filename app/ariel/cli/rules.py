"""`ariel rules`: works on the database directly, so it needs no key."""

from contextlib import closing
from typing import Annotated

import typer
from pydantic import ValidationError
from pydantic_core import to_json

from ariel.engine.statement import RuleEffect
from ariel.inputs import first_problem
from ariel.inputs.rules import RuleInput
from ariel.records import Paging
from ariel.services.operations import rules
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

app = typer.Typer(no_args_is_help=True, help="Make, list and delete the rules that bind every user.")


@app.command()
def create(
    name: Annotated[str, typer.Option(help="What users and agents see it as.")],
    effect: Annotated[RuleEffect, typer.Option(help="'ask' demands a one-time yes each time.")],
    data_type: Annotated[str | None, typer.Option(help="The data or its category. Defaults to any.")] = None,
    recipient: Annotated[str | None, typer.Option(help="An address, company or role. Defaults to anyone.")] = None,
    purpose: Annotated[str | None, typer.Option(help="A wording, kind or risk. Defaults to any.")] = None,
    spared: Annotated[list[str] | None, typer.Option("--except", help="A recipient to spare. Repeatable.")] = None,
) -> None:
    """Make a rule and print it as JSON."""
    try:
        wanted = RuleInput(
            name=name,
            effect=effect,
            data_type=data_type,
            data_recipient=recipient,
            transmission_principle=purpose,
            except_recipients=spared or [],
        )
    except ValidationError as error:
        raise first_problem(error) from None
    with closing(Runtime.open(load_settings())) as runtime:
        print(to_json(rules.create_rule(runtime, wanted)).decode())


@app.command("list")
def list_rules() -> None:
    """Print the rules, one JSON object a line."""
    with closing(Runtime.open(load_settings())) as runtime:
        paging: Paging | None = Paging()
        while paging:
            page = rules.list_rules(runtime, paging)
            for rule in page.items:
                print(to_json(rule).decode())
            paging = Paging(page.next) if page.next else None


@app.command()
def delete(rule_id: Annotated[str, typer.Argument(metavar="ID", help="From `ariel rules list`.")]) -> None:
    """Delete a rule."""
    with closing(Runtime.open(load_settings())) as runtime:
        rules.delete_rule(runtime, rule_id)
