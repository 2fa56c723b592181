"""What Ariel stores and shows, one module for each feature. The field names are the API's."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Generic, TypeVar

from pydantic import Field

Item = TypeVar("Item")
Warnings = Annotated[list[str], Field(exclude_if=lambda found: not found, description="Left out if there are none.")]

_id_lock = threading.Lock()
_last_tick = 0
_behind = timedelta()


def now() -> datetime:
    return datetime.now(UTC) - _behind


@contextmanager
def backdated(age: timedelta) -> Iterator[None]:
    """Dates all that the process records meanwhile. It is for the demo's past week, before anything is served."""
    global _behind
    _behind = age
    try:
        yield
    finally:
        _behind = timedelta()


def new_id() -> str:
    """An id that sorts by time, and strictly so within a process."""
    global _last_tick
    with _id_lock:
        tick = _last_tick = max(_last_tick + 1, time.time_ns() // 1000 - _behind // timedelta.resolution)
    return f"{tick:014x}{os.urandom(9).hex()}"


def first_id_at(moment: datetime) -> str:
    """Sorts after every id made before the moment."""
    return f"{max(0, int(moment.timestamp() * 1e6)):014x}"


@dataclass(frozen=True)
class Paging:
    cursor: str | None = None
    limit: int = 100


@dataclass(frozen=True)
class Page(Generic[Item]):
    """Newest first. Send `next` as `cursor` for the following page."""

    items: list[Item]
    next: str | None
