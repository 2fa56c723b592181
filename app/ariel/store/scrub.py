"""Clears deleted text out of SQLite's files. On PostgreSQL that is autovacuum's work.

`secure_delete` is not enough: the write-ahead log keeps old pages, and a page that was split keeps copies of its rows.
"""

import logging

from ariel.errors import Unavailable
from ariel.store.database import Connection, Database

log = logging.getLogger(__name__)

# The file's header counts the deletions that wait for a scrub, so that a crash loses none.
_WANTED = "PRAGMA user_version"
_BYTES = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def want_scrub(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"{_WANTED} = {_number(connection, _WANTED) + 1}")


def scrub(database: Database, most_bytes: float = float("inf")) -> None:
    """Rewrites the whole file, while writers wait. If that fails, or the file is too large, it stays wanted."""
    if not database.is_sqlite:
        return
    try:
        with database.read() as connection:
            if not (wanted := _number(connection, _WANTED)) or _number(connection, _BYTES) > most_bytes:
                return
        with database.alone() as connection:
            connection.exec_driver_sql("VACUUM")
            if _number(connection, "PRAGMA wal_checkpoint(TRUNCATE)"):
                raise Unavailable("Another program is reading the database.")
        with database.write() as connection:
            if _number(connection, _WANTED) == wanted:
                connection.exec_driver_sql(f"{_WANTED} = 0")
    except Unavailable as error:
        log.warning("deleted text is still in the database's files", extra={"fields": {"cause": str(error)}})


def _number(connection: Connection, statement: str) -> int:
    return int(connection.exec_driver_sql(statement).one()[0])
