"""Commits the decisions of concurrent callers together: whatever arrives during one commit goes into the next."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import psycopg

from ariel.errors import Unavailable
from ariel.store import commits
from ariel.store.commits import Commit
from ariel.store.database import Database
from ariel.store.outage import Watchdog, hang_up, was_cut

_WAIT_SECONDS = 10


class DecisionWriter:
    """Belongs to one event loop."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[tuple[Commit, asyncio.Future[bool]]] = []
        self._busy = False
        self._writing: asyncio.Task[None] | None = None  # The loop holds a task only weakly.
        self._thread = ThreadPoolExecutor(1, "decision-log")
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._store = (
            partial(self._store_on_postgresql, database.watchdog) if database.watchdog else self._store_on_sqlite
        )

    async def write(self, commit: Commit) -> bool:
        """Whether the commit was current, and so is stored."""
        if self._busy:
            written: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._queue.append((commit, written))
            return await written
        # A group of one, which need not wait for a task to start.
        self._busy = True
        try:
            return bool(await self._store([commit]))
        finally:
            self._busy = bool(self._queue)
            self._writing = asyncio.create_task(self._write_queue()) if self._busy else None

    def close(self) -> None:
        if self._connection:
            self._connection.pgconn.finish()  # The connection's own `close` needs the event loop, which may be gone.
        self._connection = None

    async def _write_queue(self) -> None:
        while self._queue:
            taken = self._take_group()
            try:
                stored = await self._store([commit for commit, _ in taken])
            except Exception as error:
                for _, written in taken:
                    if not written.done():
                        written.set_exception(Unavailable(str(error)) if isinstance(error, Unavailable) else error)
            else:
                for position, (_, written) in enumerate(taken):
                    if not written.done():
                        written.set_result(position in stored)
        self._busy = False

    def _take_group(self) -> list[tuple[Commit, asyncio.Future[bool]]]:
        """Of commits that claim the same, the first goes in. The others are likely to be stale, and plan again."""
        waiting, self._queue = self._queue, []
        group: list[tuple[Commit, asyncio.Future[bool]]] = []
        claimed: set[tuple[str, str]] = set()
        for commit, written in waiting:
            claims = commit.claims
            if claimed.isdisjoint(claims):
                group.append((commit, written))
                claimed |= claims
            elif not written.done():
                written.set_result(False)
        return group

    async def _store_on_sqlite(self, group: Sequence[Commit]) -> set[int]:
        def store() -> set[int]:
            with self._database.write() as connection:
                return commits.store(connection, group)

        return await asyncio.get_running_loop().run_in_executor(self._thread, store)

    async def _store_on_postgresql(self, watchdog: Watchdog, group: Sequence[Commit]) -> set[int]:
        """One statement and one round trip, on a connection of its own: a thread and the pool would double its time."""
        watchdog.check()
        try:
            if self._connection and was_cut(self._connection):
                self.close()
            connection = self._connection = self._connection or await self._database.connect_async()
            # Every decision queues behind this one, so it has a deadline even on a server that answers others.
            alarm = asyncio.get_running_loop().call_later(_WAIT_SECONDS, hang_up, connection)
            try:
                with watchdog.watching(connection):
                    stale = await (await connection.execute(*commits.for_postgresql(group))).fetchall()
                return set(range(len(group))).difference(position for (position,) in stale)
            finally:
                alarm.cancel()
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.OperationalError | psycopg.errors.ReadOnlySqlTransaction):
                raise self._database.unavailable(error) from error
            raise
