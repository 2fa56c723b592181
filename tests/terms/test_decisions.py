"""Parties and roles through the API."""

import json

import pytest

from tests.support.api import flow

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def to(recipient):
    return flow("home address", recipient, "delivery")


def outcome(api, user, recipient, **fields):
    return api.decide(user, to(recipient), **fields)["decision"]


@ON_SQLITE
def test_answers_on_an_organisation_or_a_role_cover_its_members(api):
    user = api.user()
    api.judge(user, to("firm.example"))
    api.judge(user, to("courier"))
    api.judge(user, to("DHL"), "inappropriate")
    assert outcome(api, user, "Kim <kim@eu.firm.example>") == outcome(api, user, "ups.com") == "allow"
    assert outcome(api, user, "Pedal Post", recipient_role="bike courier") == "allow"
    assert outcome(api, user, "https://www.dhl.de/track", recipient_role="courier") == "deny"
    assert outcome(api, user, "Fast Courier Deals") == outcome(api, user, "firm.example.other.example") == "escalate"


@ON_SQLITE
def test_a_refusal_uses_every_role_that_a_party_may_have(api):
    user = api.user()
    api.judge(user, to("shop"))
    api.judge(user, to("data broker"), "inappropriate")
    assert outcome(api, user, "Acxiom", recipient_role="shop") == outcome(api, user, "Qx Data Broker") == "deny"


@ON_SQLITE
def test_a_yes_to_my_bank_is_none_to_every_bank(api):
    user = api.user()
    api.judge(user, to("my bank"))
    api.call("POST", f"/v1/users/{user}/parties", json={"name": "Monzo", "role": "bank"})
    assert api.decide(user, to("monzo.com"))["reason"] == "implied"
    assert api.decide(user, to("Nubank"))["reason"] != "implied"


@ON_SQLITE
def test_a_list_needs_every_member_allowed(api):
    user = api.user()
    approvals = {api.judge(user, to(each))["id"] for each in ("a@gmail.com", "b@gmail.com, c@gmail.com")}
    api.judge(user, to("no+tag@gmail.com"), "inappropriate")
    allowed = api.decide(user, to("C <c@gmail.com>; a@gmail.com"))
    assert (allowed["decision"], {each["judgment_id"] for each in allowed["precedents"]}) == ("allow", approvals)
    assert outcome(api, user, "a@gmail.com, new@gmail.com") == "escalate"
    assert outcome(api, user, "a@gmail.com, new@gmail.com, n.o@gmail.com") == "deny"


@ON_SQLITE
def test_a_refused_list_is_denied_and_its_members_are_asked_about(api):
    user = api.user()
    api.judge(user, to("firm.example"))
    api.judge(user, to("a@firm.example, b@firm.example"), "inappropriate")
    assert outcome(api, user, "b@firm.example and a@firm.example") == "deny"
    assert api.decide(user, to("a@firm.example"))["reason"] == "refused_before"


@ON_SQLITE
def test_a_one_time_yes_is_for_that_very_list_and_is_spent(api):
    user, both = api.user(), "a@gmail.com, b@gmail.com"
    api.judge(user, to("a@gmail.com"))
    api.answer(api.decide(user, to("b@gmail.com")), remember=False)
    api.answer(api.decide(user, to(both)), remember=False)
    assert [outcome(api, user, each) for each in (both, both, "b@gmail.com")] == ["allow", "escalate", "allow"]


@ON_SQLITE
def test_mode_paper_knows_no_roles_or_organisations(api):
    user = api.user(mode="paper")
    api.judge(user, to("courier"))
    api.judge(user, to("firm.example"))
    assert outcome(api, user, "Pedal Post", recipient_role="courier") == "escalate"
    assert outcome(api, user, "kim@firm.example") == "escalate"


@ON_SQLITE
def test_authzen_takes_the_role_from_its_context(api):
    api.judge(user := api.user(), to("courier"))
    context = {"data_recipient": "Pedal Post", "transmission_principle": "delivery", "recipient_role": "courier"}
    resource = {"type": "data_type", "id": "home address"}
    body = {"subject": {"type": "user", "id": user}, "action": {"name": "share"}, "resource": resource}
    assert api.call("POST", "/access/v1/evaluation", json=body | {"context": context})["decision"] is True


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_declared_role_stays_with_the_answer_through_export_and_import(api, format):
    user, other = api.user(), api.user("u2")
    asked = api.decide(user, to("Pedal Post"), recipient_role="courier")
    assert asked["recipient_role"] == api.answer(asked)["recipient_role"] == "courier"
    api.judge(user, to("friend"))
    exported = api.request("GET", f"/v1/users/{user}/judgments/export", params={"format": format})
    api.call("POST", f"/v1/users/{other}/judgments/import", content=exported.content)
    assert [each["recipient_role"] for each in api.items(f"/v1/users/{other}/judgments")] == [None, "courier"]


@ON_SQLITE
def test_a_long_url_is_accepted_and_its_secrets_are_never_stored(api):
    user, url = api.user(), f"https://kim:SECRET@shop.example/pay?token={'SECRET' * 1000}#SECRET"
    asked = api.decide(user, to(url))
    assert asked["flow"]["data_recipient"] == "https://shop.example/pay"
    api.answer(asked)
    api.call("POST", f"/v1/users/{user}/parties", json={"name": "Shop", "also": [url]})
    api.call("POST", f"/v1/users/{user}/pins", json={"parameter": "data_recipient", "term": url[:100], "level": 2})
    assert "secret" not in json.dumps(api.call("GET", f"/v1/users/{user}/export")).lower()


@ON_SQLITE
def test_a_list_may_be_longer_than_a_name_within_a_limit(api):
    api.judge(user := api.user(), to("firm.example"))
    colleagues = [f"Colleague {number} <colleague{number}@firm.example>" for number in range(51)]
    assert outcome(api, user, ", ".join(colleagues[:50])) == "allow"
    for recipient in ", ".join(colleagues), "x" * 501:
        refused = api.request("POST", "/v1/decisions", json={"user_id": user, "flow": to(recipient)})
        assert (refused.status_code, "at most 50 addresses" in refused.text) == (422, True)


def test_a_users_own_party_settles_questions_and_is_exported_until_removed(api):
    user, path = api.user(), "/v1/users/u1/parties"
    api.judge(user, to("family"))
    asked = api.decide(user, to("kim@gmail.com"))
    party = api.call("POST", path, json={"name": "Kim", "also": ["kim@gmail.com"], "role": "sister"})
    assert api.call("GET", f"/v1/escalations/{asked['escalation']['id']}")["status"] == "approved"
    assert outcome(api, user, "kim@gmail.com") == "allow"
    assert api.items(path) == api.call("GET", f"/v1/users/{user}/export")["parties"] == [party]
    assert api.request("DELETE", f"/v1/users/{api.user('u2')}/parties/{party['id']}").status_code == 404
    api.call("DELETE", f"{path}/{party['id']}")
    assert outcome(api, user, "kim@gmail.com") == "escalate"


@ON_SQLITE
def test_a_name_belongs_to_the_latest_party_that_has_it(api):
    path = f"/v1/users/{api.user()}/parties"
    api.call("POST", path, json={"name": "Kim", "also": ["old@gmail.com"]})
    api.call("POST", path, json={"name": "kim", "also": ["a@gmail.com", "b@gmail.com"]})
    api.call("POST", path, json={"name": "Jo", "also": ["B@gmail.com"]})
    assert {each["name"]: each["also"] for each in api.items(path)} == {"kim": ["a@gmail.com"], "Jo": ["B@gmail.com"]}
    for bad in {"name": "anyone"}, {"name": "A", "also": ["a@x.example, b@x.example"]}, {"name": "A", "role": "anyone"}:
        assert api.request("POST", path, json=bad).status_code == 422


def scopes(api, asked):
    return [
        each["label"] for each in api.call("GET", f"/v1/escalations/{asked['escalation']['id']}/recipients")["scopes"]
    ]


@ON_SQLITE
@pytest.mark.parametrize(
    ("recipient", "role", "labels"),
    [
        (
            "kim@firm.example",
            "colleague",
            ["this address, kim@firm.example", "everyone at firm.example", "any colleague"],
        ),
        ("kim@gmail.com", None, ["this address, kim@gmail.com"]),
        ("help@klm.com", None, ["this address, help@klm.com", "everyone at KLM", "any airline"]),
        ("Cheap Hotel Finds", None, ["whoever an agent calls Cheap Hotel Finds"]),
        ("a@firm.example, b@firm.example", None, ["these 2 recipients", "everyone at firm.example"]),
        ("a@firm.example, b@other.example", None, ["these 2 recipients"]),
    ],
)
def test_a_question_offers_the_scopes_that_surely_take_in_its_recipients(api, recipient, role, labels):
    assert scopes(api, api.decide(api.user(), to(recipient), recipient_role=role)) == labels


def test_a_wider_scope_is_previewed_recorded_and_settles_other_questions(api):
    user = api.user()
    asked, other = (api.decide(user, to(each)) for each in ("a@firm.example", "b@firm.example"))
    path, wide = f"/v1/escalations/{asked['escalation']['id']}", {"judgment": "appropriate", "scope": "organisation"}
    assert api.call("GET", f"{path}/preview", params={"judgment": "appropriate"})["closes"] == []
    assert [each["id"] for each in api.call("GET", f"{path}/preview", params=wide)["closes"]] == [
        other["escalation"]["id"]
    ]
    for bad in {"scope": "role"}, {"remember": False}:
        assert api.request("POST", f"{path}/judgment", json=wide | bad).status_code == 422

    assert api.call("POST", f"{path}/judgment", json=wide) == api.call("POST", f"{path}/judgment", json=wide)

    judged = [each["flow"]["data_recipient"] for each in api.items(f"/v1/users/{user}/judgments?status=all")]
    assert judged == ["firm.example", "a@firm.example"]
    assert api.items(f"/v1/users/{user}/escalations") == []
    assert outcome(api, user, "c@firm.example") == "allow"


@ON_SQLITE
def test_an_answer_cannot_be_repeated_with_a_wider_scope(api):
    asked = api.decide(api.user(), to("a@firm.example"))
    api.answer(asked)
    path = f"/v1/escalations/{asked['escalation']['id']}/judgment"
    assert api.request("POST", path, json={"judgment": "appropriate", "scope": "organisation"}).status_code == 409
