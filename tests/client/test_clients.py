"""The clients, against Ariel and against a gateway that fails."""

import asyncio
import json
import logging
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ariel_client import Ariel, AsyncAriel, Flow, Guard, Misconfigured, Refused, StillWaiting, Unavailable
from tests.support.api import flow

PHONE = Flow("phone number", "restaurant", "table reservation")


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("ariel_client.exchange.FIRST_PAUSE", 0.001)


@pytest.fixture(params=[Ariel, AsyncAriel])
def call(request):
    def call(method, *settings, timeout=10, **options):
        async def awaited():
            async with AsyncAriel(*settings, timeout=timeout) as ariel:
                return await getattr(ariel, method)(PHONE, **options)

        if request.param is AsyncAriel:
            return asyncio.run(awaited())
        with Ariel(*settings, timeout=timeout) as ariel:
            return getattr(ariel, method)(PHONE, **options)

    return call


@pytest.fixture
def gateway(person):
    """Passes decisions on to Ariel. `alter` turns its answer into a status and a body, or into None to drop it."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.seen.append((dict(self.headers), body.decode()))
            answer = person.api.http.post(self.path, content=body, headers=dict(self.headers))
            if altered := server.alter(answer):
                self.send_response(altered[0])
                self.end_headers()
                self.wfile.write(altered[1].encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.alter = [], lambda answer: (answer.status_code, answer.text)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_decide_returns_each_outcome_and_none_is_true_or_false(person, call):
    settings = person.url, person.key, person.id
    asked = call("decide", *settings, context={"task": "dinner"})
    [question] = person.answer("inappropriate")
    assert (asked.escalation.url, question["context"]) == (question["url"], {"task": "dinner"})
    denied = call("decide", *settings)
    person.judge(flow())
    made = [asked, denied, call("decide", *settings)]
    assert [(each.decision, each.allowed) for each in made] == [("escalate", False), ("deny", False), ("allow", True)]
    for each in made:
        with pytest.raises(TypeError, match="allowed"):
            bool(each)


def test_authorize_waits_and_then_asks_again(person, call):
    settings = person.url, person.key, person.id
    person.answer_soon(remember=False)
    assert call("authorize", *settings).reason == "answered_once"
    with pytest.raises(StillWaiting):
        call("authorize", *settings, wait=0.05)
    person.answer_soon("inappropriate")
    with pytest.raises(Refused):
        call("authorize", *settings)


def test_settings_come_from_the_environment_and_a_call_may_name_its_user(person, monkeypatch):
    for name, value in (person.environment | {"ARIEL_KEY": person.api.key()}).items():
        monkeypatch.setenv(name, value)
    person.judge(flow())
    assert Ariel().decide(PHONE).allowed
    assert not Ariel().decide(PHONE, user_id=person.api.user(f"{person.id}-other")).allowed
    with pytest.raises(Misconfigured, match="user_id"):
        Ariel().decide(PHONE, user_id="")


def test_a_wrong_set_up_names_its_cause(person, call):
    for settings, cause in [
        ((None, person.key, person.id), "ARIEL_URL"),
        (("127.0.0.1", person.key, person.id), "http://"),
        ((person.url, None, person.id), "ARIEL_KEY"),
        ((person.url, "a\nb", person.id), "printable"),
        ((person.url, person.key), "ARIEL_USER_ID"),
        ((person.url, "unknown", person.id), "401"),
        ((person.url, person.key, "nobody"), "404"),
        ((person.url, person.key, "a/b"), "422.*user_id"),
    ]:
        with pytest.raises(Misconfigured, match=cause):
            call("authorize", *settings)


def test_an_outage_and_a_time_out_are_unavailable(person, call, down_url):
    with pytest.raises(Unavailable, match="ConnectError"):
        call("authorize", down_url, person.key, person.id)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Unavailable, match="ReadTimeout"):
        call("authorize", f"http://127.0.0.1:{silent.getsockname()[1]}", person.key, person.id, timeout=0.05)


def test_a_lost_answer_is_retried_without_losing_a_one_time_yes(person, call, gateway):
    call("decide", person.url, person.key, person.id)
    person.answer(remember=False)
    gateway.alter = lambda answer: [None, (503, ""), (200, answer.text)][len(gateway.seen) - 1]
    assert call("authorize", gateway.url, person.key, person.id).allowed
    assert [each["decision"] for each in person.decisions()] == ["allow", "escalate"]


def test_a_null_or_unknown_verdict_never_runs_the_tool(person, gateway):
    @Guard(Ariel(gateway.url, person.key, person.id), sends={"phone": "phone number"}, to="restaurant", purpose="table")
    def book(phone):
        pytest.fail("it ran")

    verdicts = [None, True, "ALLOW", "maybe", ["allow"], "escalate"]
    items = [{"id": "1", "reason": "exact", "decision": verdict, "escalation": None} for verdict in verdicts]
    bodies = [None, [], {}, {"decisions": []}, {"decisions": [None]}, *({"decisions": [item]} for item in items)]
    for text in ["", "<html>", "[" * 100_000, *map(json.dumps, bodies)]:
        gateway.alter = lambda _, text=text: (200, text)
        with pytest.raises(Unavailable):
            book("555-0100")


def test_values_reach_neither_ariel_nor_the_logs(person, gateway, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    person.judge(flow())
    ariel = Ariel(gateway.url, person.key, person.id)
    guard = Guard(ariel, sends={"phone": "phone number"}, to="restaurant", purpose="table reservation")
    for secret in (b"one process", b"another process"):
        monkeypatch.setattr("ariel_client.digests._PROCESS_SECRET", secret)
        guard.check("book", {"phone": "+1 555-0100"}, call_id="call_1")
    assert "+1 555" not in str(gateway.seen)
    # All that Ariel knows or could guess is the same in both, so it cannot work the key out.
    assert len({headers["Idempotency-Key"] for headers, _ in gateway.seen}) == 2
    assert gateway.url in caplog.text
    assert not [text for text in (person.key, "+1 555", "phone number") if text in caplog.text]
