"""Runs blocking work for users on a few threads of its own, where one user's backlog holds up nobody else."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from contextvars import copy_context
from typing import TypeVar
from weakref import WeakValueDictionary

from ariel.errors import Unavailable

Result = TypeVar("Result")

_WAIT_SECONDS = 15.0


class UserQueue:
    """Only the first of a user's jobs waits for a thread, so users take turns. Belongs to one event loop."""

    def __init__(self, name: str, threads: int, *, busy: str) -> None:
        self._users: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._free = asyncio.Semaphore(threads)
        self._threads = ThreadPoolExecutor(threads, name)
        self._busy = busy

    async def run(self, user_ids: Iterable[str], job: Callable[[], Result]) -> Result:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_WAIT_SECONDS):
                    for user_id in sorted(user_ids):
                        await held.enter_async_context(self._users.setdefault(user_id, asyncio.Lock()))
                    await held.enter_async_context(self._free)
            except TimeoutError:
                raise Unavailable(self._busy) from None
            return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, job)
