"""A transport of one's own, tracing, roles, shadow mode, and what a one-time yes is bound to."""

import asyncio
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import httpx
import pytest
from opentelemetry import baggage, context, trace

from ariel_client import Argument, Ariel, AsyncAriel, Guard, Misconfigured, StillWaiting, digests
from tests.client.test_guard import guard_of
from tests.support.api import flow

CALL = {"phone": "555-0100"}
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


class Recording(httpx.HTTPTransport):
    def __init__(self):
        super().__init__()
        self.requests, self.closed = [], False

    def handle_request(self, request):
        self.requests.append(request)
        return super().handle_request(request)

    def close(self):
        self.closed = True


def recorded(person, kind=Ariel, **declared):
    transport = Recording()
    return guard_of(person, lambda *settings: kind(*settings, transport=transport), **declared), transport


@pytest.mark.parametrize("kind", [Ariel, AsyncAriel])
def test_a_transport_carries_plain_and_async_calls_and_stays_open(person, kind):
    person.judge(flow())
    guard, transport = recorded(person, kind)
    guard.check("book", CALL)
    for _ in range(2):
        asyncio.run(guard.acheck("book", CALL))
    assert (len(transport.requests), transport.closed) == (3, False)


def test_an_async_transport_is_never_passed_by(person):
    person.judge(flow())
    guard = guard_of(person, lambda *settings: AsyncAriel(*settings, transport=httpx.AsyncHTTPTransport()))
    asyncio.run(guard.acheck("book", CALL))
    with pytest.raises(Misconfigured, match="async transport"):
        guard.check("book", CALL)


def test_the_current_span_is_passed_on_without_its_baggage(person):
    person.judge(flow())
    guard, transport = recorded(person)
    _, trace_id, span_id, _ = TRACE.split("-")
    span = trace.NonRecordingSpan(trace.SpanContext(int(trace_id, 16), int(span_id, 16), False, trace.TraceFlags(1)))
    token = context.attach(baggage.set_baggage("name", "Alex", trace.set_span_in_context(span)))
    guard.check("book", CALL)
    asyncio.run(guard.acheck("book", CALL))
    context.detach(token)
    guard.check("book", CALL)
    assert [request.headers.get("traceparent") for request in transport.requests] == [TRACE, TRACE, None]
    assert not any("baggage" in request.headers for request in transport.requests)


@pytest.mark.parametrize("read", [False, True])
def test_an_answer_on_a_role_covers_a_recipient_declared_to_have_it(person, read):
    person.judge(flow("phone number", "dentist"))
    guard_of(person, to="desk@smiles.example", role="dentist", read=read).check("book", CALL)
    with pytest.raises(StillWaiting):
        guard_of(person, to="desk@grins.example", read=read).check("book", CALL)


@pytest.mark.parametrize("read", [False, True])
def test_a_one_time_yes_is_for_its_tool_recipients_and_values(person, read):
    guard = guard_of(person, to=Argument("to"), read=read)
    call = CALL | {"to": "sam@example.com"}
    with pytest.raises(StillWaiting):
        guard.check("send", call)
    person.answer(remember=False)
    for tool, other in [("forward_all", call), ("send", call | {"phone": "555-0199"})]:
        with pytest.raises(StillWaiting):
            guard.check(tool, other)
    guard.check("send", dict(reversed(call.items())))
    with pytest.raises(StillWaiting):
        guard.check("send", call)


@pytest.mark.parametrize("read", [False, True])
def test_a_context_that_is_not_personal_is_neither_sent_nor_compared(person, read):
    @dataclass
    class Context:
        password: str

    guard, transport = recorded(person, not_personal="ctx", read=read)
    with pytest.raises(StillWaiting):
        guard.check("book", CALL | {"ctx": Context("hunter2")})
    person.answer(remember=False)
    guard.check("book", CALL | {"ctx": Context("hunter3")})
    assert not any(b"hunter" in request.content for request in transport.requests)


def test_without_reading_ariel_gets_nothing_that_it_could_work_out_for_itself(person, monkeypatch):
    person.judge(flow())
    guard, transport = recorded(person)
    for secret in ("one", "another"):
        monkeypatch.setenv("ARIEL_CALL_SECRET", secret)
        guard.check("book", CALL)
    first, second = (json.loads(request.content)["requests"][0] for request in transport.requests)
    assert first.pop("call") != second.pop("call")
    assert first == second and "555" not in json.dumps(first | {"user_id": ""})


def test_processes_share_a_secret_that_only_their_owner_can_read(tmp_path, monkeypatch, caplog):
    monkeypatch.delenv("ARIEL_CALL_SECRET")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(digests, "_stored_secret", digests._stored_secret.__wrapped__)
    program = "from ariel_client import digests; print(digests.of_call('book'))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == digests.of_call("book")
    [secret] = (tmp_path / "ariel").iterdir()
    assert secret.stat().st_mode & 0o077 == 0

    monkeypatch.setenv("XDG_STATE_HOME", os.fspath(secret))
    assert digests.of_call("book") == digests.of_call("book")
    assert "Set ARIEL_CALL_SECRET" in caplog.text


@pytest.mark.parametrize("read", [False, True])
def test_shadow_mode_runs_every_call_asks_nobody_and_says_so(person, down_url, caplog, read):
    person.judge(flow(), "inappropriate")
    declared = {"to": Argument("to"), "read": read, "enforce": False, "wait": 600}
    guard = guard_of(person, **declared)
    guard.check("book", CALL | {"to": "restaurant"})
    guard.check("book", {"to": "restaurant", "name": "Alex"})
    guard.check("book", CALL)
    guard_of(person, lambda _, *rest: Ariel(down_url, *rest), **declared).check("book", CALL | {"to": "restaurant"})

    said = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    for line, verdict in zip(said, ["would deny", "would ask", "would refuse", "could not be asked"], strict=True):
        assert line.startswith("SHADOW MODE") and verdict in line and "555" not in line
    assert person.pending() == []
    assert {made["dry_run"] for made in person.decisions()} == {True}


@pytest.mark.parametrize("option", [{"enforce": None}, {"read": "false"}, {"show": True}, {"role": " "}])
def test_a_doubtful_option_is_an_error(person, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        Guard(Ariel(person.url, person.key), to="hotel", purpose="booking", **option)
