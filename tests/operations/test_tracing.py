"""The real SDK in a real server, exporting to a receiver of the test's own."""

import logging
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.semconv.attributes.http_attributes import HTTP_REQUEST_METHOD, HTTP_RESPONSE_STATUS_CODE, HTTP_ROUTE
from opentelemetry.semconv.attributes.url_attributes import URL_PATH, URL_SCHEME

from ariel.api.app import create_app
from ariel.api.tracing import Traced, start_tracing
from tests.support.api import flow

TRACE, PARENT, UNSAMPLED = "1f" * 16, "2e" * 8, "3d" * 16


@pytest.fixture
def receiver(monkeypatch):
    """The bodies that were exported. The variables point here, for this process and those that it starts."""
    bodies = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(self.rfile.read(int(self.headers["content-length"])))
            self.send_response(200 if self.path == "/v1/traces" else 404)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in [name for name in os.environ if name.startswith("OTEL_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield bodies
        server.shutdown()


def attributes(holder):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in holder.attributes}


def exported(bodies):
    """The resources' attributes, and the spans."""
    groups = [group for body in bodies for group in ExportTraceServiceRequest.FromString(body).resource_spans]
    spans = [span for group in groups for scope in group.scope_spans for span in scope.spans]
    return [attributes(group.resource) for group in groups], spans


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_decision_is_a_span_in_the_callers_trace_with_ids_and_no_term(receiver, start, monkeypatch):
    monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "3600000")  # So only a clean stop sends anything.
    server = start("serve", "--no-worker").ready()
    api, ours = server.api, {"traceparent": f"00-{TRACE}-{PARENT}-01"}
    user, secret = api.user("canary-user"), flow("canary data", "canary party", "canary purpose")
    api.judge(user, flow())
    requests = [{"user_id": user, "flow": each, "context": {"task": "canary"}} for each in (flow(), secret)]
    key = api.key(name="canary agent")
    allowed, asked = api.call("POST", "/v1/decisions/batch", key=key, headers=ours, json={"requests": requests})[
        "decisions"
    ]
    call = {
        "user_id": user,
        "tool": "canary",
        "to": ["canary"],
        "purpose": "canary",
        "arguments": {"a": "a canary sings"},
    }
    check = api.call("POST", "/v1/checks", json=call)
    api.decide(user, flow(), headers={"traceparent": f"00-{UNSAMPLED}-{PARENT}-00"})
    api.decide(user, flow(), headers={"traceparent": "canary"})
    assert api.request("POST", "/v1/decisions", json={"canary": 1}).status_code == 422
    assert api.request("GET", "/v1/canary?canary=1").status_code == 404
    assert server.stop() == 0

    resources, spans = exported(receiver)
    assert {each["service.name"] for each in resources} == {"ariel"}
    first, second, request = (span for span in spans if span.trace_id.hex() == TRACE)
    assert (request.name, request.parent_span_id.hex()) == ("POST /v1/decisions/batch", PARENT)
    assert attributes(request)["http.response.status_code"] == 200
    conventional = {name for name in attributes(request) if not name.startswith("ariel.")}
    assert conventional == {HTTP_REQUEST_METHOD, HTTP_RESPONSE_STATUS_CODE, HTTP_ROUTE, URL_PATH, URL_SCHEME}
    assert attributes(request)["ariel.request_id"] in server.output
    assert first.parent_span_id == second.parent_span_id == request.span_id
    assert attributes(first) == {
        "ariel.decision.id": allowed["id"],
        "ariel.decision.outcome": "allow",
        "ariel.decision.reason": "exact",
        "ariel.decision.dry_run": False,
        "ariel.key.id": allowed["key_id"],
    }
    assert attributes(second)["ariel.escalation.id"] == asked["escalation"]["id"]
    assert check["id"] in [attributes(span).get("ariel.check.id") for span in spans]
    assert UNSAMPLED not in {span.trace_id.hex() for span in spans}
    assert {span.name for span in spans} >= {"PUT /v1/users/{user}", "POST /v1/decisions", "GET"}
    assert b"readyz" not in b"".join(receiver)
    assert b"canary" not in b"".join(receiver)


def test_the_operators_name_for_the_service_wins(receiver, monkeypatch):
    monkeypatch.setenv("OTEL_SERVICE_NAME", "consent")
    tracing = start_tracing()
    tracing.tracer.start_span("one").end()
    tracing.close()
    assert [each["service.name"] for each in exported(receiver)[0]] == ["consent"]


@pytest.mark.parametrize(
    ("name", "value", "warning"),
    [
        ("OTEL_EXPORTER_OTLP_ENDPOINT", "", None),
        ("OTEL_SDK_DISABLED", "TRUE", None),
        ("OTEL_TRACES_EXPORTER", "none", None),
        ("OTEL_TRACES_EXPORTER", "zipkin", "only by OTLP"),
        ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc", "http/protobuf"),
        ("OTEL_BSP_MAX_QUEUE_SIZE", "-1", "bad value"),
    ],
)
def test_tracing_stays_off_and_says_why_unless_that_was_asked_for(receiver, monkeypatch, caplog, name, value, warning):
    monkeypatch.setenv(name, value)
    with caplog.at_level(logging.WARNING):
        assert start_tracing() is None
    assert warning in caplog.text if warning else not caplog.text


def test_without_the_extra_a_warning_names_it(receiver, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "opentelemetry.sdk.trace", None)
    assert start_tracing() is None
    assert "ariel-privacy[otel]" in caplog.text


def test_with_tracing_off_no_request_passes_through_it():
    assert Traced not in [each.cls for each in create_app().user_middleware]
