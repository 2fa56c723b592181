"""Reading takes turns with other work, a step at a time."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any

from ariel.reading.pieces import Piece

InTurn = Callable[[Callable[[], Any]], Awaitable[Any]]


async def read_in_turns(steps: Iterator[list[Piece] | None], in_turn: InTurn) -> list[Piece]:
    pieces: list[Piece] | None = None
    while pieces is None:
        pieces = await in_turn(partial(next, steps))
    return pieces
