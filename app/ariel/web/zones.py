"""The reader's time zone, which the page's script puts into each form that has a field for it."""

from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

known_zones = cache(available_timezones)


def zone_named(name: str) -> tzinfo:
    return ZoneInfo(name) if name in known_zones() else UTC
