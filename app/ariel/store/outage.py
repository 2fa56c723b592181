"""Turns a database that is down, full or frozen into a quick error."""

import logging
import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

from ariel.errors import Unavailable

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.5


def unavailable(cause: BaseException) -> Unavailable:
    log.warning("database unavailable", extra={"fields": {"error": type(cause).__name__}})
    return Unavailable("The database is unavailable.")


def is_out_of_space(cause: BaseException) -> bool:
    # SQLite reports a quota, and a disk that fills at the sync, as an I/O error.
    sqlite_error = getattr(cause, "sqlite_errorname", "")
    return isinstance(cause, psycopg.errors.DiskFull) or sqlite_error.startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def was_cut(idle: psycopg.BaseConnection[Any]) -> bool:
    """A server says nothing on an idle connection but goodbye. Unlike a ping, this look cannot hang."""
    if idle.closed:
        return True
    poll = select.poll()
    poll.register(idle.fileno(), select.POLLIN)
    return bool(poll.poll(0))


def hang_up(connection: psycopg.BaseConnection[Any]) -> None:
    """Ends the wait for a server that has stopped answering. Cancelling the query would wait for it again."""
    with (
        suppress(OSError, psycopg.OperationalError),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as copy,
    ):
        copy.shutdown(socket.SHUT_RDWR)


class Watchdog:
    """Notices a PostgreSQL that is frozen or cut off, where a query would wait for as long as that lasts.

    A deadline could not tell that from a long import or migration. So when a connection stays in use, this tries
    a new one, and only if that times out too does it hang up on them all.
    """

    def __init__(self, conninfo: str) -> None:
        self._conninfo = conninfo
        self._in_use: dict[object, psycopg.BaseConnection[Any]] = {}
        self._silent = False
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="database-watchdog", daemon=True).start()

    def check(self) -> None:
        """Fails at once while the server is silent, so that callers do not queue for their turn to time out."""
        if self._silent:
            raise unavailable(TimeoutError())

    @contextmanager
    def watching(self, connection: Any) -> Iterator[None]:
        use = object()
        self._in_use[use] = connection
        try:
            yield
        finally:
            del self._in_use[use]

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        earlier: set[object] = set()
        while not self._closed.wait(_WATCH_SECONDS):
            if self._silent or earlier & self._in_use.copy().keys():
                self._silent = not self._answers()
            in_use = self._in_use.copy()
            for connection in in_use.values() if self._silent else ():
                hang_up(connection)
            earlier = set(in_use)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self._conninfo).close()
        except psycopg.Error as error:
            # A refusal, such as for too many connections, is an answer.
            return not isinstance(error, psycopg.errors.ConnectionTimeout)
        return True
