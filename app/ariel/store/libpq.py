"""Runs statements through libpq itself. psycopg's cursor would add a tenth to the time of a decision."""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus
from psycopg.pq.abc import PGresult

from ariel.store.database import BACKEND, is_pooled


class LibpqConnection:
    """Takes one statement at a time. After an error it must be closed."""

    def __init__(self, connection: psycopg.AsyncConnection[Any]) -> None:
        self.connection, self._libpq = connection, connection.pgconn
        self._pooled: bool | None = None
        self._prepared: dict[str, bytes] = {}

    async def first_column(self, statement: str, parameters: Sequence[bytes]) -> list[int]:
        if self._pooled is None:
            self._libpq.send_query(BACKEND.encode())
            self._pooled = is_pooled(self.connection, *_first_column(await self._result()))
        if self._pooled:
            self._libpq.send_query_params(_numbered(statement), parameters)
        else:
            self._libpq.send_query_prepared(self._prepared.get(statement) or await self._prepare(statement), parameters)
        return _first_column(await self._result())

    def close(self) -> None:
        self._libpq.finish()

    async def _prepare(self, statement: str) -> bytes:
        name = b"ariel_%d" % len(self._prepared)
        self._libpq.send_prepare(name, _numbered(statement))
        await self._result()
        self._prepared[statement] = name
        return name

    async def _result(self) -> PGresult:
        """Reads to the end, since the rows come before the commit, which can still fail."""
        results: list[PGresult] = []
        while True:
            while (unsent := self._libpq.flush()) or self._libpq.is_busy():
                await _until_ready(self._libpq.socket, or_writable=bool(unsent))
                self._libpq.consume_input()
            if (result := self._libpq.get_result()) is None:
                return results[0]
            if result.status not in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
                raise _error(result)
            results.append(result)


async def _until_ready(socket: int, *, or_writable: bool) -> None:
    loop = asyncio.get_running_loop()
    ready = asyncio.Event()
    loop.add_reader(socket, ready.set)
    if or_writable:
        loop.add_writer(socket, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(socket)
        if or_writable:
            loop.remove_writer(socket)


def _first_column(result: PGresult) -> list[int]:
    return [int(result.get_value(row, 0) or b"") for row in range(result.ntuples)]


def _error(result: PGresult) -> psycopg.Error:
    """It has no message, which could quote a user's text. With no known code, the connection is taken to be lost."""
    try:
        return psycopg.errors.lookup((result.error_field(DiagnosticField.SQLSTATE) or b"").decode())()
    except KeyError:
        return psycopg.OperationalError()


@cache
def _numbered(statement: str) -> bytes:
    return (statement % tuple(f"${number + 1}" for number in range(statement.count("%s")))).encode()
