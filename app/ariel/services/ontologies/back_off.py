"""When to call the LLM again."""

from datetime import datetime, timedelta

from ariel.records import now

_LONGEST_BACK_OFF_SECONDS = 3600


def after(seconds: float) -> datetime:
    return now() + timedelta(seconds=seconds)


def back_off(failures: int) -> datetime:
    return after(min(5 * 4**failures, _LONGEST_BACK_OFF_SECONDS))
