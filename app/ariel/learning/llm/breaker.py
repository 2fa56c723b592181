"""Stops calls for a while after several failures in a row."""

import threading
import time

FAILURES = 5
REST_SECONDS = 30.0
_LONGEST_REST = 3600.0


class Breaker:
    """After a rest, one more failure starts the next. A success clears the count."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._until = 0.0

    @property
    def open(self) -> bool:
        return time.monotonic() < self._until

    def succeeded(self) -> None:
        with self._lock:
            self._failures = 0

    def failed(self, retry_after: float = 0) -> None:
        with self._lock:
            self._failures += 1
            rest = max(min(retry_after, _LONGEST_REST), REST_SECONDS if self._failures >= FAILURES else 0)
            self._until = max(self._until, time.monotonic() + rest)
