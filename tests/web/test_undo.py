"""A notice names what was changed, and Undo leaves what held before."""

import random
import re
from datetime import timedelta
from itertools import product

import pytest

from ariel.records import now
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.store import builds
from tests.support.api import flow
from tests.support.pages import text

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def rebuild(api, monkeypatch):
    monkeypatch.setattr(builds, "_QUIET", timedelta(0))
    return lambda: rebuild_next(api.runtime)


def ask(api, asked=None):
    return f"/questions/{api.decide('u1', asked or flow())['escalation']['id']}"


def outcome(api, asked=None):
    return api.decide("u1", asked or flow(), dry_run=True)["decision"]


def allowing(given):
    return {"judgment": "appropriate", **given}


def history(api):
    return api.items("/v1/users/u1/judgments")


def test_an_answer_that_overturns_a_refusal_says_so_and_is_undone(api, replica, person):
    other = replica()
    api.judge("u1", flow(), "inappropriate")
    api.judge("u1", flow("name"))
    before = history(api)

    page = person.follow(person.post("/answers/add", **allowing(flow())))

    assert re.search("You allow ?phone number.*lifted your refusal.*phone number with restaurant", text(page))
    assert "phone" not in str(page.url) and outcome(other) == "allow"
    assert "Undone." in text(person.undo(page))
    assert history(api) == before and outcome(api) == outcome(other) == "deny"
    assert "Saved" not in text(person.get(page.url))
    assert "can no longer be undone" in text(person.undo(page))


def test_an_undo_is_undone_in_its_turn_on_every_replica(api, replica, person):
    other, until = replica(), (now() + timedelta(days=1)).isoformat()
    api.call("POST", "/v1/users/u1/judgments", json={"flow": flow(), "judgment": "appropriate", "expires_at": until})
    before = history(api)
    page = person.follow(person.post("/answers/add", judgment="inappropriate", **flow()))
    after = history(api)

    for expected in [(before, "allow"), (after, "deny")] * 2:
        page = person.undo(page)
        assert (history(api), outcome(other)) == expected

    api.judge("u1", flow("name"))
    assert "can no longer be undone" in text(person.undo(page)) and outcome(other) == "deny"


@sqlite_only
def test_what_was_deleted_for_good_does_not_come_back(api, person):
    page = person.undo(person.follow(person.post("/answers/add", **allowing(flow()))))
    person.post("/forgotten")
    assert "can no longer be undone" in text(person.undo(page)) and history(api) == []


def test_a_forgotten_refusal_comes_back_before_its_exception(api, replica, person):
    other, wide, exception = replica(), flow("health information"), flow("allergies")
    refusal = api.judge("u1", wide, "inappropriate")
    api.judge("u1", exception)

    page = person.follow(person.post(f"/answers/{refusal['id']}/forget"))

    assert re.search("no longer uses.*lifted your refusal.*health information", text(page))
    assert outcome(other, wide) == "escalate"
    person.undo(page)
    assert (outcome(other, wide), outcome(other, exception)) == ("deny", "allow")


@sqlite_only
def test_an_overruled_approval_that_comes_back_is_still_overruled(api, person):
    approval = api.judge("u1", flow("allergies"))
    api.judge("u1", flow("health information"), "inappropriate")
    person.undo(person.follow(person.post(f"/answers/{approval['id']}/forget")))
    assert (outcome(api, flow("allergies")), history(api)[1]["status"]) == ("deny", "standing")


def test_an_approval_for_one_key_comes_back_with_its_limit(api, person):
    key = api.call("POST", "/v1/keys", json={"name": "agent", "user_id": "u1"})
    api.call("POST", "/v1/users/u1/judgments", json={"flow": flow(), "judgment": "appropriate", "key_id": key["id"]})
    person.undo(person.follow(person.post("/answers/add", judgment="inappropriate", **flow())))
    assert (outcome(api), api.decide("u1", flow(), key=key["key"])["decision"]) == ("escalate", "allow")


@sqlite_only
def test_undoing_any_change_leaves_every_decision_as_it_was(api, person, rebuild):
    chance = random.Random(1)
    flows = [flow(*terms) for terms in product(("home address", "city", "allergies"), ("restaurant", "hotel"))]
    for _ in range(8):
        api.judge("u1", chance.choice(flows), chance.choice(["appropriate", "inappropriate"]))
        rebuild()
        judged, before = history(api), [outcome(api, each) for each in flows]
        target = chance.choice([each["id"] for each in judged if each["status"] == "standing"])
        path = chance.choice([f"/answers/{target}/forget", "/answers/add"])
        page = person.follow(person.post(path, **allowing(chance.choice(flows))))
        rebuild()

        person.undo(page)

        assert history(api) == judged
        assert all(was == "allow" for each, was in zip(flows, before, strict=True) if outcome(api, each) == "allow")
        rebuild()
        assert [outcome(api, each) for each in flows] == before


@sqlite_only
def test_ladders_built_without_a_refusal_infer_no_allow_once_it_is_back(api, person, rebuild):
    api.judge("u1", flow("home address"))
    page = person.follow(
        person.post(f"/answers/{api.judge('u1', flow('salary', 'bank'), 'inappropriate')['id']}/forget")
    )
    rebuild()
    person.undo(page)
    assert outcome(api, flow("city")) == "escalate"
    rebuild()
    assert outcome(api, flow("city")) == "allow"


@sqlite_only
def test_a_change_cannot_be_undone_under_a_later_one(api, person):
    api.judge("u1", flow())
    page = person.follow(person.post("/answers/add", judgment="inappropriate", **flow()))
    api.judge("u1", flow(), "inappropriate")
    assert "can no longer be undone" in text(person.undo(page))
    assert outcome(api) == "deny"


@sqlite_only
def test_a_refusal_does_not_come_back_behind_a_later_yes_for_one_time(api, person):
    page = person.follow(person.post(f"/answers/{api.judge('u1', flow(), 'inappropriate')['id']}/forget"))
    person.post(ask(api), judgment="appropriate")
    assert "can no longer be undone" in text(person.undo(page))
    assert history(api) == []


def test_a_yes_for_one_time_is_undone_until_it_is_used(api, person):
    question = ask(api)
    page = person.follow(person.post(question, judgment="appropriate"))
    assert re.search("Allowed for one time.*phone number with restaurant", text(page))
    assert "has to ask again" in text(person.undo(page))
    assert api.call("GET", question.replace("questions", "v1/escalations"))["status"] == "cancelled"

    page = person.follow(person.post(ask(api), judgment="appropriate"))

    assert api.decide("u1", flow())["decision"] == "allow"
    assert "already used your answer" in text(person.undo(page))


def test_no_question_stays_approved_by_an_answer_that_was_undone(api, person):
    question, _ = ask(api, flow("home address")), ask(api, flow("city"))
    page = person.follow(person.always(question, "allow"))
    assert len(api.items("/v1/users/u1/escalations?status=approved")) == 2
    person.undo(page)
    assert len(api.items("/v1/users/u1/escalations?status=cancelled")) == 2


def test_a_refusal_for_one_time_comes_back(api, person):
    person.post(ask(api), judgment="inappropriate")
    page = person.follow(person.post("/answers/add", **allowing(flow())))
    assert outcome(api) == "allow"
    assert "Now refuses" in text(person.undo(page))
    assert outcome(api) == "deny"


@sqlite_only
def test_a_review_opens_again_and_the_pause_that_it_began_ends(api, person):
    for shop in ("shop", "hotel", "bank"):
        api.judge("u1", flow("home address", shop))
        api.decide("u1", flow("city", shop))
    for action in re.findall('action="(/reviews/.*?)"', person.get("/").text):
        page = person.follow(person.post(action, judgment="inappropriate"))
    assert "changed your mind" in text(page)

    page = person.undo(page)

    assert "changed your mind" not in text(page) and action in page.text
    page = person.undo(page)
    assert "changed your mind" in text(page) and action not in page.text


@sqlite_only
def test_an_undo_never_opens_an_address_that_has_since_left_a_refused_contact(api, person):
    contact = api.call("POST", "/v1/users/u1/parties", json={"name": "Lena", "also": ["x7@post.example"]})
    api.judge("u1", flow("age", "anyone", "any purpose"))
    api.judge("u1", flow("age", "Lena", "any purpose"), "inappropriate")
    page = person.follow(person.post("/answers/add", **allowing(flow("age", "x7@post.example", "any purpose"))))
    api.call("DELETE", f"/v1/users/u1/parties/{contact['id']}")
    before = history(api)
    person.post(re.search(r'action="(/sent/\w+/undo)"', page.text)[1])
    assert history(api) == before
