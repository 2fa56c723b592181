"""What runs out, as the person and their agent see it."""

import pytest

from tests.support.api import flow
from tests.support.clock import advance
from tests.support.pages import text


@pytest.mark.parametrize(("verdict", "outcome"), [("appropriate", "allow"), ("inappropriate", "deny")])
@pytest.mark.parametrize("minutes", [14, 16])
def test_an_answer_for_one_time_lasts_fifteen_minutes(api, person, monkeypatch, verdict, outcome, minutes):
    notice = person.follow(person.post(f"/questions/{api.decide('u1', flow())['escalation']['id']}", judgment=verdict))

    advance(monkeypatch, minutes=minutes)

    assert ("15 minutes" in text(person.get(notice.url))) == (minutes < 15)
    assert api.decide("u1", flow())["decision"] == (outcome if minutes < 15 else "escalate")


def test_a_question_waits_for_twenty_four_hours(api, person, monkeypatch):
    asked = api.decide("u1", flow())["escalation"]["id"]
    advance(monkeypatch, hours=23, minutes=59)
    assert asked in person.get("/").text

    advance(monkeypatch, minutes=2)

    assert asked not in person.get("/").text
    assert "expired without an answer" in text(
        person.follow(person.post(f"/questions/{asked}", judgment="appropriate"))
    )
    assert api.decide("u1", flow())["escalation"]["id"] != asked
