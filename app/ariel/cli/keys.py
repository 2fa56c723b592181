"""`ariel keys`: works on the database directly, so it needs no key."""

from contextlib import closing
from datetime import timedelta
from typing import Annotated

import typer
from pydantic import ValidationError
from pydantic_core import to_json

from ariel.inputs import first_problem
from ariel.inputs.accounts import KeyInput
from ariel.records import Paging, now
from ariel.records.accounts import Role
from ariel.services.accounts import keys
from ariel.services.accounts.access import OPERATOR
from ariel.services.runtime import Runtime
from ariel.settings import load_settings

app = typer.Typer(no_args_is_help=True, help="Make, list and revoke keys. Needs the database, not a key.")


@app.command()
def create(
    role: Annotated[Role, typer.Option(help="What the key may do.")],
    name: Annotated[str | None, typer.Option(help="What people see it as. Defaults to the role.")] = None,
    user: Annotated[str | None, typer.Option(help="The user that it is bound to.")] = None,
    evidence: Annotated[bool, typer.Option(help="Show it precedents and explanations.")] = True,
    sender: Annotated[str | None, typer.Option(help="The only data_sender that it can ask as.")] = None,
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Let it expire after so many days.")] = None,
) -> None:
    """Make a key and print it. It is not shown again."""
    until = now() + timedelta(days=days) if days else None
    try:
        wanted = KeyInput(
            role=role, name=name or role, user_id=user, evidence=evidence, data_sender=sender, expires_at=until
        )
    except ValidationError as error:
        raise first_problem(error) from None
    with closing(Runtime.open(load_settings())) as runtime:
        print(keys.create_key(runtime, OPERATOR, wanted).key)


@app.command("list")
def list_keys() -> None:
    """Print the keys that are not revoked, one JSON object a line."""
    with closing(Runtime.open(load_settings())) as runtime:
        paging: Paging | None = Paging()
        while paging:
            page = keys.list_keys(runtime, OPERATOR, paging)
            for key in page.items:
                print(to_json(key).decode())
            paging = Paging(page.next) if page.next else None


@app.command()
def revoke(key_id: Annotated[str, typer.Argument(metavar="ID", help="From `ariel keys list`.")]) -> None:
    """Revoke a key."""
    with closing(Runtime.open(load_settings())) as runtime:
        keys.revoke_key(runtime, OPERATOR, key_id)
