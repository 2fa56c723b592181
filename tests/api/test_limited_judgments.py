"""Judgments that hold for a time, or for one agent."""

import pytest

from tests.support.api import flow
from tests.support.calls import outcome, rebuild
from tests.support.clock import advance
from tests.support.refusals import fields, nothing_stored, problem
from tests.support.rules import agent, grant, later, status

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ALLOWED, REFUSED, UNKNOWN = ("allow", "exact"), ("deny", "exact"), ("escalate", "no_precedent")
SSN, PART = flow("full SSN", "bank", "open account"), flow("partial SSN", "bank", "open account")


def statuses(api, wanted="all"):
    return [each["status"] for each in api.items(f"/v1/users/u1/judgments?status={wanted}")]


def test_a_yes_lapses_on_time_in_a_cached_profile_and_the_earlier_refusal_holds_again(api, monkeypatch):
    api.judge(api.user(), flow(), "inappropriate")
    grant(api, flow(), expires_at=later(minutes=5))
    retry = {"Idempotency-Key": "k"}
    first = api.decide("u1", flow(), headers=retry)
    assert outcome(first) == ALLOWED
    assert api.decide("u1", flow(), headers=retry) == first
    assert statuses(api, "standing") == ["standing"] * 2

    advance(monkeypatch, minutes=6)
    assert [outcome(api.decide("u1", flow(), headers=each)) for each in (None, retry)] == [REFUSED] * 2
    assert (statuses(api), statuses(api, "standing"), statuses(api, "expired")) == (
        ["expired", "standing"],
        ["standing"],
        ["expired"],
    )


def test_a_yes_for_one_key_covers_and_settles_for_that_key_alone(api):
    own, other = agent(api), agent(api)
    waiting = [api.decide(api.user(), terms, key=key["key"]) for key in (own, other) for terms in (SSN, PART)]
    path = f"/v1/escalations/{waiting[0]['escalation']['id']}"
    preview = api.call("GET", f"{path}/preview", params={"judgment": "appropriate", "key_id": own["id"]})
    assert [each["id"] for each in preview["closes"]] == [waiting[1]["escalation"]["id"]]

    assert api.answer(waiting[0], key_id=own["id"]) == api.answer(waiting[0], key_id=own["id"])
    problem(api.request("POST", f"{path}/judgment", json={"judgment": "appropriate"}), 409)
    assert [status(api, each) for each in waiting] == ["approved", "approved", "pending", "pending"]
    assert outcome(api.decide("u1", PART, key=own["key"])) == ("allow", "implied")
    assert outcome(api.decide("u1", SSN, key=other["key"])) == UNKNOWN


@one_database
def test_a_limited_yes_is_no_evidence_and_moves_no_ladder(api, monkeypatch):
    api.user(mode="paper")
    safer = flow("name", "bank", "open account")
    api.judge(api.user("u2", mode="paper"), SSN)
    grant(api, SSN, expires_at=later(days=1))
    rebuild(api, monkeypatch)
    assert [outcome(api.decide(user, safer)) for user in ("u1", "u2")] == [UNKNOWN, ("allow", "entailed")]
    with api.runtime.database.read() as connection:
        assert api.runtime.profiles.timeline(connection, "u1") == []


def test_how_limited_and_lasting_judgments_follow_each_other(api, monkeypatch):
    api.judge(api.user(), flow())
    grant(api, flow("everything", "restaurant", "any purpose"), "inappropriate", expires_at=later(hours=1))
    assert api.decide("u1", flow())["decision"] == "deny"
    advance(monkeypatch, hours=2)
    assert outcome(api.decide("u1", flow())) == ALLOWED

    limit = {"expires_at": later(days=1)}
    grant(api, SSN, "inappropriate", **limit)
    grant(api, SSN, **limit)
    assert statuses(api)[:2] == ["standing", "superseded"]
    api.judge("u1", SSN, "inappropriate")
    assert statuses(api)[:2] == ["standing", "superseded"]
    assert outcome(api.decide("u1", SSN)) == REFUSED

    api.call("DELETE", f"/v1/users/u1/judgments/{grant(api, SSN, **limit)['id']}")
    assert statuses(api)[:2] == ["revoked", "standing"]
    assert outcome(api.decide("u1", SSN)) == REFUSED
    api.call("DELETE", f"/v1/users/u1/judgments/{grant(api, flow('age'), **limit)['id']}")
    assert outcome(api.decide("u1", flow("age"))) == ("escalate", "withdrawn")


@one_database
def test_new_words_do_not_get_a_flow_past_a_limited_refusal(api, monkeypatch):
    api.judge(api.user(), flow(purpose="any purpose"))
    grant(api, flow(purpose="marketing"), "inappropriate", expires_at=later(days=1))
    assert outcome(api.decide("u1", flow())) == ("allow", "implied")
    grant(api, flow(purpose="a table for Friday"), "inappropriate", expires_at=later(hours=1))
    assert outcome(api.decide("u1", flow())) == ("escalate", "refused_before")
    advance(monkeypatch, hours=2)
    assert outcome(api.decide("u1", flow())) == ("allow", "implied")


@one_database
def test_a_limited_yes_that_is_kept_through_a_refusal_keeps_its_limit(api):
    own = agent(api)
    given = grant(api, flow(), user=api.user(), key_id=own["id"])
    assert api.call("POST", "/v1/users/u1/judgments/search", json={"text": "phone"})["items"] == [given]
    refusal = {"flow": flow("everything", "restaurant", "any purpose"), "judgment": "inappropriate"}
    assert api.call("POST", "/v1/users/u1/judgments/preview", json=refusal)["ends"] == [given]
    api.call("POST", "/v1/users/u1/judgments", json=refusal | {"keep": [given["id"]]})
    assert outcome(api.decide("u1", flow(), key=own["key"])) == ALLOWED
    assert api.decide("u1", flow())["decision"] == "deny"


@one_database
def test_both_limits_survive_every_export(api, monkeypatch):
    own = agent(api)
    api.judge(api.user(), flow(), "inappropriate")
    grant(api, flow(), expires_at=later(hours=1))
    grant(api, SSN, key_id=own["id"])
    paths = {"csv": "judgments/export?format=csv", "json": "judgments/export?format=json", "all": "export"}
    files = {user: api.request("GET", f"/v1/users/u1/{path}").content for user, path in paths.items()}

    def imported(user, data):
        api.call("POST", f"/v1/users/{api.user(user)}/judgments/import", content=data)
        asked = [(flow(), own["key"]), (SSN, own["key"]), (SSN, api.key())]
        return [outcome(api.decide(user, terms, key=key))[0] for terms, key in asked]

    for user, data in files.items():
        assert imported(user, data) == ["allow", "allow", "escalate"]
    advance(monkeypatch, hours=2)
    for user, data in files.items():
        assert imported(f"late-{user}", data) == ["deny", "allow", "escalate"]


@one_database
def test_an_answer_may_repeat_the_judgment_that_closed_its_question(api):
    asked = api.decide(api.user(), flow())
    api.judge("u1", flow())
    with nothing_stored(api):
        assert api.answer(asked)["status"] == "approved"


@one_database
def test_a_limit_that_cannot_be_meant_is_refused(api):
    asked, stranger = api.decide(api.user(), flow()), agent(api, user_id=api.user("u2"))
    answer = f"/v1/escalations/{asked['escalation']['id']}/judgment"
    with nothing_stored(api):
        for field, value in [
            *(
                ("expires_at", each)
                for each in (later(days=-1), "2999-01-01T00:00:00", 32e9, "9999-12-31T23:00:00-05:00")
            ),
            *(("key_id", each) for each in ("nobody", stranger["id"])),
        ]:
            body = {"judgment": "appropriate", field: value}
            assert fields(api.request("POST", "/v1/users/u1/judgments", json=body | {"flow": flow()})) == [field]
            assert fields(api.request("POST", answer, json=body)) == [field]
        once = {"judgment": "appropriate", "remember": False, "expires_at": later(days=1)}
        assert fields(api.request("POST", answer, json=once)) == ["remember"]
        for cell in ("tomorrow", "46000"):
            data = f"data_type,recipient,purpose,judgment,Expires at\nname,hotel,booking,yes,{cell}\n"
            assert fields(api.request("POST", "/v1/users/u1/judgments/import", content=data)) == ["row 2, expires_at"]
