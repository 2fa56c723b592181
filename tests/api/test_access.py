"""Walks every route of the app. A new one fails here until it is listed as public or with the roles that it admits."""

from dataclasses import dataclass
from datetime import timedelta

import pytest
from fastapi.routing import iter_route_contexts

from ariel.api.app import create_app
from ariel.api.auth import keyed_router
from ariel.records import now
from ariel.services.accounts.sessions import sign_in_by_key
from ariel.services.ontologies import rebuild
from tests.support import checks
from tests.support.api import ADMIN_KEY, eventually, flow
from tests.support.clock import advance
from tests.support.refusals import nothing_stored, problem
from tests.support.rules import rule as add_rule

PUBLIC = {"GET /healthz", "GET /readyz", "GET /docs", "GET /openapi.json", "GET /.well-known/authzen-configuration"}

ASK = {"user_id": "u1", "flow": flow()}
EVALUATION = {
    "subject": {"type": "user", "id": "u1"},
    "action": {"name": "share"},
    "resource": {"type": "data_type", "id": "phone number"},
    "context": flow(),
}
PIN = {"parameter": "data_type", "term": "calendar", "level": 5}
CSV = "data_type,data_recipient,transmission_principle,judgment\nname,hotel,booking,appropriate\n"

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@dataclass
class Rule:
    """Who may call a route beside an admin, and a good request about u1."""

    roles: str
    json: dict | None = None
    content: str | None = None
    params: dict | None = None
    personal: bool = True


# In an order in which each can succeed.
RULES = {
    "POST /v1/decisions": Rule("agent", ASK),
    "POST /v1/decisions/batch": Rule("agent", {"requests": [ASK]}),
    "POST /v1/results": Rule(
        "agent", {"user_id": "u1", "tool": "read", "server": {"name": "mail"}, "arguments": {}, "result": "Hi"}
    ),
    "POST /v1/checks": Rule("agent", checks.body({"phone": "+44 20 7946 0958"})),
    "POST /access/v1/evaluation": Rule("agent", EVALUATION),
    "POST /access/v1/evaluations": Rule("agent", EVALUATION),
    "GET /v1/decisions/{id}": Rule("user"),
    "GET /v1/escalations/{id}": Rule("user agent"),
    "GET /v1/escalations/{id}/preview": Rule("user", params={"judgment": "appropriate"}),
    "GET /v1/escalations/{id}/recipients": Rule("user"),
    "GET /v1/users/{user}/parties": Rule("user"),
    "POST /v1/users/{user}/parties": Rule("user", {"name": "Jo"}),
    "DELETE /v1/users/{user}/parties/{id}": Rule("user"),
    "GET /v1/users/{user}/reviews": Rule("user"),
    "POST /v1/users/{user}/reviews/{id}/judgment": Rule("user", {"judgment": "appropriate"}),
    "GET /v1/users/{user}/reconfirmation": Rule("user"),
    "GET /v1/users/{user}/contradictions": Rule("user"),
    "POST /v1/users/{user}/contradictions/{id}/resolution": Rule("user", {"resolution": "keep"}),
    "POST /v1/decisions/{id}/correction": Rule("user"),
    "GET /v1/users/{user}/pins": Rule("user"),
    "POST /v1/users/{user}/pins": Rule("user", PIN | {"term": "name"}),
    "DELETE /v1/users/{user}/pins/{id}": Rule("user"),
    "POST /v1/users/{user}/links": Rule(""),
    "GET /v1/users/{user}/sessions": Rule("user"),
    "DELETE /v1/users/{user}/sessions/{id}": Rule("user"),
    "GET /v1/users/{user}/questions": Rule("user"),
    "GET /v1/users/{user}/export": Rule("user"),
    "GET /v1/users/{user}/judgments/export": Rule("user"),
    "POST /v1/users/{user}/judgments/preview": Rule("user", {"flow": flow(), "judgment": "appropriate"}),
    "POST /v1/users/{user}/judgments/search": Rule("user", {"text": "city"}),
    "POST /v1/escalations/{id}/judgment": Rule("user", {"judgment": "appropriate"}),
    "DELETE /v1/escalations/{id}": Rule("user agent"),
    "GET /v1/users/{user}/decisions": Rule("user"),
    "POST /v1/users/{user}/activity/search": Rule("user", {"text": "city"}),
    "POST /v1/users/{user}/activity/recipients": Rule("user", {}),
    "POST /v1/users/{user}/activity/stop": Rule("user", {"data_recipient": "data broker"}),
    "GET /v1/users/{user}/escalations": Rule("user"),
    "GET /v1/users/{user}/judgments": Rule("user"),
    "DELETE /v1/users/{user}/judgments/{id}": Rule("user"),
    "POST /v1/users/{user}/judgments": Rule("user", {"flow": flow(), "judgment": "appropriate"}),
    "POST /v1/users/{user}/judgments/import": Rule("user", content=CSV),
    "GET /v1/users/{user}/ontology": Rule("user"),
    "GET /v1/users/{user}/ontology/versions": Rule("user"),
    "GET /v1/users/{user}/ontology/versions/{version}": Rule("user"),
    "GET /v1/users/{user}/settings": Rule("user"),
    "PATCH /v1/users/{user}/settings": Rule("user", {"conflicts": "escalate"}),
    "GET /v1/keys": Rule("user", personal=False),
    "POST /v1/keys": Rule("user", {"role": "agent", "name": "another", "user_id": "u1"}),
    "DELETE /v1/keys/{id}": Rule("user"),
    "POST /v1/rules": Rule("", {"name": "no marketing", "effect": "deny", "data_recipient": "advertiser"}),
    "GET /v1/rules": Rule(""),
    "GET /v1/users/{user}/rules": Rule("user"),
    "DELETE /v1/rules/{id}": Rule(""),
    "GET /v1/shadow/report": Rule(""),
    "GET /metrics": Rule("metrics", personal=False),
    "GET /v1/users": Rule("", personal=False),
    "PUT /v1/users/{user}": Rule("", {}),
    "GET /v1/users/{user}": Rule("user"),
    "DELETE /v1/users/{user}": Rule("user"),
}


class World:
    """u1 with one object of each kind, u2 with none, and keys for both."""

    def __init__(self, api):
        self.api = api
        api.user("u1")
        api.user("u2")
        self.own = {role: api.key(role, user_id="u1") for role in ("user", "agent")}
        self.own |= {"metrics": api.key("metrics"), "admin": api.key("admin")}
        self.others = {role: api.key(role, user_id="u2") for role in ("user", "agent")}
        answered, cancelled = (api.decide("u1", flow(term), key=self.own["agent"]) for term in ("age", "height"))
        self.to_cancel = cancelled["escalation"]["id"]
        api.judge("u1", flow("home address", "courier"))
        api.judge("u1", flow("city", "courier"), "inappropriate")
        api.judge("u1", flow("city", "landlord"), "inappropriate")
        sign_in_by_key(api.runtime, self.own["user"])
        self.ids = {
            "decisions": api.decide("u1", flow("home address", "landlord"))["id"],
            "parties": api.call("POST", "/v1/users/u1/parties", json={"name": "Kim"})["id"],
            "pins": api.call("POST", "/v1/users/u1/pins", json=PIN)["id"],
            **{kind: api.items(f"/v1/users/u1/{kind}")[0]["id"] for kind in ("reviews", "contradictions", "sessions")},
            "escalations": answered["escalation"]["id"],
            "rules": add_rule(api, data_recipient="data broker")["id"],
            "judgments": api.judge("u1", flow())["id"],
            "keys": api.call("POST", "/v1/keys", json={"role": "agent", "name": "spare", "user_id": "u1"})["id"],
        }

    def send(self, route, key, user="u1", **options):
        method, path = route.split()
        own_id = self.ids[path.split("/{id}")[0].rpartition("/")[2]] if "{id}" in path else None
        if route == "DELETE /v1/escalations/{id}":
            own_id = self.to_cancel
        rule = RULES[route]
        options = {"json": rule.json, "content": rule.content, "params": rule.params} | options
        return self.api.request(method, path.format(user=user, id=own_id, version=1), key=key, **options)


@pytest.fixture
def world(api):
    return World(api)


def admitted(route):
    return {"admin", *RULES[route].roles.split()}


def test_every_route_is_listed():
    routes = iter_route_contexts(create_app().routes)
    found = {f"{method.replace('HEAD', 'GET')} {route.path}" for route in routes for method in route.methods or ["ANY"]}
    assert found == PUBLIC | set(RULES)


def test_a_route_that_names_no_caller_cannot_be_added():
    with pytest.raises(ValueError, match="unpack"):
        keyed_router("new").get("/v1/new")(lambda: None)


@one_database
def test_public_routes_need_no_key(api):
    for route in PUBLIC:
        assert api.request(*route.split(), key=None).status_code == 200, route


@one_database
def test_without_a_valid_key_every_route_is_401(world, monkeypatch):
    expired = world.api.key("admin", expires_at=(now() + timedelta(hours=1)).isoformat())
    world.api.decide("u1", flow(), key=expired)
    advance(monkeypatch, hours=1)
    revoked = world.api.call("POST", "/v1/keys", json={"role": "admin", "name": "old"})
    world.api.decide("u1", flow(), key=revoked["key"])
    world.api.call("DELETE", f"/v1/keys/{revoked['id']}")
    attempts = ["Bearer", "Bearer ariel_unknown", f"Basic {ADMIN_KEY}", f"Bearer {revoked['key']}", f"Bearer {expired}"]
    with nothing_stored(world.api):
        for route in RULES:
            for headers in [{}, *({"Authorization": attempt} for attempt in attempts)]:
                answer = world.send(route, None, headers=headers)
                problem(answer, 401)
                assert answer.headers["www-authenticate"] == "Bearer"
            problem(world.send(route, revoked["key"], json=None, content="{"), 401)


@one_database
def test_every_wrong_role_is_403(world):
    with nothing_stored(world.api):
        for route in RULES:
            for role in set(world.own) - admitted(route):
                problem(world.send(route, world.own[role]), 403)


@one_database
@pytest.mark.parametrize("role", ["admin", "user", "agent", "metrics"])
def test_every_right_role_succeeds(world, role):
    """Shows too that the other walks are refused for who sends them, not for what they send."""
    eventually(lambda: rebuild.rebuild_next(world.api.runtime))
    for route in RULES:
        if role in admitted(route):
            assert world.send(route, world.own[role]).is_success, route


def test_another_users_objects_are_404(world):
    eventually(lambda: rebuild.rebuild_next(world.api.runtime))
    with nothing_stored(world.api):
        for route in (route for route, rule in RULES.items() if rule.personal):
            for role in admitted(route) & set(world.others):
                refusal = problem(world.send(route, world.others[role]), 404)
                if "{user}" in route:
                    assert refusal == problem(world.send(route, world.others[role], user="nobody"), 404)
                if "{user}" in route and route.count("{") > 1:
                    problem(world.send(route, world.others[role], user="u2"), 404)
        mixed = {"requests": [ASK | {"user_id": "u2"}, ASK]}
        problem(world.send("POST /v1/decisions/batch", world.others["agent"], json=mixed), 404)
        for route in RULES:
            if "{user}" in route and not route.startswith("PUT"):
                problem(world.send(route, ADMIN_KEY, user="nobody"), 404)
    for listing in ("decisions", "escalations", "judgments", "ontology/versions"):
        assert world.api.items(f"/v1/users/u1/{listing}")
        assert world.api.items(f"/v1/users/u2/{listing}", key=world.others["user"]) == []


@one_database
def test_an_agent_reaches_only_the_escalations_that_it_raised(world):
    strangers = [world.api.key(user_id="u1"), world.api.key()]
    with nothing_stored(world.api):
        for key in strangers:
            for method in ("GET", "DELETE"):
                problem(world.send(f"{method} /v1/escalations/{{id}}", key), 404)


@one_database
def test_an_access_token_may_do_just_what_its_users_key_may(replica, provider):
    world = World(replica(**provider.settings))
    eventually(lambda: rebuild.rebuild_next(world.api.runtime))
    own, others = provider.token("u1"), provider.token("u2")
    for_another_api, without_scope = (
        provider.token("u1", audience="urn:calendar"),
        provider.token("u1", scope="calendar"),
    )
    with nothing_stored(world.api):
        for route, rule in RULES.items():
            problem(world.send(route, for_another_api), 401)
            problem(world.send(route, without_scope), 403)
            if "user" not in admitted(route):
                problem(world.send(route, own), 403)
            elif rule.personal:
                problem(world.send(route, others), 404)
    for route in RULES:
        if "user" in admitted(route):
            assert world.send(route, own).is_success, route
