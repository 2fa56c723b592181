from datetime import timedelta

import pytest

from ariel import limits
from ariel.records import now
from tests.support.api import flow
from tests.support.checks import CHEMO, check, to_sam

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def ask(api, what, params=None, **body):
    return api.call("POST", f"/v1/users/u1/activity/{what}", json=body, params=params)


def found(api, **body):
    return [made["flow"]["data_type"] for entry in ask(api, "search", **body)["items"] for made in entry["decisions"]]


def shared(api, **body):
    return {
        each["title"]: {data["data_type"]: data["times"] for data in each["data"]}
        for each in ask(api, "recipients", **body)["items"]
    }


def share(api, *flows, **fields):
    for each in flows:
        api.judge("u1", each)
        assert api.decide("u1", each, **fields)["decision"] == "allow"


def test_the_log_is_searched_by_words_recipient_data_and_time(api):
    api.user("u1")
    api.decide("u1", flow("age", "Café Żuk"))
    middle = now().isoformat()
    api.decide("u1", flow("diagnosis", "Sam <sam@acme.example>", "sick note"), key=api.key(name="Mail helper"))
    api.decide("u1", flow("home address", "Chez Qx", "message"), recipient_role="hotel")

    assert found(api) == ["home address", "diagnosis", "age"]
    assert found(api, text="age") == found(api, text="CAFE zuk") == found(api, until=middle) == ["age"]
    assert found(api, since=middle) == ["home address", "diagnosis"]
    assert found(api, data_recipient="acme.example") == found(api, text="mail help") == ["diagnosis"]
    assert found(api, data_type="health information") == ["diagnosis"]
    assert found(api, data_type="city") == found(api, data_recipient="hotel") == ["home address"]
    assert found(api, data_recipient="sick") == found(api, data_type="age", since=middle) == []


@sqlite_only
def test_a_long_log_is_searched_a_stretch_at_a_time(api, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHED_DECISIONS", 4)
    api.user("u1")
    share(api, flow("age"))
    for _ in range(9):
        api.decide("u1", flow("name"), dry_run=True)
    for what, body in (("search", {"text": "age"}), ("recipients", {})):
        pages = [ask(api, what, **body)]
        while pages[-1]["next"]:
            assert pages[-1]["searched_back_to"]
            pages.append(ask(api, what, {"cursor": pages[-1]["next"]}, **body))
        assert [len(page["items"]) for page in pages] == [0, 0, 1]


@sqlite_only
def test_a_check_is_one_entry_and_shares_nothing_unless_all_of_it_is_allowed(reading_replica):
    api = reading_replica()
    api.judge(api.user("u1"), to_sam("ordinary message"))
    api.judge("u1", to_sam("health information"), "inappropriate")
    older, newer = check(api, CHEMO), check(api, CHEMO)
    assert {made["decision"] for made in newer["decisions"]} == {"allow", "deny"}

    first = ask(api, "search", {"limit": 1}, data_type="health information")
    second = ask(api, "search", {"limit": 1, "cursor": first["next"]}, data_type="health information")

    for page, made in ((first, newer), (second, older)):
        assert page["items"] == [{"id": made["id"], "decision": "deny", "decisions": made["decisions"]}]
    assert (second["next"], found(api, decision="allow"), shared(api)) == (None, [], {})
    api.judge("u1", to_sam("health information"))
    check(api, CHEMO)
    [sam] = ask(api, "recipients")["items"]
    assert (sam["times"], len(sam["data"])) == (1, 2)


def test_sharing_is_counted_by_party_and_leaves_out_what_was_not_shared(api):
    api.user("u1")
    api.call("POST", "/v1/users/u1/parties", json={"name": "Jo", "also": ["jo@a.example", "jo@b.example"]})
    share(api, flow("name", "jo@a.example"), flow("name", "JO@b.example, kim@c.example"))
    share(api, flow("age", "hotel"), dry_run=True)
    api.decide("u1", flow("salary", "bank"))

    assert shared(api) == {"Jo": {"name": 2}, "kim@c.example": {"name": 1}}
    assert shared(api, data_recipient="kim") == {"kim@c.example": {"name": 1}}
    assert shared(api, since=(now() + timedelta(days=1)).isoformat()) == {}


@sqlite_only
def test_stopping_ends_every_approval_to_that_recipient_and_no_other(api):
    api.user("u1")
    api.call("POST", "/v1/users/u1/parties", json={"name": "Jo", "also": ["jo@a.example", "+44 20 7946 0958"]})
    recipients = ["jo@a.example", "+442079460958", "Amazon", "https://www.amazon.com/cart", "Chase", "Chez Qx"]
    flows = [flow("name", each) for each in recipients] + [flow("age", "Chez Qx", data_subject="my son")]
    share(api, *flows)
    api.answer(api.decide("u1", once := flow("passport number", "Chez Qx")), remember=False)
    listed = ask(api, "recipients")["items"]
    share(api, flow("name", "kim@a.example"))

    for each in listed:
        ask(api, "stop", data_recipient=each["data_recipient"])

    assert {api.decide("u1", each)["decision"] for each in [*flows, once]} == {"deny"}
    assert api.decide("u1", flow("name", "kim@a.example"))["decision"] == "allow"
    assert [bool(each["stopped_at"]) for each in ask(api, "recipients")["items"]] == [False] + [True] * len(listed)


@sqlite_only
def test_a_stop_binds_mode_paper(api):
    api.user("u1", mode="paper")
    api.judge("u1", flow("name", "shop"))
    api.call("POST", "/v1/users/u1/activity/stop", json={"data_recipient": "shop"})
    assert api.decide("u1", flow("name", "shop"))["decision"] == "deny"
