from zoneinfo import ZoneInfo

import pytest

from ariel.errors import Invalid
from ariel.files.dates import end_of


@pytest.mark.parametrize(
    "typed", ["2030-01-31", "2030/01/31", "31/01/2030", "1/31/2030", "31.01.2030", "31 Jan 2030", "January 31, 2030"]
)
def test_a_day_lasts_to_its_end(typed):
    assert end_of(typed, "Until") == "2030-02-01T00:00:00+00:00"


@pytest.mark.parametrize(
    ("typed", "moment"),
    [("2030-01-02T00:00:00Z", "2030-01-02T00:00:00+00:00"), ("2030-01-02 09:30+02:00", "2030-01-02T09:30:00+02:00")],
)
def test_a_time_is_kept(typed, moment):
    assert end_of(typed, "Until") == moment


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("01/02/2030", "day or its month first"), *((it, "whole date") for it in ("May 2030", "46000", "soon", "9" * 30))],
)
def test_what_is_unclear_is_refused(typed, cause):
    with pytest.raises(Invalid, match=cause):
        end_of(typed, "Until")


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2030-03-30", "2030-03-31T00:00:00+01:00"),
        ("2030-03-31", "2030-04-01T00:00:00+02:00"),
        ("2030-03-31 09:00Z", "2030-03-31T09:00:00+00:00"),
    ],
)
def test_a_day_ends_in_the_writers_zone_unless_it_names_one(typed, moment):
    assert end_of(typed, "Until", ZoneInfo("Europe/Berlin")) == moment
