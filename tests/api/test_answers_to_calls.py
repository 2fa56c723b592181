"""What an answer to one call does, and does not do, to that call and to others."""

import pytest

from tests.support.api import flow
from tests.support.checks import CARD, SAM, check, to_sam
from tests.support.refusals import stored

KINDS = ["city", "age", "hobbies", "job title", "nickname", "shoe size", "salary", "religion", "passport number"]


@pytest.fixture
def api(reading_replica):
    api = reading_replica()
    api.user()
    return api


def declaring(api, *data_types, **values):
    return check(api, dict.fromkeys(data_types, 1) | values, sends={each: each for each in data_types})


def judged(api):
    return {each["flow"]["data_type"]: each["judgment"] for each in api.items("/v1/users/u1/judgments")}


@pytest.mark.parametrize("refused", ["diagnosis", "health information"])
def test_refusing_some_approves_nothing_that_overlaps(api, refused):
    api.answer(declaring(api, "diagnosis", "health information", "city"), refuse=[refused])
    assert judged(api) == {refused: "inappropriate", "city": "appropriate"}


def test_a_call_with_many_kinds_of_data_is_allowed_once_as_trimmed_and_in_no_other_form(api):
    sends, arguments = {each: each for each in KINDS}, dict.fromkeys(KINDS, 1) | {"body": f"Pay with {CARD} today."}
    api.answer(check(api, arguments, sends=sends), refuse=["religion", "credit card number"], remember=False)
    trimmed = check(api, arguments, sends=sends)["trimmed"]
    assert (trimmed["body"], "religion" in trimmed) == ("Pay with [removed] today.", False)
    assert check(api, trimmed | {"salary": 2}, sends=sends)["decision"] == "escalate"
    assert [check(api, trimmed, sends=sends)["decision"] for _ in range(2)] == ["allow", "escalate"]


@pytest.mark.parametrize("remember", [False, True])
@pytest.mark.parametrize("verdict", ["appropriate", "inappropriate"])
def test_an_answer_to_another_call_that_shares_only_an_ordinary_message_leaves_a_one_time_yes(api, verdict, remember):
    one, other = (declaring(api, each, body="See you at noon.") for each in ("city", "age"))
    api.answer(one, remember=False)
    api.answer(other, verdict, remember=remember)
    assert declaring(api, "city", body="See you at noon.")["decision"] == "allow"


@pytest.mark.parametrize("refused", ["city", "ordinary message", "everything"])
def test_a_later_refusal_still_overtakes_a_one_time_yes(api, refused):
    api.answer(declaring(api, "city", body="See you at noon."), remember=False)
    api.judge("u1", to_sam(refused), "inappropriate")
    assert declaring(api, "city", body="See you at noon.")["decision"] == "deny"


def test_a_lasting_yes_to_general_data_lets_its_call_through_once_past_a_refusal_within_it(api):
    api.judge("u1", flow("mental health", "anyone", "any purpose"), "inappropriate")
    api.answer(declaring(api, "health information"))
    assert [declaring(api, "health information")["decision"] for _ in range(2)] == ["allow", "escalate"]


def test_a_call_of_ids_and_flags_is_logged_and_stopped_only_where_everything_is(api):
    ids = {"message_id": 17, "urgent": True}
    api.judge("u1", flow("phone number", SAM, "any purpose"), "inappropriate")
    assert check(api, ids)["decision"] == "allow"
    api.judge("u1", flow("everything", SAM, "any purpose"), "inappropriate")
    assert (check(api, ids)["decision"], check(api, ids, to=["pat@acme.example"])["decision"]) == ("deny", "allow")
    assert [each["reason"] for each in api.items("/v1/users/u1/decisions")] == [
        "nothing_personal",
        "implied",
        "nothing_personal",
    ]
    assert api.decide("u1", flow("no personal data", "pat@acme.example"))["decision"] == "escalate"


def test_one_form_on_an_open_host_is_not_another_and_no_secret_or_page_is_stored(api):
    def outcome(url):
        return check(api, {"url": url, "city": 1}, to=[url], sends={"city": "city"})

    api.answer(outcome("https://forms.gle/a1B2c3"))
    api.answer(outcome("https://forms.gle/d4E5f6"), "inappropriate")
    assert [outcome(f"https://forms.gle/{each}?usp=x")["decision"] for each in ("a1B2c3", "d4E5f6")] == [
        "allow",
        "deny",
    ]
    hook = "https://hooks.slack.com/services/T01/B02/" + "xY7" * 8
    api.answer(outcome(hook))
    assert [outcome(each)["decision"] for each in (hook, hook + "z")] == ["allow", "escalate"]
    outcome("https://shop.example/customers/zelda")
    assert [each for each in ("xY7xY7", "zelda") if each in str(stored(api))] == []


def test_a_refusal_that_ariel_cannot_understand_says_so(api):
    def warnings(data, to):
        return " ".join(api.judge("u1", flow(data, to, "any purpose"), "inappropriate").get("warnings", []))

    assert "who “that lot upstairs” is" in warnings("city", "that lot upstairs")
    assert "what data “my zorb” is" in warnings("my zorb", "hotel")
    assert "asks about every recipient" in warnings("city", "anyone but Gran")
    assert warnings("city", "any doctor") + warnings("health", "nobody") + warnings("city", SAM) == ""
