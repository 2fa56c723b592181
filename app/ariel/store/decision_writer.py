"""Commits the decisions of concurrent callers together: whatever arrives during one commit goes into the next."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import psycopg
from pydantic_core import to_json

from ariel.errors import Unavailable
from ariel.store import decisions
from ariel.store.database import Database
from ariel.store.decisions import Entry
from ariel.store.outage import Watchdog, hang_up

_WAIT_SECONDS = 10


class DecisionWriter:
    """Belongs to one event loop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[tuple[Sequence[Entry], asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "decision-log")
        self._connection: psycopg.AsyncConnection[Any] | None = None

    def write(self, entries: Sequence[Entry]) -> asyncio.Future[bool]:
        """The entries are of one user and key. The result says whether they were current, and so are stored."""
        written = asyncio.get_running_loop().create_future()
        self._queue.append((entries, written))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_queue())
        return written

    def close(self) -> None:
        if self._connection:
            self._connection.pgconn.finish()

    async def _write_queue(self) -> None:
        watchdog = self._database.watchdog
        commit = partial(self._commit_postgresql, watchdog) if watchdog else self._commit_sqlite
        while self._queue:
            taken, self._queue = self._queue, []
            try:
                ids = await commit([entry for own, _ in taken for entry in own])
            except Exception as error:
                for _, written in taken:
                    if not written.done():
                        written.set_exception(Unavailable(str(error)) if isinstance(error, Unavailable) else error)
            else:
                for own, written in taken:
                    if not written.done():
                        written.set_result(own[0].id in ids)

    async def _commit_sqlite(self, entries: Sequence[Entry]) -> set[str]:
        def commit() -> set[str]:
            with self._database.write() as connection:
                return decisions.append(connection, entries)

        return await asyncio.get_running_loop().run_in_executor(self._thread, commit)

    async def _commit_postgresql(self, watchdog: Watchdog, entries: Sequence[Entry]) -> set[str]:
        """One statement and one round trip, on a connection of its own: a thread and the pool would double its time."""
        watchdog.check()
        try:
            if self._connection is None or self._connection.closed:
                self._connection = await self._database.connect_async()
            # Every decision queues behind this one, so it has a deadline even on a server that answers others.
            alarm = asyncio.get_running_loop().call_later(_WAIT_SECONDS, hang_up, self._connection)
            try:
                with watchdog.watching(self._connection):
                    cursor = await self._connection.execute(decisions.APPEND_POSTGRESQL, (to_json(entries).decode(),))
            finally:
                alarm.cancel()
            return {decision_id for (decision_id,) in await cursor.fetchall()}
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
            self.close()
            raise self._database.unavailable(error) from error
