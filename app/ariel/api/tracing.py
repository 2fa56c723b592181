"""OpenTelemetry: a span for each request to the API, and within it one for each decision.

Like the logs, spans carry ids and outcomes, and never a term, a user id, a path or an exception's message.
With tracing off, nothing here is in a request's way.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from http import HTTPMethod
from typing import NamedTuple

from opentelemetry.trace import SpanKind, StatusCode, Tracer
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ariel import __version__, logs
from ariel.records.decisions import Decision, Logged
from ariel.services.decisions.call import Call
from ariel.services.decisions.decide import Decider
from ariel.services.runtime import Runtime

log = logging.getLogger(__name__)

_TRACED_PATHS = ("/v1/", "/access/")
_PROTOCOL = "http/protobuf"
_CLOSING_SECONDS = 3.0
_TRACE_CONTEXT = TraceContextTextMapPropagator()


class Tracing(NamedTuple):
    tracer: Tracer
    shutdown: Callable[[], None]

    def close(self) -> None:
        """Sends the spans that are still queued. The SDK alone would wait 30 seconds for a collector that hangs."""
        sending = threading.Thread(target=self.shutdown, daemon=True)
        sending.start()
        sending.join(_CLOSING_SECONDS)


def start_tracing() -> Tracing | None:
    """The OTEL_* variables may be meant for other programs, so none of them stops the start."""
    exporter = os.environ.get("OTEL_TRACES_EXPORTER", "").lower()
    disabled = exporter == "none" or os.environ.get("OTEL_SDK_DISABLED", "").lower() == "true"
    if disabled or not (exporter or _otlp("ENDPOINT")):
        return None
    if exporter not in ("", "otlp") or _otlp("PROTOCOL") not in (None, _PROTOCOL):
        log.warning("tracing is off: Ariel exports only by OTLP, as %s", _PROTOCOL)
        return None
    try:
        return _open_sdk()
    except ImportError:
        log.warning("tracing is off: install ariel-privacy[otel]")
    except ValueError:
        log.warning("tracing is off: an OTEL_* variable has a bad value", exc_info=True)
    return None


def _otlp(name: str) -> str | None:
    return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}") or None


def _open_sdk() -> Tracing:
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    ours = Resource.create({"service.name": "ariel", "service.version": __version__})
    # It never becomes the global provider, to which libraries would add spans with URLs and statements.
    provider = TracerProvider(resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    return Tracing(provider.get_tracer("ariel", __version__), provider.shutdown)


class Traced:
    def __init__(self, app: ASGIApp, tracer: Tracer) -> None:
        self.app, self._tracer = app, tracer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(_TRACED_PATHS):
            return await self.app(scope, receive, send)
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "_OTHER"

        async def send_noted(message: Message) -> None:
            if message["type"] == "http.response.start":
                span.set_attribute("http.response.status_code", message["status"])
                span.set_attribute("ariel.request_id", logs.request_id.get() or "")
                if message["status"] >= 500:
                    span.set_attribute("error.type", str(message["status"]))
                    span.set_status(StatusCode.ERROR)
            await send(message)

        name = "HTTP" if method == "_OTHER" else method
        with self._tracer.start_as_current_span(
            name,
            _TRACE_CONTEXT.extract(Headers(scope=scope)),
            SpanKind.SERVER,
            {"http.request.method": method, "url.scheme": scope["scheme"]},
            record_exception=False,
            set_status_on_exception=False,
        ) as span:
            await self.app(scope, receive, send_noted)
            if route := getattr(scope.get("route"), "path", None):
                span.update_name(f"{name} {route}")
                # The path as it was sent could hold anything.
                span.set_attributes({"http.route": route, "url.path": route})
        return None


class TracedDecider(Decider):
    def __init__(self, runtime: Runtime, tracer: Tracer) -> None:
        super().__init__(runtime)
        self._tracer = tracer

    async def decide(self, call: Call) -> list[Logged]:
        """A call's decisions are made and stored together, so their spans all cover the whole of it."""
        started = time.time_ns()
        made = await super().decide(call)
        ended = time.time_ns()
        for decision, _ in made:
            self._tracer.start_span("decision", attributes=_attributes(decision), start_time=started).end(ended)
        return made


def _attributes(decision: Decision) -> dict[str, str | bool]:
    attributes: dict[str, str | bool] = {
        "ariel.decision.id": decision.id,
        "ariel.decision.outcome": decision.decision,
        "ariel.decision.reason": decision.reason,
        "ariel.decision.dry_run": decision.dry_run,
        "ariel.key.id": decision.key_id,
    }
    if decision.escalation:
        attributes["ariel.escalation.id"] = decision.escalation.id
    if decision.check:
        attributes |= {"ariel.check.id": decision.check.id, "ariel.check.outcome": decision.check.decision}
    return attributes
