import pytest
import sqlalchemy as sa

from ariel.services.ontologies.llm_drafts import write_next_draft
from ariel.store.tables import metadata
from tests.support.api import flow
from tests.support.calls import add_party_and_receipt, answer_once, asking, batch, outcome, pages, rebuild
from tests.support.llm import FakeLlm

PHONE = flow()
USER = "/v1/users/u1"


def rows(api):
    with api.runtime.database.read() as connection:
        return {table.name: sorted(map(repr, connection.execute(sa.select(table)))) for table in metadata.sorted_tables}


def test_put_and_patch_change_only_what_they_name(api):
    created = api.request("PUT", USER, json={"domain": "travel"})
    assert (created.status_code, created.json()["domain"]) == (201, "travel")
    defaults = created.json()["settings"]
    assert api.call("PATCH", f"{USER}/settings", json={}) == defaults
    assert api.call("PATCH", f"{USER}/settings", json={"conflicts": "escalate"}) == defaults | {"conflicts": "escalate"}
    chosen = api.call("PATCH", f"{USER}/settings", json={"mode": "paper"})
    assert chosen == defaults | {"mode": "paper", "conflicts": "escalate"}

    for field, value in [("mode", "reckless"), ("conflicts", True), ("conflict", "vote")]:
        refused = api.request("PATCH", f"{USER}/settings", json={"conflicts": "vote", field: value})
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, field)
    assert api.call("GET", f"{USER}/settings") == chosen

    for body, domain in [(None, "travel"), ({}, "travel"), ({"domain": "health"}, "health"), ({"domain": None}, None)]:
        updated = api.request("PUT", USER, json=body)
        assert updated.status_code == 200
        assert updated.json() == api.call("GET", USER) == created.json() | {"domain": domain, "settings": chosen}
    assert api.call("PUT", "/v1/users/U1")["settings"] == defaults
    assert api.request("PATCH", "/v1/users/unknown/settings", json={"mode": "paper"}).status_code == 404


def test_a_setting_binds_the_next_decision_on_a_warm_replica(replica):
    api, other = replica(), replica()
    user = api.user(mode="paper", conflicts="vote")
    # Until a build, terms stand at their norms' levels: two riskier flows are approved, and a safer one is refused.
    request = flow("phone number", "shop", "delivery")
    api.judge(user, request | {"data_type": "home address"})
    api.judge(user, request | {"data_recipient": "advertiser"})
    api.judge(user, request | {"transmission_principle": "emergency"}, "inappropriate")

    for conflicts, expected in [("vote", ("allow", "entailed")), ("escalate", ("escalate", "conflict"))] * 2:
        api.user(user, conflicts=conflicts)
        for _ in range(2):
            made = other.decide(user, request)
            assert (outcome(made), made["votes"]) == (expected, {"appropriate": 2, "inappropriate": 1})


def test_ontology_versions_follow_the_history_and_never_change(api, monkeypatch):
    def state():
        ontology = api.call("GET", f"{USER}/ontology")
        return ontology["version"], ontology["up_to_date"]

    user = api.user()
    assert state() == (None, True)
    judged = [api.judge(user, flow("Kind 1")), api.judge(user, flow("Kind 2"), "inappropriate")]
    assert state() == (None, False)
    assert api.decide(user, flow("Kind 1"))["ontology_version"] is None
    rebuild(api, monkeypatch)
    first = api.call("GET", f"{USER}/ontology")
    assert (first["version"], first["up_to_date"], first["generator"]) == (1, True, "fit")
    assert set(first["ladders"]) == {"data_type", "data_sender", "data_recipient", "transmission_principle"}
    assert [level["terms"] for level in first["ladders"]["data_type"] if level["terms"]] == [["Kind 1"], ["Kind 2"]]
    assert api.decide(user, flow("Kind 1"))["ontology_version"] == 1

    api.call("DELETE", f"{USER}/judgments/{judged[0]['id']}")
    assert state() == (1, False)
    rebuild(api, monkeypatch)
    assert state() == (2, True)
    assert [[each["version"] for each in page] for page in pages(api, f"{USER}/ontology/versions", limit=1)] == [
        [2],
        [1],
    ]
    assert api.call("GET", f"{USER}/ontology/versions/1") == first | {"up_to_date": False}
    api.call("DELETE", f"{USER}/judgments/{judged[1]['id']}")
    assert state() == (2, True)
    for path in f"{USER}/ontology/versions/3", "/v1/users/unknown/ontology", "/v1/users/unknown/ontology/versions":
        assert api.request("GET", path).status_code == 404


@pytest.fixture
def llm():
    with FakeLlm() as fake:
        yield fake


def test_erasure_leaves_no_row_of_the_user_and_every_row_of_others(replica, monkeypatch, llm):
    # No worker runs, so the webhook's events stay queued.
    api = replica(**llm.settings, webhook_url="https://example.org/hook", webhook_secret="c2VjcmV0" * 4)
    other = replica()

    def fill(user):
        api.user(user)
        owner, agent = api.key("user", user_id=user), api.key(user_id=user)
        result = {"user_id": user, "tool": "get", "server": {"name": "mail"}, "arguments": {}, "result": "Hi"}
        api.request("POST", "/v1/results", key=agent, json=result)
        answer_once(api, user, flow("name"), key=agent)
        api.decide(user, flow("age"), key=agent, context={"task": "dinner"})
        api.judge(user, PHONE, "inappropriate")
        api.judge(user, PHONE)
        api.judge(user, flow("home address", "courier"))
        api.judge(user, flow("city", "courier"), "inappropriate")
        for _ in range(2):
            rebuild(api, monkeypatch)
            write_next_draft(api.runtime)
        api.judge(user, flow("city", "landlord"), "inappropriate")
        for data_type in "glim", "home address":
            api.decide(user, flow(data_type, "landlord"))
        own = f"/v1/users/{user}"
        [contradiction], _ = api.items(f"{own}/contradictions"), api.items(f"{own}/reviews")
        api.call("POST", f"{own}/contradictions/{contradiction['id']}/resolution", json={"resolution": "keep"})
        api.call("POST", f"{own}/links")
        add_party_and_receipt(api, user)
        rebuild(api, monkeypatch)
        batch(api, [asking(user, PHONE), asking(user, flow("name"))], key=agent, headers={"Idempotency-Key": "k"})
        assert outcome(other.decide(user, PHONE, key=agent)) == ("allow", "exact")
        return owner, agent

    fill("u2")
    without = rows(api)
    owner, agent = fill("u1")
    filled = rows(api)
    personal = [table.name for table in metadata.sorted_tables if table.name == "users" or "user_id" in table.c]
    assert [name for name in personal if filled[name] == without[name]] == [], "fill() must reach every such table"

    assert api.request("DELETE", USER, key=owner).status_code == 204
    assert rows(api) == without
    assert api.runtime.profiles.cached("u1") is None
    assert [api.request(method, USER).status_code for method in ("GET", "DELETE")] == [404, 404]

    api.judge(api.user(), PHONE)
    assert other.request("POST", "/v1/decisions", key=agent, json=asking("u1", PHONE)).status_code == 401
    assert other.request("GET", USER, key=owner).status_code == 401
