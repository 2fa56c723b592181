"""The laws of a no that need a database, on seeded histories."""

import random

import pytest

from tests.support.api import flow
from tests.support.calls import asking, batch, by_authzen, rebuild
from tests.support.lives import a_flow, a_life
from tests.support.rules import later

seeds = pytest.mark.parametrize("seed", range(4))
CONTACTS = [
    {"name": "Lena", "also": ["lena@post.example"], "role": "colleague"},
    {"name": "Work", "also": ["acme.example"], "role": "colleague"},
    {"name": "Dr Zoe Rao", "also": ["rao@clinic.example"], "role": "doctor"},
]
EXPORTS = ["judgments/export?format=csv", "judgments/export?format=json", "export"]


def live(api, seed):
    """A user with contacts, answers, withdrawals, limits, a pin and a mode. Returns flows to ask about."""
    dice, user = random.Random(seed), api.user(mode=["balanced", "careful", "paper", "balanced"][seed])
    for contact in CONTACTS:
        api.call("POST", f"/v1/users/{user}/parties", json=contact)
    for terms, verdict in a_life(seed):
        limit = {"expires_at": later(days=1)} if dice.random() < 0.15 else {}
        made = api.call(
            "POST", f"/v1/users/{user}/judgments", json={"flow": flow(*terms), "judgment": verdict, **limit}
        )
        if "anyone" not in terms and dice.random() < 0.15:
            api.call("DELETE", f"/v1/users/{user}/judgments/{made['id']}")
    pinned = dice.choice([("data_type", "postcode"), ("data_recipient", "Lena"), ("data_recipient", "doctor")])
    api.call("POST", f"/v1/users/{user}/pins", json={"parameter": pinned[0], "term": pinned[1], "level": 6})
    return [flow(*a_flow(dice)) for _ in range(100)]


def rulings(api, user, flows, monkeypatch):
    rebuild(api, monkeypatch)
    made = batch(api, [asking(user, each) | {"dry_run": True} for each in flows])
    return [(each["decision"], each["reason"], each["confidence"]) for each in made]


def opened(flows, before, after):
    return [each for each, old, new in zip(flows, before, after, strict=True) if new[0] == "allow" != old[0]]


@seeds
def test_an_export_gives_the_same_decisions_in_an_empty_account(api, seed, monkeypatch):
    flows = live(api, seed)
    before = rulings(api, "u1", flows, monkeypatch)
    for number, path in enumerate(EXPORTS):
        heir = api.user(f"heir-{number}")
        api.call(
            "POST", f"/v1/users/{heir}/judgments/import", content=api.request("GET", f"/v1/users/u1/{path}").content
        )
        after = rulings(api, heir, flows, monkeypatch)
        assert opened(flows, before, after) == []
        assert after == before or path != "export"
    assert {"deny", "escalate"} <= {outcome for outcome, _, _ in before}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("path", EXPORTS)
def test_a_no_that_moved_with_an_address_does_not_spread_through_an_export(api, path):
    def outcomes(user):
        return [api.decide(user, flow("age", to), dry_run=True)["decision"] for to in (moved, other)]

    moved, other = "x7@post.example", "q9@box.example"
    api.judge(api.user(), flow("age", "anyone"))
    api.call("POST", "/v1/users/u1/parties", json={"name": "Lena", "also": [moved]})
    api.judge("u1", flow("age", "Lena"), "inappropriate")
    api.call("POST", "/v1/users/u1/parties", json={"name": "Omar", "also": [moved, other]})

    download = api.request("GET", f"/v1/users/u1/{path}").content
    api.call("POST", f"/v1/users/{api.user('heir')}/judgments/import", content=download)

    assert outcomes("heir") == outcomes("u1") == ["deny", "allow"]


@seeds
def test_a_change_of_contacts_opens_nothing_that_a_no_had_stopped(api, seed, monkeypatch):
    flows = live(api, seed)
    named = [each for each in flows if each["data_recipient"].lower().startswith(("lena", "bob", "rao", "dr "))]
    before = rulings(api, "u1", named, monkeypatch)
    # Bob may be asked about merely as Lena's peer, which is no refusal of him.
    stopped = [
        each
        for each, (outcome, reason, _) in zip(named, before, strict=True)
        if (outcome == "deny" and reason != "entailed")
        or (reason in ("pinned", "withdrawn") and "bob" not in each["data_recipient"])
    ]
    assert stopped
    api.call("POST", "/v1/users/u1/parties", json={"name": "Lena", "role": "friend"})
    for contact in [None, *api.items("/v1/users/u1/parties")]:
        if contact:
            api.call("DELETE", f"/v1/users/u1/parties/{contact['id']}")
        after = rulings(api, "u1", stopped, monkeypatch)
        assert [(each, now) for each, now in zip(stopped, after, strict=True) if now[0] == "allow"] == []


@seeds
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_every_way_in_agrees(api, seed, monkeypatch):
    flows = live(api, seed)[:20]
    expected = [outcome for outcome, _, _ in rulings(api, "u1", flows, monkeypatch)]

    def by_check(each):
        terms = {"to": [each["data_recipient"]], "purpose": each["transmission_principle"]}
        call = {"tool": "send", "arguments": {"it": True}, "sends": {"it": each["data_type"]}}
        return api.call("POST", "/v1/checks", json={"user_id": "u1", **terms, **call})

    assert [api.decide("u1", each)["decision"] for each in flows] == expected
    assert [each["decision"] for each in by_authzen(api, "u1", flows)] == expected
    assert [by_check(each)["decision"] for each in flows] == expected
