"""The plain client and the async one."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any, Self

from ariel_client import exchange
from ariel_client.connection import Connection, Transport
from ariel_client.exchange import DEFAULT_WAIT, Batch, Item
from ariel_client.values import Decision, Flow, read_decisions

Context = Mapping[str, Any] | None


class _Client:
    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        user_id: str | None = None,
        *,
        timeout: float = 10,
        transport: Transport | None = None,
    ) -> None:
        """The defaults are ARIEL_URL, ARIEL_KEY and ARIEL_USER_ID. `timeout` is in seconds, for each attempt.

        `transport` is an httpx transport that carries every request. It stays yours to close.
        """
        self._connection = Connection(url, key, user_id, timeout, transport)

    def _batch(self, item: Item, user_id: str | None, context: Context) -> Batch:
        return Batch(self._connection.user(user_id), [item], context)


class Ariel(_Client):
    """Threads may share one."""

    def decide(
        self, flow: Flow, *, user_id: str | None = None, context: Context = None, ask: bool = False, infer: bool = True
    ) -> Decision:
        """Returns Ariel's decision at once, whichever it is."""
        batch = self._batch(Item(flow, infer, ask), user_id, context)
        return read_decisions(self._connection.run(exchange.ask(batch)), 1)[0]

    def authorize(
        self, flow: Flow, *, wait: float = DEFAULT_WAIT, user_id: str | None = None, context: Context = None
    ) -> Decision:
        """Returns an allow or raises `NotAllowed`. The user has `wait` seconds to answer a question."""
        batch = self._batch(Item(flow), user_id, context)
        return read_decisions(self._connection.run(exchange.authorize(batch, wait)), 1)[0]

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncAriel(_Client):
    """Works on any asyncio loop. It keeps connections between calls inside `async with`."""

    async def decide(
        self, flow: Flow, *, user_id: str | None = None, context: Context = None, ask: bool = False, infer: bool = True
    ) -> Decision:
        """Returns Ariel's decision at once, whichever it is."""
        batch = self._batch(Item(flow, infer, ask), user_id, context)
        return read_decisions(await self._connection.arun(exchange.ask(batch)), 1)[0]

    async def authorize(
        self, flow: Flow, *, wait: float = DEFAULT_WAIT, user_id: str | None = None, context: Context = None
    ) -> Decision:
        """Returns an allow or raises `NotAllowed`. The user has `wait` seconds to answer a question."""
        batch = self._batch(Item(flow), user_id, context)
        return read_decisions(await self._connection.arun(exchange.authorize(batch, wait)), 1)[0]

    async def __aenter__(self) -> Self:
        self._stack = AsyncExitStack()
        await self._stack.enter_async_context(self._connection.pooled())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()
