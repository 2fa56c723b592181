"""What the specification, and servers made with other SDKs, demand of the proxy's transports."""

import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import httpx2
import pytest

from tests.client.mcp.proxies import HEADER, OLD_SERVER
from tests.client.mcp.test_wire import CALL, HELLO, wire
from tests.client.test_options import TRACE

CUT = {"text": "cut inside an emoji \ud83d", "nested": {"\ude00": ["\ud83d"]}}
MODERN = {"_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28"}}


class Handler(BaseHTTPRequestHandler):
    """Answers a tool call with its arguments, and any other request with its headers."""

    def do_GET(self):
        if self.path != "/sse":
            return self.reply(405)
        self.reply(200, {"Content-Type": "text/event-stream"}, "event: endpoint\ndata: /messages\n\n")
        while event := self.server.events.get():
            self.wfile.write(f"event: message\ndata: {event}\n\n".encode())
        return None

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        session, headers = self.headers["Mcp-Session-Id"], {"Content-Type": "application/json"}
        self.server.trace = self.headers["traceparent"]
        if "method" not in message or (session is not None and session not in self.server.sessions):
            return self.reply(404)
        self.server.seen.append(message)
        result = message.get("params", {}).get("arguments", {key.lower(): value for key, value in self.headers.items()})
        if message["method"] == "initialize":
            headers["Mcp-Session-Id"], result = uuid4().hex, {"protocolVersion": "2025-06-18"}
            if not self.server.forgetful:
                self.server.sessions.add(headers["Mcp-Session-Id"])
        if "id" not in message:
            return self.reply(202)
        answer = json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result})
        if self.path == "/messages":
            self.server.events.put(answer)
            return self.reply(202)
        return self.reply(200, headers, answer)

    def reply(self, status, headers=None, body=""):
        self.send_response(status)
        for header in (headers or {}).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def remote():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.sessions, server.seen, server.events, server.forgetful = set(), [], queue.Queue(), False
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.events.put(None)
        server.shutdown()


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "ariel.toml").write_text('tools.mirror.not_personal = ["text", "nested"]')
    return "--config", tmp_path / "ariel.toml"


def call(ask, arguments, **params):
    return ask("tools/call", {"name": "mirror", "arguments": arguments, **params})["result"]


def test_a_lone_surrogate_is_an_error_and_the_session_goes_on(person, mirror):
    with wire(person, *mirror, "--", *OLD_SERVER) as (_, ask):
        assert ask("tools/call", {"name": "mirror", "arguments": CUT})["error"]["message"] == "Parse error"
        assert "undecodable" in ask("tools/call", {"name": "cut"})["error"]["message"]
        assert call(ask, {"text": "hello"}) == {"text": "hello"}


def test_sse_carries_a_large_result(person, mirror, remote):
    with wire(person, *mirror, "--sse", "--url", f"{remote.url}/sse") as (_, ask):
        assert call(ask, {"text": "x" * 2**21}) == {"text": "x" * 2**21}


def test_sse_sets_no_limit_on_a_silence(command, http_server, monkeypatch):
    limits, send = [], httpx2.AsyncClient.send

    def spy(self, request, **options):
        limits.append(request.extensions["timeout"]["read"])
        return send(self, request, **options)

    monkeypatch.setattr(httpx2.AsyncClient, "send", spy)
    monkeypatch.setenv("SERVER_TOKEN", "s3cret")
    assert "[tools.book]" in command("--starter", "--sse", "--url", f"{http_server}/sse", *HEADER)
    assert set(limits) == {None}


def test_http_names_a_task(person, mirror, remote):
    with wire(person, *mirror, "--url", remote.url) as (_, ask):
        for method in ("tasks/get", "tasks/update", "tasks/cancel"):
            assert ask(method, {"taskId": "task-7", **MODERN})["result"]["mcp-name"] == "task-7"


def test_an_ended_session_is_begun_again_and_the_call_runs_once(person, mirror, remote):
    with wire(person, *mirror, "--url", remote.url) as (_, ask):
        ask("initialize", HELLO)
        for _ in range(2):
            remote.sessions.clear()
            remote.seen.clear()
            assert call(ask, {"text": "hello"}) == {"text": "hello"}
            assert [each["method"] for each in remote.seen] == ["initialize", "notifications/initialized", "tools/call"]
            assert remote.seen[0]["params"] == HELLO

        remote.sessions.clear()
        remote.forgetful = True
        assert ask("ping", {})["error"]["message"] == "Session terminated"
        remote.forgetful = False
        assert ask("ping", {})["result"]["mcp-protocol-version"] == "2025-06-18"


def test_the_clients_trace_reaches_ariel(person, remote):
    person.url = remote.url
    with wire(person, "--", *OLD_SERVER) as (_, ask):
        assert ask("tools/call", CALL | {"_meta": {"traceparent": TRACE}})["result"]["isError"]
    assert remote.trace == TRACE
