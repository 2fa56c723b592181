"""A question that no longer waits says what became of it."""

import pytest

from tests.support.api import flow
from tests.support.clock import advance
from tests.support.pages import text

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def test_a_closed_question_takes_no_answer_and_shows_no_preview(api, person, monkeypatch):
    used, withdrawn, expired = (api.decide("u1", flow(each)) for each in ("name", "salary", "city"))
    api.answer(used, remember=False)
    assert api.decide("u1", flow("name"))["decision"] == "allow"
    api.call("DELETE", f"/v1/escalations/{withdrawn['escalation']['id']}")
    advance(monkeypatch, days=2)
    endings = {"You allowed this for one time": used, "was withdrawn": withdrawn, "expired without an answer": expired}
    for ending, made in endings.items():
        question = f"/questions/{made['escalation']['id']}"

        page = text(person.follow(person.post(question, judgment="appropriate")))

        assert "no longer waiting for this answer, so nothing was changed" in page and ending in page
        assert not any(said in page for said in ("Allowed for one time", "Allow once", "asks to share"))
        assert person.get(f"{question}/always/allow").headers["location"] == question
        assert api.decide("u1", made["flow"])["decision"] == "escalate"
