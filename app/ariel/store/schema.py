"""Runs the migrations."""

import time
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from ariel.errors import Unavailable
from ariel.store.database import Connection, Database

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the migrations inside the package; a checkout has them at its top.
_SCRIPTS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent.parent / "migrations"
_LOCK = int.from_bytes(b"ariel")
_ENCODING = sa.text("SHOW server_encoding")


def migrate(database: Database) -> None:
    """Brings the schema up to date in one transaction. Of several callers at once, one works and the others wait."""
    try:
        if database.is_sqlite:
            _switch_to_wal(database)
        with database.write() as connection:
            if not database.is_sqlite and (encoding := connection.scalar(_ENCODING)) != "UTF8":
                raise Unavailable(f"its encoding is {encoding}, and must be UTF8")
            lock_setup(connection)
            _upgrade(connection)
    except (Unavailable, sa.exc.DatabaseError) as error:
        # No user's text is in play yet, and the driver's words are what an operator needs.
        cause = getattr(error.__cause__, "orig", error.__cause__) or error
        raise Unavailable(f"ARIEL_DATABASE_URL: cannot prepare the database: {cause}") from error


def lock_setup(connection: Connection) -> None:
    """Keeps other starting processes out until the transaction ends. On SQLite every write does."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # Another process's migration may be long.
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
        # Failing is better than queueing for a table with all the traffic queued behind.
        connection.exec_driver_sql("SET LOCAL lock_timeout = '10s'")


def _upgrade(connection: Connection) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current == _revisions()[0]:
        return
    if current and current not in _revisions():
        raise Unavailable(f"its schema ({current}) is from a newer Ariel")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(_SCRIPTS).walk_revisions()]


def _switch_to_wal(database: Database) -> None:
    # This pragma fails at once, whatever the busy time-out, when another process is switching too.
    for attempts_left in reversed(range(20)):
        with database.read() as connection:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except sa.exc.OperationalError:
                if not attempts_left:
                    raise
        time.sleep(0.1)
