"""Queues the calls that lock users on the event loop, so that waiting for one user takes no thread from the others."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from ariel.errors import Unavailable

_AT_ONCE = 4  # asyncio has at least five threads, and authentication needs one.
_WAIT_SECONDS = 15.0


class UserQueue:
    def __init__(self) -> None:
        self._users: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._threads = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def take(self, user_ids: Iterable[str]) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_WAIT_SECONDS):
                    for user_id in sorted(user_ids):
                        await held.enter_async_context(self._users.setdefault(user_id, asyncio.Lock()))
                    await held.enter_async_context(self._threads)
            except TimeoutError:
                raise Unavailable("The database is busy.") from None
            yield
