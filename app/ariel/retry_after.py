"""How long another server asks to be left alone."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx


def retry_after(headers: httpx.Headers) -> float:
    """In seconds, and 0 if the reply does not say."""
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError, OverflowError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0
