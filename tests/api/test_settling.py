"""Pins, previews, search, and questions that other answers settle."""

import pytest

from tests.support.api import flow
from tests.support.calls import outcome, rebuild

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

WHOLE, PART = (flow(data, "bank", "open an account") for data in ("SSN", "last four digits of SSN"))
PINS = "/v1/users/u1/pins"


def question(api, decision):
    return api.call("GET", f"/v1/escalations/{decision['escalation']['id']}")


def preview(api, decision, judgment="appropriate"):
    return api.call("GET", f"/v1/escalations/{decision['escalation']['id']}/preview", params={"judgment": judgment})


def test_an_answer_settles_the_other_questions_that_it_decides(api):
    user = api.user()
    whole, part, other = (api.decide(user, each) for each in (WHOLE, PART, flow("password")))
    api.answer(whole)
    assert [question(api, each)["status"] for each in (part, other)] == ["approved", "pending"]
    assert len(api.items("/v1/users/u1/judgments")) == 1
    assert outcome(api.decide(user, PART)) == ("allow", "implied")
    # The person may have been reading that question, and their own word wins.
    assert api.answer(part, "inappropriate")["status"] == "denied"
    assert outcome(api.decide(user, PART)) == ("deny", "exact")


@on_sqlite
def test_a_request_that_forbids_inference_takes_only_its_own_answer(api):
    part = api.decide(api.user(), PART, infer=False)
    api.judge("u1", WHOLE)
    assert outcome(api.decide("u1", PART, infer=False)) == ("escalate", "not_inferred")
    assert question(api, part)["status"] == "pending"
    api.answer(part)
    assert outcome(api.decide("u1", PART, infer=False)) == ("allow", "exact")


@on_sqlite
def test_refusing_a_part_ends_a_one_time_yes_to_the_whole(api):
    api.answer(api.decide(api.user(), WHOLE), remember=False)
    api.judge("u1", PART, "inappropriate")
    assert outcome(api.decide("u1", WHOLE)) == ("deny", "implied")


@on_sqlite
def test_a_one_time_answer_settles_nothing_else(api):
    whole, part = (api.decide(api.user(), each) for each in (WHOLE, PART))
    api.answer(whole, remember=False)
    assert question(api, part)["status"] == "pending"


@on_sqlite
@pytest.mark.parametrize(("judgment", "expected"), [("appropriate", "allow"), ("inappropriate", "deny")])
def test_a_preview_stores_nothing_and_comes_true(api, monkeypatch, judgment, expected):
    user = api.user()
    near = api.judge(user, flow("first name", "landlord", "booking"))
    api.judge(user, flow("password", "stranger", "gossip"), "inappropriate")
    rebuild(api, monkeypatch)
    asked = api.decide(user, flow("home address", "landlord", "rental application"))
    part = api.decide(user, flow("postcode", "landlord", "rental application"))
    shown = preview(api, asked, judgment)
    assert [each["judgment_id"] for each in shown["nearest"]] == [near["id"]]
    assert (question(api, asked)["status"], len(api.items("/v1/users/u1/judgments"))) == ("pending", 2)
    examples = shown["settles"] + shown["reaches"]
    assert examples
    api.answer(asked, judgment)
    rebuild(api, monkeypatch)
    assert {api.decide(user, each)["decision"] for each in examples} == {expected}
    assert shown["questions"] == (question(api, part)["status"] != "pending")


def test_a_pin_binds_the_next_decision_on_every_replica_and_survives_a_build(replica, monkeypatch):
    api, other = replica(), replica()
    for data_type in ("date of birth", "phone number", "email address", "first name"):
        api.judge(api.user(), flow(data_type, purpose="with consent"))
    rebuild(api, monkeypatch)
    assert outcome(other.decide("u1", flow("hobbies", purpose="with consent"))) == ("allow", "entailed")
    for level in 5, 6:
        pin = api.call("POST", PINS, json={"parameter": "data_type", "term": "My Hobbies", "level": level})
    assert api.items(PINS) == [pin]
    assert other.decide("u1", flow("hobbies", purpose="with consent"))["decision"] == "escalate"
    api.judge("u1", flow("hobbies", "hotel"))
    rebuild(api, monkeypatch)
    assert other.decide("u1", flow("hobbies", purpose="with consent"))["decision"] == "escalate"
    assert api.call("GET", "/v1/users/u1/ontology")["ladders"]["data_type"][5]["terms"] == ["My Hobbies"]
    api.call("DELETE", f"{PINS}/{pin['id']}")
    assert outcome(other.decide("u1", flow("hobbies", purpose="with consent"))) == ("allow", "entailed")


@on_sqlite
def test_a_pin_clears_no_guard(api):
    for data_type in ("income", "phone number", "email address"):
        api.judge(api.user(), flow(data_type, purpose="with consent"))
    api.call("POST", PINS, json={"parameter": "data_type", "term": "password", "level": 1})
    made = api.decide("u1", flow("password", purpose="with consent"))
    assert (outcome(made), made["precedents"][0]["steps"][0]["placed_by"]) == (("escalate", "protected_data"), "pin")


def test_search_finds_every_word_in_any_term_and_is_paged(api):
    def search(text, **params):
        return api.call("POST", "/v1/users/u1/judgments/search", json={"text": text}, params=params)

    ids = [api.judge(api.user(), flow(data, "CAFÉ 100%"))["id"] for data in ("DOB", "name", "age")]
    unaccented = api.judge("u1", flow("DOB", "cafe 1000"))["id"]
    assert [item["id"] for item in search("birth café")["items"]] == [unaccented, ids[0]]
    first = search("100%", limit=2)
    second = search("100%", limit=2, cursor=first["next"])
    assert ([item["id"] for item in first["items"] + second["items"]], second["next"]) == (ids[::-1], None)
