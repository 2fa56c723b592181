"""A stop holds until the person lifts it."""

import re

import pytest

from tests.support.api import flow
from tests.support.pages import text

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ADDRESS = "kim@post.example"


def outcome(api, asked):
    return api.decide("u1", asked, dry_run=True)["decision"]


@pytest.mark.parametrize("saved", [None, {"name": "Kim Roe"}, {"name": "Kimmy", "also": [ADDRESS]}])
def test_an_address_that_leaves_a_contact_keeps_its_stop_and_exceptions(api, person, saved):
    stopped, exception = flow("home address", ADDRESS), flow("age", ADDRESS)
    api.judge("u1", stopped)
    party = api.call("POST", "/v1/users/u1/parties", json={"name": "Kim Roe", "also": [ADDRESS]})
    person.post("/activity/stop", data_recipient="Kim Roe")
    api.judge("u1", exception)

    if saved:
        api.call("POST", "/v1/users/u1/parties", json=saved)
    else:
        assert "contact is removed" in text(person.follow(person.post(f"/parties/{party['id']}/remove")))

    assert (outcome(api, stopped), outcome(api, exception)) == ("deny", "allow")


def test_a_review_does_not_overturn_a_stop(api, person):
    api.judge("u1", flow("home address", "hotel"))
    api.decide("u1", flow("city", "hotel"))
    [action] = re.findall('action="(/reviews/.*?)"', person.get("/").text)

    person.post("/activity/stop", data_recipient="hotel")

    assert api.items("/v1/users/u1/reviews") == []
    person.post(action, judgment="appropriate")
    assert outcome(api, flow("city", "hotel")) == "deny"


def test_a_form_that_was_undone_does_not_run_again(api, person):
    api.judge("u1", flow("name", "hotel"))
    data = {"csrf": person.csrf, "data_recipient": "hotel"}
    person.undo(person.follow(person.http.post("/activity/stop", data=data)))

    again = person.follow(person.http.post("/activity/stop", data=data))

    assert "Undone." in text(again) and outcome(api, flow("name", "hotel")) == "allow"


def test_the_pages_say_how_far_a_stop_reaches(api, person):
    api.judge("u1", flow("name", ADDRESS))
    api.decide("u1", flow("name", ADDRESS))
    assert "Stop sharing with this address" in text(person.get("/activity/recipients"))


@pytest.mark.parametrize("once", [False, True])
def test_a_yes_for_every_agent_asks_before_it_lifts_a_no_to_one(api, person, once):
    agent = api.call("POST", "/v1/keys", json={"name": "Booker", "user_id": "u1"})
    if once:
        api.answer(api.decide("u1", flow(), key=agent["key"]), "inappropriate", remember=False)
    else:
        refusal = {"flow": flow(purpose="any purpose"), "judgment": "inappropriate", "key_id": agent["id"]}
        api.call("POST", "/v1/users/u1/judgments", json=refusal)

    page = text(person.post("/answers/add", judgment="appropriate", **flow()))

    assert re.search("lifts your refusal.*only for Booker", page)
    assert api.decide("u1", flow(), key=agent["key"])["decision"] == "deny"


def test_a_renamed_contact_keeps_their_refusal(api, person):
    party = api.call("POST", "/v1/users/u1/parties", json={"name": "Tom", "also": [ADDRESS]})
    api.judge("u1", flow("age", "anyone"))
    api.judge("u1", flow("age", "Tom"), "inappropriate")
    person.post(f"/parties/{party['id']}", name="Qx", also="q1@post.example")
    assert {outcome(api, flow("age", each)) for each in ("Qx", "q1@post.example", ADDRESS)} == {"deny"}


def test_a_stop_does_not_claim_to_end_a_yes_for_anyone(api, person):
    api.judge("u1", flow("name", "anyone"))
    assert "with anyone" not in text(person.follow(person.post("/activity/stop", data_recipient="KLM")))
