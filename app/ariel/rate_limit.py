"""Counts what each caller did lately. It goes by the monotonic clock, so that setting the time locks nobody out."""

import math
from collections import deque
from time import monotonic

from cachetools import TTLCache

_CALLERS = 100_000


class RateLimit:
    """At most `most` events for one caller in any `seconds`. It belongs to one event loop."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: TTLCache[str, deque[float]] = TTLCache(_CALLERS, seconds)

    def wait(self, caller: str) -> int:
        """The seconds until this caller may go on, which is 0 if they may now."""
        times = self._times.get(caller) or deque()
        return max(0, math.ceil(times[0] + self._seconds - monotonic())) if len(times) == self._most else 0

    def count(self, caller: str) -> None:
        moment, times = monotonic(), self._times.get(caller) or deque(maxlen=self._most)
        while times and times[0] + self._seconds <= moment:
            times.popleft()
        times.append(moment)
        self._times[caller] = times  # Storing it again keeps it from expiring.
