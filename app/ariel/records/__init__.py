"""What Ariel stores and shows, one module for each feature. The field names are the API's."""

import secrets
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Generic, TypeVar

Item = TypeVar("Item")

_id_lock = threading.Lock()
_last_tick = 0


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """An id that sorts by time, and strictly so within a process."""
    global _last_tick
    with _id_lock:
        tick = _last_tick = max(_last_tick + 1, time.time_ns() // 1000)
    return f"{tick:014x}{secrets.token_hex(9)}"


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
