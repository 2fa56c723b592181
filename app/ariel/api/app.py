"""Assembles the API."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any

from cachetools import LRUCache
from fastapi import APIRouter, FastAPI

from ariel import __version__, limits
from ariel.api.errors import Problem, documented, handle_errors
from ariel.api.examples import EXAMPLES
from ariel.api.middleware.observed import Observed
from ariel.api.middleware.prefix import Unprefixed
from ariel.api.middleware.shedding import Places, Shedding
from ariel.api.middleware.user_paths import WholeUserIds
from ariel.api.routes import (
    activity,
    authzen,
    checks,
    decisions,
    escalations,
    import_export,
    judgments,
    keys,
    onboarding,
    ontologies,
    operations,
    parties,
    reviews,
    rules,
    sessions,
    shadow,
    users,
)
from ariel.api.routes.reference import reference
from ariel.api.tracing import Traced, TracedDecider, Tracing
from ariel.rate_limit import RateLimit
from ariel.services.decisions.decide import Decider
from ariel.services.escalations.long_poll import Watcher
from ariel.services.runtime import Runtime

Lifespan = Callable[[FastAPI], AbstractAsyncContextManager[dict[str, Any]]]

OPERATIONS = (operations.probes, operations.router)
EVERYTHING = (
    decisions.asking,
    decisions.router,
    checks.router,
    escalations.router,
    judgments.router,
    import_export.router,
    onboarding.router,
    ontologies.router,
    activity.router,
    parties.router,
    reviews.router,
    rules.router,
    shadow.router,
    users.router,
    sessions.router,
    keys.router,
    authzen.router,
    authzen.discovery,
    *OPERATIONS,
)


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds what the routes enforce outside their signatures: the key, and the limits on bodies. Adds examples."""
        if self.openapi_schema:
            return self.openapi_schema
        spec = super().openapi()
        schema = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        components = spec.setdefault("components", {})
        components.setdefault("schemas", {}).update(schema.pop("$defs"), Problem=schema)
        for name in EXAMPLES.keys() & components["schemas"].keys():
            components["schemas"][name]["examples"] = [EXAMPLES[name]]
        components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for operation in (operation for path in spec["paths"].values() for operation in path.values()):
            if "401" in operation["responses"]:
                operation["security"] = [{"key": []}]
            if "requestBody" in operation:
                operation["responses"] |= {str(code): text for code, text in documented(408, 413, 415).items()}
            if "400" in operation["responses"]:
                del operation["responses"]["415"], operation["responses"]["422"]
        return spec


def state_for(runtime: Runtime, tracing: Tracing | None = None) -> dict[str, Any]:
    """What the lifespan hands to the routes. The application itself holds nothing that changes."""
    return {
        "runtime": runtime,
        "decider": TracedDecider(runtime, tracing.tracer) if tracing else Decider(runtime),
        "watcher": Watcher(runtime),
        "seen_keys": LRUCache(10_000),
        "limiter": RateLimit(runtime.settings.key_requests_per_minute, 60),
        "sign_in_failures": RateLimit(limits.SIGN_IN_FAILURES, limits.SIGN_IN_FAILURE_SECONDS),
        "places": Places(runtime.settings.concurrent_requests),
    }


def create_app(
    lifespan: Lifespan | None = None, routers: Sequence[APIRouter] = EVERYTHING, tracing: Tracing | None = None
) -> FastAPI:
    app = _Api(
        title="Ariel",
        summary="May an agent send this piece of a person's data to that party, for that purpose?",
        version=__version__,
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own telemetry would export paths and exception messages.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for router in routers:
        app.include_router(router)
    app.add_route("/docs", reference, include_in_schema=False)
    handle_errors(app)
    app.add_middleware(WholeUserIds)
    app.add_middleware(Shedding)
    app.add_middleware(Observed)
    if tracing:
        app.add_middleware(Traced, tracing.tracer)
    app.add_middleware(Unprefixed)
    return app
