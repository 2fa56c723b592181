"""Rate limits and shedding. The server runs on a thread, so that a test can see its places and shorten its limits."""

import json
import socket
import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from ariel import limits, rate_limit
from ariel.api import connections
from ariel.api.app import state_for
from ariel.api.connections import BoundedConnection
from ariel.api.middleware import shedding
from tests.robustness.wire import JSON, Exchange
from tests.support.api import Api, eventually, flow
from tests.support.calls import asking
from tests.support.refusals import nothing_stored, problem

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ASK = asking("u1", flow())
BODY = json.dumps(ASK).encode()
PLACES = 3


@pytest.fixture
def server(application, replica):
    runtime = replica(concurrent_requests=PLACES).runtime
    state = state_for(runtime)

    async def app(scope, receive, send):
        await application(scope | {"state": state.copy()}, receive, send)

    options = {"lifespan": "off", "log_config": None, "timeout_graceful_shutdown": 1}
    running = uvicorn.Server(uvicorn.Config(app, http=BoundedConnection, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, running, "should_exit", True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        api = Api(stack.enter_context(httpx.Client(base_url=url, timeout=60)))
        api.runtime = runtime
        api.user("u1")
        yield SimpleNamespace(
            api=api,
            connect=lambda: stack.enter_context(socket.create_connection(listener.getsockname(), timeout=60)),
            begin=lambda route, headers: stack.enter_context(Exchange(url, route, JSON | headers)),
            until_taken=lambda count: eventually(lambda: state["places"].taken == count),
            until_waiting=lambda count: eventually(lambda: len(state["watcher"]._waiting) == count),
        )


@pytest.mark.parametrize("role", ["agent", "user"])
def test_a_key_bound_to_a_user_is_rate_limited_alone(replica, monkeypatch, role):
    api = replica(key_requests_per_minute=3)
    key, sibling = (api.key(role, user_id=api.user("u1")) for _ in range(2))
    route, body = ("POST /v1/decisions", ASK) if role == "agent" else ("GET /v1/users/u1", None)

    def call(key):
        return api.request(*route.split(), key=key, json=body)

    assert [call(key).status_code for _ in range(3)] == [200] * 3
    with nothing_stored(api):
        refused = call(key)
    assert problem(refused, 429)["code"] == "too_many_requests"
    seconds = int(refused.headers["retry-after"])
    assert 1 <= seconds <= 60
    assert call(sibling).status_code == 200
    unbound = api.key("agent" if role == "agent" else "admin")
    assert [call(unbound).status_code for _ in range(5)] == [200] * 5
    # The time of day steps back an hour, while the seconds that it was told to wait go by.
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() - 3600)
    assert int(call(key).headers["retry-after"]) <= seconds
    monkeypatch.setattr(rate_limit, "monotonic", lambda: time.monotonic() + seconds)
    assert call(key).status_code == 200


def test_overload_is_shed_while_health_and_metrics_are_served(server):
    api = server.api
    first, *others = [server.begin("POST /v1/decisions", {"Content-Length": len(BODY)}) for _ in range(PLACES)]
    server.until_taken(PLACES)
    with nothing_stored(api):
        refused = api.request("POST", "/v1/decisions", json=ASK)
    assert (problem(refused, 503)["code"], refused.headers["retry-after"]) == ("unavailable", "1")
    assert server.begin("POST /v1/decisions", {"Content-Length": 10}).answer().status_code == 503
    served = [api.request("GET", path).status_code for path in ("/healthz", "/metrics", "/readyz", "/sign-in")]
    assert served == [200, 200, 503, 503]

    first.socket.sendall(BODY)
    assert first.answer().json()["decision"] == "escalate"
    for leaving in others:
        leaving.socket.close()
    server.until_taken(0)
    assert api.decide("u1", flow())["decision"] == "escalate"


@pytest.mark.parametrize(
    ("headers", "places"), [({"Content-Length": 500_000}, 6), ({"Transfer-Encoding": "chunked"}, 11)]
)
def test_a_large_body_takes_several_places(server, headers, places):
    large = server.begin("POST /v1/decisions", headers)
    server.until_taken(places)
    problem(server.api.request("GET", "/v1/users/u1"), 503)
    large.socket.close()
    server.until_taken(0)


@pytest.mark.parametrize("headers", [{}, {"Content-Length": 500_000}])
def test_waiting_long_polls_take_no_place_and_have_their_own_limit(server, monkeypatch, headers):
    monkeypatch.setattr(limits, "LONG_POLLS", 2 * PLACES)
    asked = server.api.decide("u1", flow())
    route, polls = f"GET /v1/escalations/{asked['escalation']['id']}?wait=55", []
    while len(polls) < limits.LONG_POLLS:
        polls.append(server.begin(route, headers))
        server.until_waiting(len(polls))
    assert problem(server.api.request(*route.split()), 503)["detail"] == "Too many requests are waiting."
    server.api.answer(asked)
    assert {poll.answer().json()["status"] for poll in polls} == {"approved"}
    server.until_taken(0)


@pytest.mark.parametrize("route", ["POST /v1/decisions", "POST /v1/users/u1/judgments/import", "POST /sign-in"])
def test_a_body_that_trickles_or_stalls_loses_its_place(server, monkeypatch, route):
    monkeypatch.setattr(shedding, "_BODY_SECONDS", 0.1)
    headers = {"Content-Length": 2000, "Content-Type": "application/x-www-form-urlencoded"}
    stalled, trickling = server.begin(route, headers), server.begin(route, headers)
    while not trickling.answered(0.02):
        trickling.socket.sendall(b"a")
    assert [each.answer().status_code for each in (stalled, trickling)] == [408, 408]
    server.until_taken(0)


def test_a_body_earns_time_as_it_arrives(server, monkeypatch):
    monkeypatch.setattr(shedding, "_BODY_SECONDS", 0.5)
    steady = server.begin("POST /v1/decisions", {"Transfer-Encoding": "chunked"})
    steady.chunk(BODY.ljust(900_000))
    assert not steady.answered(0.7)
    steady.chunk(b"")
    assert steady.answer().status_code == 200


@pytest.mark.parametrize("headers", [{"Content-Length": 2000}, {"Transfer-Encoding": "chunked"}])
def test_a_visitor_without_a_key_takes_one_place(server, headers):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    server.begin("POST /sign-in", form | headers)
    server.until_taken(1)
    assert server.begin("POST /sign-in", form | {"Content-Length": 500_000}).answer().status_code == 413


@pytest.mark.parametrize(("size", "end"), [(64 * 1024 + 1, b""), (64 * 1024 + 31, b"\r\n\r\n")])
def test_long_headers_are_cut_off(server, size, end):
    assert server.api.request("GET", "/healthz", headers={"Cookie": "a" * 60_000}).status_code == 200
    long = server.connect()
    long.sendall(b"GET /healthz HTTP/1.1\r\nCookie: ".ljust(size, b"a") + end)
    assert long.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize("sent", [b"", b"GET /healthz HTTP/1.1\r\n"])
def test_a_head_that_never_ends_loses_its_connection(server, monkeypatch, sent):
    monkeypatch.setattr(connections, "_HEAD_SECONDS", 0.5)
    slow_body, stalled = server.begin("POST /v1/decisions", {"Content-Length": len(BODY)}), server.connect()
    stalled.sendall(sent)
    assert stalled.recv(1) == b""
    slow_body.socket.sendall(BODY)
    assert slow_body.answer().status_code == 200


def test_a_reply_comes_in_one_piece_and_a_client_may_wait_for_leave_to_send(server):
    body = json.dumps(asking("u1", flow())).encode()
    headers = {"Content-Length": len(body), "Expect": "100-continue"}
    with server.begin("POST /v1/decisions", headers) as exchange:
        assert exchange.socket.recv(10_000) == b"HTTP/1.1 100 Continue\r\n\r\n"
        exchange.socket.sendall(body)
        head, _, reply = exchange.socket.recv(10_000).partition(b"\r\n\r\n")
    assert (head.split()[1], json.loads(reply)["decision"]) == (b"200", "escalate")


def test_pipelined_requests_do_not_queue_without_bound(server):
    pipe = server.connect()
    pipe.sendall(b"GET /healthz HTTP/1.1\r\nHost: ariel\r\n\r\n" * 30)
    with pipe.makefile("rb") as answers:
        assert answers.read().count(b"HTTP/1.1 200") == 17


def test_a_user_has_only_so_many_pins(api, monkeypatch):
    monkeypatch.setattr(limits, "PINS", 2)
    pins = [{"parameter": "data_type", "term": term, "level": 5} for term in ("age", "name", "city", "age")]
    answers = [api.request("POST", f"/v1/users/{api.user()}/pins", json=pin) for pin in pins]
    assert [answer.status_code for answer in answers] == [201, 201, 422, 201]


def test_a_user_makes_only_so_many_keys(api, monkeypatch):
    monkeypatch.setattr(limits, "OWN_KEYS", 2)
    own = api.key("user", user_id=api.user())
    made = [api.request("POST", "/v1/keys", key=own, json={"name": "agent"}) for _ in range(3)]
    assert [answer.status_code for answer in made] == [201, 201, 422]
    api.call("DELETE", f"/v1/keys/{made[0].json()['id']}", key=own)
    assert api.request("POST", "/v1/keys", key=own, json={"name": "agent"}).status_code == 201
