"""Runs blocking work for users on a few threads of its own, where one user's backlog holds up nobody else."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

from ariel.errors import Unavailable

Result = TypeVar("Result")

_BUSY = "Too much work is waiting for this user or ahead of them."


class UserQueue:
    """Only the first of a user's jobs waits for a thread, so users take turns. Belongs to one event loop."""

    def __init__(self, name: str, *, threads: int, wait_seconds: float, most_each: float = math.inf) -> None:
        self.wait_seconds, self._most_each = wait_seconds, most_each
        self._jobs: Counter[str] = Counter()
        self._users: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._free = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads, name)

    async def run(self, user_ids: Sequence[str], job: Callable[[], Result]) -> Result:
        if any(self._jobs[user_id] >= self._most_each for user_id in user_ids):
            raise Unavailable(_BUSY)
        self._jobs.update(user_ids)
        try:
            return await self._run_in_turn(user_ids, job)
        finally:
            for user_id in user_ids:
                self._jobs[user_id] -= 1
                if not self._jobs[user_id]:
                    del self._jobs[user_id]

    async def _run_in_turn(self, user_ids: Sequence[str], job: Callable[[], Result]) -> Result:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(self.wait_seconds):
                    for user_id in sorted(user_ids):
                        await held.enter_async_context(self._users.setdefault(user_id, asyncio.Lock()))
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise Unavailable(_BUSY) from None
            return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, job)
