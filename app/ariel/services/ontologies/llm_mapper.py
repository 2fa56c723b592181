"""Has the LLM place a term that a draft lacks: once, within a deadline, with all askers sharing the call."""

import asyncio
import logging
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta

from cachetools import LRUCache

from ariel import limits
from ariel.errors import NotFound, Unavailable
from ariel.ladders.ontology import Draft
from ariel.learning.llm.chat import Chat
from ariel.learning.llm.failure import ChatFailed
from ariel.learning.llm.ladders import map_term
from ariel.records import now
from ariel.store import mappings, users
from ariel.store.database import Database
from ariel.store.mappings import Wanted

log = logging.getLogger(__name__)

_CALLS_AT_ONCE = 16
_MOST_QUEUED = 1000
_TICK_SECONDS = 0.05
_TIME_TO_STORE = timedelta(seconds=1)


class Mapper:
    def __init__(self, database: Database, chat: Chat, seconds: float) -> None:
        self._database, self._chat, self._seconds = database, chat, seconds
        self._lock = threading.RLock()
        self._levels: LRUCache[Wanted, int] = LRUCache(10_000)
        self._asking: dict[Wanted, Future[None]] = {}
        self._threads = ThreadPoolExecutor(_CALLS_AT_ONCE, "mapping")

    def level(self, wanted: Wanted) -> int | None:
        with self._lock:
            return self._levels.get(wanted)

    async def wait_for(self, terms: Mapping[Wanted, Draft]) -> None:
        """Returns by the deadline, whether or not the terms have their levels."""
        deadline = now() + timedelta(seconds=self._seconds)
        with self._lock:
            for wanted, draft in terms.items():
                if wanted not in self._asking and len(self._asking) < _MOST_QUEUED:
                    self._asking[wanted] = self._threads.submit(self._fetch, wanted, draft, deadline)
            calls = [asyncio.wrap_future(self._asking[wanted]) for wanted in terms if wanted in self._asking]
        if calls:
            await asyncio.wait(calls, timeout=self._seconds)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    def _fetch(self, wanted: Wanted, draft: Draft, deadline: datetime) -> None:
        level = None
        try:
            level = self._ask(wanted, draft, deadline) if self._claim(wanted, deadline) else self._stored(wanted)
        except (NotFound, Unavailable):
            pass  # The decision meets the same error.
        except Exception:
            log.exception("mapping failed")
        with self._lock:
            del self._asking[wanted]
            if level:
                self._levels[wanted] = level

    def _claim(self, wanted: Wanted, deadline: datetime) -> bool:
        with self._database.write() as connection:
            users.get(connection, wanted.user_id, lock=True)
            if mappings.find(connection, wanted) or mappings.count(connection, wanted.user_id) >= limits.MAPPED_TERMS:
                return False
            mappings.add(connection, wanted, deadline, deadline + _TIME_TO_STORE)
            return True

    def _ask(self, wanted: Wanted, draft: Draft, deadline: datetime) -> int | None:
        # A call that queued for most of its time would miss the deadline, and count against a healthy endpoint.
        if (seconds := (deadline - now()).total_seconds()) < self._seconds / 2:
            return None
        try:
            level = map_term(self._chat, draft, wanted.parameter, wanted.term, seconds=seconds)
        except ChatFailed:
            with self._database.write() as connection:
                mappings.leave_to_worker(connection, wanted)
            return None
        with self._database.write() as connection:
            return mappings.finish(connection, wanted, level)

    def _stored(self, wanted: Wanted) -> int | None:
        """Waits for another replica's first attempt, and never for the worker."""
        while True:
            with self._database.read() as connection:
                found = mappings.find(connection, wanted)
            if found is None or found.level or found.asked_until <= now():
                return found.level if found else None
            time.sleep(_TICK_SECONDS)
