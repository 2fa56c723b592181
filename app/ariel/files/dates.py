"""Dates as people and spreadsheets write them."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import partial

from dateutil import parser, tz

from ariel.errors import Invalid

# A part that is left out shows, since it comes out differently with each.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001
_LONGEST = 60


def end_of(typed: str, field: str, zone: tzinfo = UTC) -> str:
    """In ISO 8601. A day lasts to its end. `zone` is for a time that names none."""
    orders = [False] if typed[:4].isdigit() else [False, True]
    try:
        readings = [
            {
                parser.parse(typed[:_LONGEST], default=default, dayfirst=order, tzinfos=partial(_zone, zone))
                for default in _DEFAULTS
            }
            for order in orders
        ]
        (moment,), *others = readings
        if ":" not in typed and moment.time() == time():
            moment += timedelta(days=1)
    except (ValueError, OverflowError):
        raise Invalid(field, "must be a whole date, such as 2030-01-31") from None
    if others and others[0] != readings[0]:
        raise Invalid(field, "could have its day or its month first; write it as 2030-01-31")
    return str(moment.isoformat())


def _zone(usual: tzinfo, name: str | None, offset: int | None) -> object:
    if name and offset is None:
        raise ValueError("a zone's abbreviation can mean several")
    return usual if offset is None else tz.tzoffset(name, offset)
