"""Keys that expire, that have a fixed sender, and that show their last characters and last use."""

import json
import subprocess
from datetime import datetime, timedelta

import pytest

from ariel.records import now
from ariel.services.accounts import key_use
from ariel.services.accounts.sessions import find_session, sign_in_by_key
from tests.support.api import eventually, flow
from tests.support.clock import advance
from tests.support.process import ARIEL, environment
from tests.support.refusals import fields, nothing_stored, problem

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def in_an_hour():
    return (now() + timedelta(hours=1)).isoformat()


def listed(api):
    [key] = api.items("/v1/keys")
    return key


def test_a_key_ends_on_time_though_it_is_cached_and_so_do_its_sessions(api, monkeypatch):
    user = api.user()
    agent, own = api.key(expires_at=in_an_hour()), api.key("user", user_id=user, expires_at=in_an_hour())
    session = sign_in_by_key(api.runtime, own)
    advance(monkeypatch, minutes=59)
    for _ in range(2):
        api.decide(user, flow(), key=agent)
    assert find_session(api.runtime, session)

    advance(monkeypatch, minutes=1)

    with nothing_stored(api):
        for _ in range(2):
            answer = api.request("POST", "/v1/decisions", key=agent, json={"user_id": user, "flow": flow()})
            assert problem(answer, 401)["detail"] == "This key has expired."
        problem(api.request("GET", "/v1/users/u1", key=own), 401)
    assert find_session(api.runtime, session) is None
    assert len(api.items("/v1/keys")) == 2


def test_an_expiry_keeps_its_moment_in_any_zone(api):
    api.key(expires_at="2999-01-01T12:00:00+05:30")
    assert listed(api)["expires_at"] == "2999-01-01T06:30:00Z"


@one_database
@pytest.mark.parametrize(
    "wanted",
    [
        {"expires_at": "2020-01-01T00:00:00Z"},
        {"expires_at": "2999-01-01T00:00:00"},
        {"expires_at": "9999-12-31T23:59:59-12:00"},
        {"expires_at": 99_999_999_999},
        {"data_sender": " "},
        {"data_sender": "health agent", "role": "admin"},
    ],
)
def test_a_bad_limit_is_refused_by_name(api, wanted):
    assert fields(api.request("POST", "/v1/keys", json={"name": "a", **wanted})) == [next(iter(wanted))]


def test_a_key_shows_its_last_characters_and_its_last_use_without_a_write_for_each(replica, monkeypatch):
    api, other = replica(), replica()
    user, key = api.user(), api.key()
    assert (listed(api)["ends_with"], listed(api)["last_used_at"]) == (key[-4:], None)
    api.decide(user, flow(), key=key)
    between = now()
    api.decide(user, flow(), key=key)
    used = listed(api)["last_used_at"]
    assert between <= datetime.fromisoformat(used) <= now()
    assert listed(other)["last_used_at"] is None

    monkeypatch.setattr(key_use, "_SECONDS", 0.05)
    replica().decide(user, flow(), key=key)
    later = eventually(lambda: listed(other)["last_used_at"])
    api.runtime.key_use.close()
    assert listed(other)["last_used_at"] == later != used


def test_a_process_that_stops_stores_the_last_uses(replica):
    api = replica()
    api.call("GET", "/v1/keys", key=api.key("admin"))
    api.runtime.key_use.close()
    assert listed(replica())["last_used_at"]


def ask(api, route, key, **sender):
    terms = flow("diagnosis", "pharmacy", "filling a prescription", **sender)
    request = {"user_id": "u1", "flow": terms}
    evaluation = {
        "subject": {"type": "user", "id": "u1"},
        "action": {"name": "share"},
        "resource": {"type": "data_type", "id": "diagnosis"},
        "context": terms,
    }
    body = {
        "/v1/decisions": request,
        "/v1/decisions/batch": {"requests": [request]},
        "/v1/checks": {
            "user_id": "u1",
            "tool": "refill",
            "to": ["pharmacy"],
            "purpose": terms["transmission_principle"],
            "arguments": {"code": "J45"},
            "sends": {"code": "diagnosis"},
            **sender,
        },
        "/access/v1/evaluation": evaluation,
        "/access/v1/evaluations": evaluation,
    }[route]
    return api.request("POST", route, key=key, json=body)


@one_database
@pytest.mark.parametrize(
    "route", ["/v1/decisions", "/v1/decisions/batch", "/v1/checks", "/access/v1/evaluation", "/access/v1/evaluations"]
)
def test_a_key_with_a_fixed_sender_cannot_pass_for_another(api, route):
    api.judge(api.user(), flow("diagnosis", "pharmacy", "filling a prescription", data_sender="health agent"))
    health, shopping = api.key(data_sender="health agent"), api.key(data_sender="shopping agent")

    def decided(key, **sender):
        assert ask(api, route, key, **sender).is_success
        last = api.items("/v1/users/u1/decisions")[0]
        return last["flow"]["data_sender"], last["decision"]

    for claim in ({}, {"data_sender": "agent"}, {"data_sender": " Health  Agent"}):
        assert decided(health, **claim) == ("health agent", "allow")
    assert decided(shopping) == ("shopping agent", "escalate")
    with nothing_stored(api):
        refusal = problem(ask(api, route, shopping, data_sender="health agent"), 403)
    assert "data_sender" in refusal["detail"]
    assert "shopping agent" in refusal["detail"]


@one_database
def test_in_an_authzen_batch_only_the_item_that_claims_another_sender_fails(api):
    body = {
        "subject": {"type": "user", "id": api.user()},
        "action": {"name": "share"},
        "resource": {"type": "data_type", "id": "name"},
        "evaluations": [{"context": flow()}, {"context": flow(data_sender="health agent")}],
    }
    first, second = api.call("POST", "/access/v1/evaluations", key=api.key(data_sender="a"), json=body)["evaluations"]
    assert first["context"]["flow"]["data_sender"] == "a"
    assert (second["decision"], second["context"]["error"]["status"]) == (False, 403)


@one_database
def test_the_command_makes_a_key_with_both_limits_and_the_export_has_them(api, database_url):
    options = ["--role", "agent", "--user", api.user(), "--sender", "health agent", "--days", "30"]
    key = subprocess.check_output([*ARIEL, "keys", "create", *options], env=environment(database_url), text=True)
    made = listed(api)
    assert (made["data_sender"], made["ends_with"]) == ("health agent", key.strip()[-4:])
    assert timedelta(days=29) < datetime.fromisoformat(made["expires_at"]) - now() < timedelta(days=30)
    assert json.loads(api.request("GET", "/v1/users/u1/export").text)["keys"] == [made | {"revoked_at": None}]
