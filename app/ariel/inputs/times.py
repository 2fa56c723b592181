"""Times, as callers and files give them."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BeforeValidator

from ariel.records import now


def _not_a_number(value: object) -> object:
    # Pydantic would guess whether it counts seconds or milliseconds.
    if isinstance(value, int | float) or (isinstance(value, str) and ":" not in value):
        raise ValueError("must be a time such as 2030-01-31T12:00:00Z")
    return value


def _in_utc(moment: datetime) -> datetime:
    if not MINYEAR < moment.year < MAXYEAR:
        raise ValueError("must be after the year 1, and before the year 9999")
    return moment.astimezone(UTC)


def _ahead(moment: datetime) -> datetime:
    if moment <= now():
        raise ValueError("must be in the future")
    return moment


Moment = Annotated[AwareDatetime, BeforeValidator(_not_a_number), AfterValidator(_in_utc)]
Expiry = Annotated[Moment, AfterValidator(_ahead)]
