"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import re
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.errors import ReadOnlySqlTransaction
from sqlalchemy import Connection

from ariel.errors import Invalid, Unavailable
from ariel.store.outage import Watchdog, hang_up, is_out_of_space, unavailable, was_cut

__all__ = ["Connection", "Database", "Rehearsal"]

_WAIT_SECONDS, _CONNECT_SECONDS = 15, 3
_BEGIN_POSTGRESQL = f"BEGIN; SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'"
_BACKEND = "SELECT pg_backend_pid()"


class Database:
    def __init__(self, url: str, connections: int = 10) -> None:
        self.is_sqlite = url.startswith("sqlite:")
        try:
            self.conninfo = "" if self.is_sqlite else _conninfo(url)
            self.engine = _sqlite(sa.make_url(url), connections) if self.is_sqlite else self._postgresql(connections)
        except (sa.exc.ArgumentError, psycopg.ProgrammingError, ValueError):
            raise Invalid("ARIEL_DATABASE_URL", "is not a valid URL") from None
        except OSError as error:
            raise Invalid("ARIEL_DATABASE_URL", f"cannot open {error.filename}: {error.strerror}") from None
        # SQLite's own waiting is by sleeping, so writers of one process queue here instead.
        self._writer = threading.Lock()
        self.watchdog = None if self.is_sqlite else Watchdog(self.conninfo)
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

    @contextmanager
    def rehearsal(self) -> Iterator["Database"]:
        """A stand-in on which all reads and writes share one transaction, which is never committed."""
        with self.write() as connection:
            yield Rehearsal(connection)
            connection.rollback()

    async def connect_async(self) -> psycopg.AsyncConnection[Any]:
        """A connection to PostgreSQL outside the pool, on which each statement is its own transaction."""
        connection = await psycopg.AsyncConnection.connect(self.conninfo, autocommit=True)
        # A pooler accepts a connection even while the server behind it is frozen.
        alarm = asyncio.get_running_loop().call_later(_CONNECT_SECONDS, hang_up, connection)
        try:
            _prepare_unless_pooled(connection, await (await connection.execute(_BACKEND)).fetchone())
        finally:
            alarm.cancel()
        return connection

    def _postgresql(self, connections: int) -> sa.Engine:
        def connect() -> psycopg.Connection[Any]:
            connection = psycopg.connect(self.conninfo, autocommit=True)
            _prepare_unless_pooled(connection, connection.execute(_BACKEND).fetchone())
            return connection

        engine = _engine("postgresql+psycopg://", connections, creator=connect)

        @sa.event.listens_for(engine, "checkout")
        def replace_if_cut(connection: psycopg.Connection[Any], *_: object) -> None:
            if was_cut(connection):
                raise sa.exc.DisconnectionError

        return engine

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


class Rehearsal(Database):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        yield self._connection

    write = read


def _engine(url: sa.URL | str, connections: int, **options: Any) -> sa.Engine:
    # The drivers begin no transaction themselves: a read is then one round trip, and write() says when one starts.
    return sa.create_engine(url, pool_size=connections, max_overflow=0, pool_timeout=5, hide_parameters=True, **options)


def _conninfo(url: str) -> str:
    """Every connection is made from this, and only libpq reads the URL."""
    given = conninfo_to_dict(re.sub(r"^postgresql\+\w+:", "postgresql:", url))
    defaults = {"connect_timeout": str(_CONNECT_SECONDS), "tcp_user_timeout": "10000", "application_name": "ariel"}
    required = {"client_encoding": "utf8", "target_session_attrs": "read-write"}
    return make_conninfo("", **{**defaults, **given, **required})


def _prepare_unless_pooled(connection: psycopg.BaseConnection[Any], backend: object) -> None:
    """A prepared statement saves planning each decision's commit, but lives in one process of the server.

    A pooler may give every transaction another. It shows itself by greeting with a process id of its own making.
    """
    if backend != (connection.info.backend_pid,):
        connection.prepare_threshold = None


def _sqlite(url: sa.URL, connections: int) -> sa.Engine:
    path = Path(url.database or "").expanduser()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    engine = _engine(
        url.set(database=str(path)), connections, connect_args={"isolation_level": None, "timeout": _WAIT_SECONDS}
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")

    return engine
