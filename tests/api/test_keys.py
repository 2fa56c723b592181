import pytest

from ariel.services.accounts.keys import create_first_admin_key
from tests.support.api import flow
from tests.support.refusals import fields, nothing_stored, problem, stored

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def make(api, *, by=None, **wanted):
    return api.call(
        "POST", "/v1/keys", json={"role": "agent", "name": "a key", **wanted}, **({"key": by} if by else {})
    )


@one_database
def test_a_secret_is_shown_once_and_never_stored(api):
    made = make(api)
    secret = made.pop("key")
    assert secret.startswith("ariel_")
    assert api.items("/v1/keys") == [made]
    assert secret.removeprefix("ariel_") not in str(stored(api))


@one_database
def test_a_user_makes_only_agent_keys_bound_to_themselves(api):
    own = api.key("user", user_id=api.user("u1"))
    for wanted in ({}, {"user_id": None}, {"user_id": "u1"}):
        made = make(api, by=own, **wanted)
        assert (made["role"], made["user_id"], made["evidence"]) == ("agent", "u1", False)
    with nothing_stored(api):
        for role in ("admin", "user", "metrics"):
            problem(api.request("POST", "/v1/keys", key=own, json={"role": role, "name": "more"}), 403)


def test_a_user_lists_and_revokes_only_their_own_keys(api):
    own = make(api, role="user", user_id=api.user("u1"))
    agent = make(api, user_id="u1")
    rest = [own, make(api), make(api, role="admin"), make(api, user_id=api.user("u2"))]
    assert [key["id"] for key in api.items("/v1/keys", key=own["key"])] == [agent["id"]]
    for key in rest[1:]:
        problem(api.request("DELETE", f"/v1/keys/{key['id']}", key=own["key"]), 404)
    api.call("DELETE", f"/v1/keys/{agent['id']}", key=own["key"])
    first = api.call("GET", "/v1/keys?limit=3")
    second = api.call("GET", f"/v1/keys?limit=3&cursor={first['next']}")
    assert [key["id"] for key in first["items"] + second["items"]] == [key["id"] for key in reversed(rest)]
    assert second["next"] is None


@one_database
def test_fields_must_fit_the_role(api):
    api.user("u1")
    with nothing_stored(api):
        for wanted, field in [
            ({"role": "user"}, "user_id"),
            ({"role": "admin", "user_id": "u1"}, "user_id"),
            ({"role": "metrics", "user_id": "u1"}, "user_id"),
            ({"role": "user", "user_id": "u1", "evidence": False}, "evidence"),
        ]:
            assert fields(api.request("POST", "/v1/keys", json={"name": "a key", **wanted})) == [field]
        problem(api.request("POST", "/v1/keys", json={"name": "a key", "user_id": "nobody"}), 404)


@one_database
def test_a_key_without_evidence_reads_nothing_of_the_history(api):
    blind, sighted = api.key(user_id=api.user("u1"), evidence=False), api.key()
    question = api.decide("u1", flow("age"), key=blind)["escalation"]["id"]
    assert api.call("GET", f"/v1/escalations/{question}", key=blind)["explanation"] is None
    assert api.call("DELETE", f"/v1/escalations/{question}", key=blind)["explanation"] is None
    judged = api.judge("u1", flow())
    assert api.decide("u1", flow(), key=sighted)["precedents"][0]["judgment_id"] == judged["id"]
    for headers in ({}, {"Idempotency-Key": "k"}, {"Idempotency-Key": "k"}):
        made = api.decide("u1", flow(), key=blind, headers=headers)
        assert (made["decision"], made["explanation"], made["precedents"], made["votes"]) == ("allow", None, [], None)
    assert api.call("GET", f"/v1/decisions/{made['id']}")["precedents"]


def test_revoking_binds_the_next_call_on_another_replica(api, replica):
    other, agent = replica(), make(api)
    question = other.decide(api.user("u1"), flow("age"), key=agent["key"])["escalation"]["id"]
    api.judge("u1", flow())
    retry = {"Idempotency-Key": "k"}
    for headers in ({}, retry):
        assert other.decide("u1", flow(), key=agent["key"], headers=headers)["decision"] == "allow"
    for _ in range(2):
        api.call("DELETE", f"/v1/keys/{agent['id']}")
    assert api.call("GET", f"/v1/escalations/{question}")["status"] == "cancelled"
    with nothing_stored(api):
        for user, headers in (("u1", {}), ("u1", {}), ("u1", retry), ("nobody", {})):
            body = {"user_id": user, "flow": flow()}
            problem(other.request("POST", "/v1/decisions", key=agent["key"], headers=headers, json=body), 401)


def test_an_erased_users_keys_do_not_reach_a_new_user_of_that_id(api):
    own, agent = (api.key(role, user_id=api.user("u1")) for role in ("user", "agent"))
    api.decide("u1", flow(), key=agent)
    api.call("DELETE", "/v1/users/u1")
    api.judge(api.user("u1"), flow())
    problem(api.request("GET", "/v1/users/u1", key=own), 401)
    problem(api.request("POST", "/v1/decisions", key=agent, json={"user_id": "u1", "flow": flow()}), 401)


def test_the_first_admin_key_is_made_once_and_only_without_a_configured_one(api, replica):
    assert create_first_admin_key(api.runtime) is None
    bare = replica(admin_key=None)
    first = create_first_admin_key(bare.runtime)
    problem(bare.request("GET", "/v1/keys"), 401)
    bare.call("DELETE", f"/v1/keys/{first.id}", key=first.key)
    assert create_first_admin_key(bare.runtime) is None
