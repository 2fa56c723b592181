"""What operators ask: is the service ready, and how is it doing."""

import os
from collections.abc import Iterator
from datetime import datetime

from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from ariel.errors import Unavailable
from ariel.records import now
from ariel.services.runtime import Runtime
from ariel.store import escalations, health, jobs


def check_ready(runtime: Runtime) -> None:
    health.check(runtime.database)


def scrape(runtime: Runtime) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Backlog(runtime))
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return generate_latest(registry)


class _Backlog(Collector):
    """Gauges for the whole service, so every process reports the same values."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = "ariel_database_up", "Whether the database answered this scrape, and its disk is not full."
        try:
            check_ready(self._runtime)
            with self._runtime.database.read() as connection:
                questions, asked_at = escalations.backlog(connection)
                lagging, changed_at = jobs.backlog(connection, "build")
                events, _ = jobs.backlog(connection, "webhook")
        except Unavailable:
            yield GaugeMetricFamily(*up, 0)
            return
        yield GaugeMetricFamily(*up, 1)
        yield GaugeMetricFamily("ariel_escalations_pending", "Questions waiting for a user.", questions)
        yield GaugeMetricFamily("ariel_escalation_oldest_seconds", "Age of the oldest one.", _age(asked_at))
        yield GaugeMetricFamily("ariel_ontologies_lagging", "Users whose ontology awaits a build.", lagging)
        yield GaugeMetricFamily("ariel_ontology_lag_seconds", "Longest wait for a build.", _age(changed_at))
        yield GaugeMetricFamily("ariel_webhooks_pending", "Events that await delivery.", events)


def _age(since: datetime | None) -> float:
    return (now() - since).total_seconds() if since else 0
