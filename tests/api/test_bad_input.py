"""Bad input gets a problem document that names the field, and stores nothing."""

import json

import pytest

from tests.support.api import flow
from tests.support.refusals import fields, nothing_stored, problem

JSON = {"Content-Type": "application/json"}
MB = 2**20
ASK = {"user_id": "u1", "flow": flow(data_subject="user", data_sender="agent")}
BAD_TEXT = [7, True, ["x"], {"x": 1}, "", " \t", "\u200b\u2060", "a\0b", "a\ud800", "x" * 501]
BAD_FLAGS = ["false", 0, None]

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def bodies(api):
    """A good body for each route that takes JSON."""
    question = api.decide(api.user("u1"), flow("age"))["escalation"]["id"]
    return {
        "POST /v1/decisions": ASK | {"ask": False},
        "POST /v1/decisions/batch": {"requests": [ASK], "together": False},
        f"POST /v1/escalations/{question}/judgment": {"judgment": "appropriate", "remember": True},
        "POST /v1/users/u1/judgments": {"flow": ASK["flow"], "judgment": "appropriate"},
        "PUT /v1/users/u2": {"domain": "travel"},
        "PATCH /v1/users/u1/settings": {"mode": "paper", "conflicts": "escalate"},
        "POST /v1/keys": {"role": "agent", "name": "a key", "user_id": "u1"},
    }


def send(api, route, body, headers=None):
    content = json.dumps(body) if isinstance(body, dict) else body
    return api.request(*route.split(), content=content, headers=JSON | (headers or {}))


def spoilt(value, path=()):
    """Yields copies of a body that are each wrong in one field, with that field's name."""
    if isinstance(value, dict):
        yield (*path, "misspelt"), value | {"misspelt": 1}
        for name, inner in value.items():
            yield from ((where, value | {name: bad}) for where, bad in spoilt(inner, (*path, name)))
        if path:
            yield from ((path, bad) for bad in ("x", [], None))
    elif isinstance(value, list):
        yield from ((where, [*value, bad]) for where, bad in spoilt(value[0], (*path, "1")))
        yield from ((path, bad) for bad in ("x", [], {}))
    else:
        yield from ((path, bad) for bad in (BAD_FLAGS if isinstance(value, bool) else BAD_TEXT))


@one_database
def test_each_field_of_each_body(api, bodies):
    with nothing_stored(api):
        for route, good in bodies.items():
            for path, body in spoilt(good):
                assert fields(send(api, route, body)) == [".".join(path)], body
    for route, good in bodies.items():
        assert send(api, route, good).is_success


@one_database
def test_bodies_that_are_no_json_object(api, bodies):
    broken = [b"{", b"[]", b'"x"', b"\xff", b'{"a": 1, "a": 2}', b"[" * 200_000, b"9" * 5000]
    with nothing_stored(api):
        for route, good in bodies.items():
            for body in broken:
                assert fields(send(api, route, body)) == ["body"], body[:20]
            for name in ("\ud800", "\0", "x" * 100_000):
                answer = send(api, route, good | {name: 1})
                assert fields(answer)
                assert len(answer.content) < 1000
            problem(send(api, route, good, {"Content-Type": "text/plain"}), 415)
        assert fields(send(api, "POST /v1/decisions", b"")) == ["body"]
        assert fields(send(api, "POST /v1/decisions", {})) == ["user_id", "flow"]


def test_context(api):
    api.user("u1")
    deep = json.loads('{"a":' * 300 + "1" + "}" * 300)
    bad = ["x", [], deep, {"a": [["\0"]]}, {"\0": 1}, {"a": "\udfff"}, {"a": float("nan")}, {"a": "x" * 10_000}]
    with nothing_stored(api):
        for context in [*bad, {"\ud800": 1}]:
            [field] = fields(send(api, "POST /v1/decisions", ASK | {"context": context}))
            assert field.startswith("context")
    odd = {"big": 10**400, "small": 1e-300, "": [None, {"'; --": "\\u0000 %s 😀\x01"}]}
    made = api.decide("u1", flow(), context=odd)
    assert api.call("GET", f"/v1/decisions/{made['id']}")["context"] == odd
    assert api.call("GET", f"/v1/escalations/{made['escalation']['id']}")["context"] == odd


def test_paths_and_queries(api):
    api.user("u1")
    users = ["%00", "a%0A", "%20", "%E2%80%8B", "%E9", "%ED%A0%80", "x" * 201]
    cases = [(f"{method} /v1/users/{user}", "user") for method in ("PUT", "GET", "DELETE") for user in users]
    for route in ("GET decisions", "GET escalations", "DELETE escalations", "DELETE keys", "DELETE users/u1/judgments"):
        route = route.replace(" ", " /v1/")
        cases += [(f"{route}/{bad}", "id") for bad in ("%00", "x" * 501)]
        problem(api.request(*f"{route}/%ED%A0%80'".split()), 404)
    cases += [(f"GET /v1/users/u1/ontology/versions/{bad}", "version") for bad in ("x", 0, 2**31, "9" * 5000)]
    cases += [(f"GET /v1/escalations/e?wait={bad}", "wait") for bad in ("x", -1, 55.1, "nan", "inf", "%00")]
    lists = ["keys", *(f"users/u1/{kind}" for kind in ("decisions", "escalations", "judgments", "ontology/versions"))]
    queries = ["limit=0", "limit=501", "limit=x", "cursor=%00", "cursor=%FF", "cursor=-1", f"cursor={'9' * 40}"]
    cases += [(f"GET /v1/{path}?{query}", query.split("=")[0]) for path in lists for query in queries]
    filters = {"decision": "decisions", "reason": "decisions", "status": "judgments"}
    cases += [(f"GET /v1/users/u1/{path}?{name}=%00", name) for name, path in filters.items()]
    with nothing_stored(api):
        for route, field in cases:
            assert fields(api.request(*route.split())) == [field], route
        problem(api.request("GET", "/v1/nothing"), 404)
        problem(api.request("PUT", "/v1/decisions"), 405)


def test_headers(api):
    api.user("u1")
    with nothing_stored(api):
        for bad in ("", "x" * 256):
            assert fields(send(api, "POST /v1/decisions", ASK, {"Idempotency-Key": bad})) == ["idempotency-key"]
        for bad in (b"Bearer \xff\xfe", b"Bearer a\0b", b"Bearer " + b"x" * 10_000):
            problem(send(api, "POST /v1/decisions", ASK, {"Authorization": bad}), 401)
    for odd in (b"\xff", b"a\0b"):
        first, again = (send(api, "POST /v1/decisions", ASK, {"Idempotency-Key": odd}).json() for _ in range(2))
        assert first["id"] == again["id"]
    for given in ("trace-1", "x" * 201, '"a b" %s'):
        assert api.request("GET", "/healthz", headers={"X-Request-Id": given}).headers["x-request-id"] == given


def test_a_term_has_at_most_500_characters(api):
    longest = dict.fromkeys(ASK["flow"], "".join(chr(0x20000 + 83 * n) for n in range(500)))
    api.judge(api.user("u1"), longest)
    assert api.decide("u1", longest)["reason"] == "exact"
    too_long = ASK | {"flow": longest | {"data_type": "x" * 501}}
    assert fields(send(api, "POST /v1/decisions", too_long)) == ["flow.data_type"]


@one_database
def test_a_json_body_has_at_most_1_mb(api, bodies):
    for route, good in bodies.items():
        padded = json.dumps(good).encode().ljust(MB)
        with nothing_stored(api):
            problem(send(api, route, padded + b" "), 413)
            problem(send(api, route, iter([padded, b" "])), 413)
            # Refused on its declared length alone, so before it is read.
            problem(send(api, route, good, {"Content-Length": str(MB + 1)}), 413)
        assert send(api, route, padded).is_success


def test_a_batch_has_at_most_100_requests_and_an_agent_100_open_questions(api):
    requests = [{"user_id": "u1", "flow": flow(f"fact {n}")} for n in range(101)]
    api.user("u1")
    with nothing_stored(api):
        assert fields(send(api, "POST /v1/decisions/batch", {"requests": requests})) == ["requests"]
    made = api.call("POST", "/v1/decisions/batch", json={"requests": requests[:100]})["decisions"]
    assert [each["decision"] for each in made] == ["escalate"] * 100
    refused = api.decide("u1", flow())
    assert (refused["decision"], refused["reason"]) == ("deny", "too_many_escalations")
    assert api.items("/v1/users/u1/judgments") == []
    assert api.decide("u1", flow(), key=api.key())["decision"] == "escalate"
    api.call("DELETE", f"/v1/escalations/{made[0]['escalation']['id']}")
    assert api.call("GET", f"/v1/escalations/{made[0]['escalation']['id']}?wait=55")["status"] == "cancelled"
    assert api.decide("u1", flow())["decision"] == "escalate"
