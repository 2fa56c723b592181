"""Alembic's entry point. Ariel passes its own connection; the `alembic` command uses ARIEL_DATABASE_URL."""

from typing import Any, Literal

from alembic import context

from ariel.settings import load_settings
from ariel.store.database import Connection, Database
from ariel.store.schema import lock_setup
from ariel.store.tables import Moment, metadata


def render(kind: str, item: Any, _: object) -> str | Literal[False]:
    # A migration must not import the application, which moves on without it.
    return "sa.DateTime(timezone=True)" if kind == "type" and isinstance(item, Moment) else False


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_item=render)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with Database(load_settings().database_url).write() as own:
        lock_setup(own)
        run(own)
