"""No means no: what a refusal, a withdrawal and a pin hold back, and what the person is told of it."""

import pytest

from tests.support.api import flow
from tests.support.calls import answer_once, outcome, rebuild

USER = "/v1/users/u1"
STOP = flow("everything", "anyone", "any purpose")
AGREEABLE = [
    flow(data, to, why)
    for data in ("name", "email address", "phone number", "date of birth", "home address")
    for to, why in [("hotel", "booking"), ("airline", "booking"), ("bank", "payment"), ("online shop", "delivery")]
]
sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def hotel(data, purpose="hotel booking"):
    return flow(data, "hotel", purpose)


def approve(api, flows):
    return [api.judge(api.user(), each) for each in flows]


def refuse(api, refused):
    return api.judge(api.user(), refused, "inappropriate")


def pin(api, term, level, parameter="data_type"):
    api.call("POST", f"{USER}/pins", json={"parameter": parameter, "term": term, "level": level})


def status(api, decision):
    return api.call("GET", f"/v1/escalations/{decision['escalation']['id']}")["status"]


def preview(api, decision, judgment="appropriate"):
    return api.call("GET", f"/v1/escalations/{decision['escalation']['id']}/preview", params={"judgment": judgment})


@sqlite_only
def test_a_refused_part_is_not_allowed_however_it_is_written(api):
    approve(api, [hotel("contact details")])
    refuse(api, hotel("phone number"))
    assert outcome(api.decide("u1", hotel("(phone number)"))) == ("deny", "exact")
    assert outcome(api.decide("u1", hotel("phone number,", "hotel, booking!"))) == ("deny", "implied")
    for maybe in "phone or email", "email/phone", "work phone number":
        assert outcome(api.decide("u1", hotel(maybe))) == ("escalate", "refused_before")
    assert outcome(api.decide("u1", hotel("email address"))) == ("allow", "implied")


def test_a_refusal_to_anyone_beats_an_implied_approval_and_is_explained_as_it_was_given(api):
    approve(api, [flow("full SSN", "Hilton", "booking")])
    refuse(api, flow("partial SSN", "anyone", "any purpose"))
    denied = api.decide("u1", flow("partial SSN", "Hilton", "booking"))
    assert outcome(denied) == ("deny", "implied")
    assert denied["explanation"].startswith("You refused sharing partial SSN with anyone (any purpose).")


def test_stop_ends_earlier_approvals_lists_them_and_keeps_the_chosen_exceptions(api):
    ended, kept = approve(api, [hotel("name"), flow("symptoms", "doctor", "treatment")])
    stop = {"flow": STOP, "judgment": "inappropriate"}
    assert {each["id"] for each in api.call("POST", f"{USER}/judgments/preview", json=stop)["ends"]} == {
        ended["id"],
        kept["id"],
    }
    api.call("POST", f"{USER}/judgments", json=stop | {"keep": [kept["id"]]})
    assert outcome(api.decide("u1", ended["flow"])) == ("deny", "implied")
    assert outcome(api.decide("u1", kept["flow"])) == ("allow", "exact")
    assert api.items(f"{USER}/contradictions") == []


def test_a_wide_refusal_that_overrules_an_approval_cannot_be_turned_into_a_wide_approval(api):
    [ended] = approve(api, [hotel("name")])
    refuse(api, flow("name", "anyone", "any purpose"))
    [pair] = api.items(f"{USER}/contradictions")
    assert (pair["kind"], pair["approved"]["id"], pair["refusal_wins"]) == ("overruled", ended["id"], True)
    allow_both = api.request(
        "POST", f"{USER}/contradictions/{pair['id']}/resolution", json={"resolution": "allow_both"}
    )
    assert allow_both.status_code == 422


@sqlite_only
def test_only_an_approval_that_the_refusal_ends_can_be_kept(api):
    [approval] = approve(api, [hotel("home address")])
    refuse(api, hotel("city"))
    stop = {"flow": STOP, "judgment": "inappropriate", "keep": [approval["id"]]}
    assert api.request("POST", f"{USER}/judgments", json=stop).status_code == 422
    assert api.decide("u1", hotel("home address"))["decision"] == "deny"


@pytest.mark.parametrize("mode", ["balanced", "paper"])
def test_a_refusal_for_one_time_covers_what_a_lasting_one_does(api, mode, monkeypatch):
    approve(api, AGREEABLE)
    api.user(mode=mode)
    rebuild(api, monkeypatch)
    api.answer(api.decide("u1", flow("city"), infer=False), "inappropriate", remember=False)
    for asked in flow("city,"), flow("home address"), flow("city", purpose="table reservation!"):
        assert outcome(api.decide("u1", asked)) == ("deny", "answered_once")
    api.judge("u1", flow("home address"))
    assert outcome(api.decide("u1", flow("home address"))) == ("allow", "exact")


@sqlite_only
def test_a_comma_does_not_get_past_a_refusal_in_mode_paper(api):
    refuse(api, flow("city"))
    api.user(mode="paper")
    assert outcome(api.decide("u1", flow("city,"))) == ("deny", "exact")


def test_a_later_refusal_voids_a_one_time_yes_and_an_earlier_one_does_not(api):
    all_three = flow("name, email address and phone number")
    answer_once(api, api.user(), all_three)
    refuse(api, flow("email address and phone number"))
    assert outcome(api.decide("u1", all_three)) == ("deny", "implied")
    api.answer(api.decide("u1", flow("email or city")), remember=False)
    assert outcome(api.decide("u1", flow("email or city"))) == ("allow", "answered_once")


def test_a_withdrawn_approval_means_ask_me_until_it_is_judged_again(api, monkeypatch):
    withdrawn = approve(api, AGREEABLE)[4]
    api.call("DELETE", f"{USER}/judgments/{withdrawn['id']}")
    api.judge("u1", flow("age", "hotel", "booking"))
    rebuild(api, monkeypatch)
    assert outcome(api.decide("u1", flow("name and email address", "hotel", "booking"))) == ("escalate", "withdrawn")
    asked = api.decide("u1", withdrawn["flow"])
    assert outcome(asked) == ("escalate", "withdrawn")
    api.answer(asked)
    assert outcome(api.decide("u1", withdrawn["flow"])) == ("allow", "exact")


@sqlite_only
@pytest.mark.parametrize("tightening", ["correction", "pin"])
def test_getting_stricter_leaves_waiting_questions_waiting(api, tightening, monkeypatch):
    basics = ("name", "email address", "phone number")
    approve(api, [hotel(data) for data in basics] + [flow(data, "airline", "flight booking") for data in basics])
    approve(api, [flow(data, "online shop", "delivery") for data in ("name", "phone number")])
    rebuild(api, monkeypatch)
    waiting = [api.decide("u1", hotel(data)) for data in ("calendar", "date of birth", "photos", "travel history")]
    if tightening == "pin":
        pin(api, "phone number", 6)
    else:
        inferred = api.decide("u1", flow("email address", "online shop", "delivery"))
        assert outcome(inferred) == ("allow", "entailed")
        api.call("POST", f"/v1/decisions/{inferred['id']}/correction")
    rebuild(api, monkeypatch)
    assert [status(api, each) for each in waiting] == ["pending"] * 4


@sqlite_only
def test_data_pinned_to_the_top_is_never_inferred(api, monkeypatch):
    approve(api, [*AGREEABLE, flow("name and age", "restaurant", "booking")])
    rebuild(api, monkeypatch)
    asked = [
        flow("postcode", "online shop", "delivery"),
        flow("name and email address", "hotel", "booking"),
        flow("email address", "restaurant", "booking"),
    ]
    assert [api.decide("u1", each)["decision"] for each in asked] == ["allow"] * 3
    pin(api, "postcode", 6)
    pin(api, "email address", 6)
    for each in [*asked, flow("personal email address", "restaurant", "booking")]:
        assert api.decide("u1", each)["decision"] == "escalate"
    assert outcome(api.decide("u1", flow("email address", "hotel", "booking"))) == ("allow", "exact")


def test_a_preview_names_another_agents_question_and_not_one_that_wants_its_own_answer(api, monkeypatch):
    question = api.decide(api.user(), hotel("home address"))
    twin = api.decide("u1", hotel("home address"), key=api.key())
    part, insisting = api.decide("u1", hotel("city")), api.decide("u1", hotel("postcode"), infer=False)
    named = {each["id"] for each in preview(api, question)["closes"]}
    assert named == {twin["escalation"]["id"], part["escalation"]["id"]}
    api.answer(question)
    rebuild(api, monkeypatch)
    assert [status(api, each) for each in (twin, part, insisting)] == ["approved", "approved", "pending"]


@sqlite_only
def test_a_preview_shows_where_an_answer_reaches_other_recipients(api, monkeypatch):
    approve(api, [flow(data, "employer", "payroll") for data in ("first name", "job title", "city")])
    approve(api, [flow(data, "online shop", "delivery") for data in ("first name", "city")])
    rebuild(api, monkeypatch)
    question = api.decide("u1", flow("date of birth", "online shop", "delivery"))
    further = preview(api, question)["reaches"]
    assert further
    assert all(each["data_recipient"] != "online shop" for each in further)
    assert {api.decide("u1", each, key=api.key())["decision"] for each in further} == {"escalate"}
    api.answer(question)
    rebuild(api, monkeypatch)
    assert {api.decide("u1", each)["decision"] for each in further} == {"allow"}


def test_a_change_of_mode_settles_what_it_makes_decidable(api):
    approve(api, [hotel("contact details")])
    api.user(mode="paper")
    asked = api.decide("u1", flow("email address", "Hilton", "hotel booking"))
    assert status(api, asked) == "pending"
    api.user(mode="balanced")
    assert status(api, asked) == "approved"


def test_a_kept_pair_decides_as_it_said_it_would_is_listed_and_can_be_reopened(api):
    approve(api, [hotel("home address")])
    refuse(api, hotel("city"))

    def resolve(pair, resolution):
        api.call("POST", f"{USER}/contradictions/{pair['id']}/resolution", json={"resolution": resolution})

    [pair] = api.items(f"{USER}/contradictions")
    assert pair["refusal_wins"]
    resolve(pair, "keep")
    assert api.decide("u1", hotel("home address"))["decision"] == "deny"
    assert (api.items(f"{USER}/contradictions"), api.items(f"{USER}/contradictions?status=kept")) == ([], [pair])
    resolve(pair, "reopen")
    assert api.items(f"{USER}/contradictions") == [pair]
    resolve(pair, "exception")
    assert [api.decide("u1", hotel(data))["decision"] for data in ("home address", "city")] == ["allow", "deny"]
    [kept] = api.items(f"{USER}/contradictions?status=kept")
    assert (api.items(f"{USER}/contradictions"), kept["refusal_wins"]) == ([], False)
