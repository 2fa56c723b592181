"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.errors import ReadOnlySqlTransaction
from sqlalchemy import Connection

from ariel.errors import Invalid, Unavailable
from ariel.store.outage import Watchdog, is_out_of_space, libpq_url, unavailable

__all__ = ["BACKEND", "Connection", "Database", "is_pooled"]

_WAIT_SECONDS = 15
_BEGIN_POSTGRESQL = f"BEGIN; SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'"
BACKEND = "SELECT pg_backend_pid()"


class Database:
    def __init__(self, url: str, connections: int = 10) -> None:
        try:
            parsed = sa.make_url(url)
            self.is_sqlite = parsed.drivername == "sqlite"
            self.engine = (_sqlite if self.is_sqlite else _postgresql)(parsed, connections)
        except (sa.exc.ArgumentError, ValueError):
            raise Invalid("ARIEL_DATABASE_URL", "is not a valid URL") from None
        except OSError as error:
            raise Invalid("ARIEL_DATABASE_URL", f"cannot open {error.filename}: {error.strerror}") from None
        # SQLite's own waiting is by sleeping, so writers of one process queue here instead.
        self._writer = threading.Lock()
        self.watchdog = None if self.is_sqlite else Watchdog(self.engine.url)
        self.out_of_space = False  # Set by a failed write, and cleared by the health check.

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection on which each statement is its own transaction."""
        watchdog = self.watchdog
        if watchdog:
            watchdog.check()
        try:
            with (
                self.engine.connect() as connection,
                watchdog.watching(connection.connection.driver_connection) if watchdog else nullcontext(),
            ):
                yield connection
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            raise self.unavailable(error.__cause__ or error) from error
        except sa.exc.InternalError as error:
            if not isinstance(error.orig, ReadOnlySqlTransaction):
                raise
            raise self.unavailable(error.orig) from error

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """The same, except that on SQLite this process's other writers wait."""
        if self.is_sqlite and not self._writer.acquire(timeout=_WAIT_SECONDS):
            raise Unavailable("The database is busy.")
        try:
            with self.read() as connection:
                yield connection
        finally:
            if self.is_sqlite:
                self._writer.release()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, durable when the block ends."""
        with self.alone() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _BEGIN_POSTGRESQL)
            try:
                yield connection
                connection.commit()
            finally:
                # Left to the pool, this would wait out of the watchdog's sight.
                connection.rollback()

    async def connect_async(self) -> psycopg.AsyncConnection[Any]:
        """A connection to PostgreSQL outside the pool, on which each statement is its own transaction."""
        return await psycopg.AsyncConnection.connect(libpq_url(self.engine.url), autocommit=True)

    def unavailable(self, cause: BaseException) -> Unavailable:
        """The error to raise for one of the driver's."""
        self.out_of_space |= is_out_of_space(cause)
        if isinstance(cause, ReadOnlySqlTransaction):
            self.engine.dispose()  # After a failover, new connections find the new primary.
        return unavailable(cause)

    def close(self) -> None:
        if self.watchdog:
            self.watchdog.close()
        self.engine.dispose()


def _engine(url: sa.URL, connections: int, **connect_args: object) -> sa.Engine:
    # The drivers begin no transaction themselves: a read is then one round trip, and write() says when one starts.
    return sa.create_engine(
        url, pool_size=connections, max_overflow=0, pool_timeout=5, hide_parameters=True, connect_args=connect_args
    )


def _postgresql(url: sa.URL, connections: int) -> sa.Engine:
    defaults = {"connect_timeout": "3", "tcp_user_timeout": "10000", "application_name": "ariel"}
    required = {"client_encoding": "utf8", "target_session_attrs": "read-write"}
    url = url.set(drivername="postgresql+psycopg", query=defaults | dict(url.query) | required)
    engine = _engine(url, connections, autocommit=True)

    @sa.event.listens_for(engine, "connect", insert=True)
    def configure(connection: psycopg.Connection[Any], _: object) -> None:
        [(backend,)] = connection.execute(BACKEND)
        if is_pooled(connection, backend):
            connection.prepare_threshold = None

    return engine


def is_pooled(connection: psycopg.BaseConnection[Any], backend: int) -> bool:
    """A prepared statement saves planning each decision's commit, but lives in one process of the server.

    A pooler may give every transaction another. It shows itself by greeting with a process id of its own making.
    """
    return backend != connection.info.backend_pid


def _sqlite(url: sa.URL, connections: int) -> sa.Engine:
    path = Path(url.database or "").expanduser()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    engine = _engine(url.set(database=str(path)), connections, isolation_level=None, timeout=_WAIT_SECONDS)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")

    return engine
