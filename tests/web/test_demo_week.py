from datetime import UTC, datetime

import pytest

from ariel.cli.demo_week import PERSON, live_the_week


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_demo_has_a_week_of_decisions_and_checks_that_found_something(reading_replica):
    api = reading_replica()
    live_the_week(api.runtime)

    made = api.call("GET", f"/v1/users/{PERSON}/decisions")["items"]
    assert {("allow", "implied"), ("allow", "entailed"), ("deny", "implied")} <= {
        (each["decision"], each["reason"]) for each in made
    }
    ages = [(datetime.now(UTC) - datetime.fromisoformat(each["created_at"])).days for each in made]
    assert (min(ages), max(ages)) == (0, 6)
    mail, check, _ = api.call("GET", f"/v1/users/{PERSON}/escalations")["items"]
    assert {flow["data_type"] for flow in check["check"]["flows"]} == {"passport number", "credit card number"}
    assert "health information" in {flow["data_type"] for flow in mail["check"]["flows"]}
