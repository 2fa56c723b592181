import json
import os
import signal
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from ariel.store.database import Database
from tests.support.api import ADMIN_KEY, Api, eventually, flow
from tests.support.process import Process, environment


def entries(process):
    """Every whole line but the one that gives the address must be JSON."""
    return [json.loads(line) for line in process.output.split("\n")[:-1] if not line.startswith("Ariel")]


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.request("GET", "/metrics").raise_for_status().text)
    samples = [sample for family in families for sample in family.samples]
    [value] = [sample.value for sample in samples if (sample.name, sample.labels) == (name, labels)]
    return value


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_metrics_add_up_over_processes_and_come_from_a_lone_worker(start):
    server = start("serve", "--workers", "2", "--no-worker", from_scratch=True).ready()

    def children():
        return [entry["pid"] for entry in entries(server) if entry["message"] == "started"]

    eventually(lambda: len(children()) == 2, 120)
    api = Api(httpx.Client(base_url=server.url, headers={"Connection": "close"}, timeout=60))
    api.judge(api.user(), flow("name"))
    # With one child paused, the other must take every request.
    for turn, paused in enumerate(children(), start=1):
        os.kill(paused, signal.SIGSTOP)
        api.decide("u1", flow("name"))
        api.decide("u1", flow(f"data {turn}"))
        assert metric(api, "ariel_decisions_total", decision="allow", reason="exact") == turn
        assert metric(api, "ariel_decisions_total", decision="escalate", reason="no_precedent") == turn
        timed = metric(api, "ariel_http_request_seconds_count", method="POST", route="/v1/decisions", status="200")
        assert timed == 2 * turn
        assert metric(api, "ariel_escalations_pending") == turn
        os.kill(paused, signal.SIGCONT)
    assert {entry["pid"] for entry in entries(server) if entry.get("route") == "/v1/decisions"} == set(children())
    assert metric(api, "ariel_ontologies_lagging") == 1
    assert metric(api, "ariel_ontology_lag_seconds") > 0
    assert metric(api, "ariel_escalation_oldest_seconds") > 0
    assert server.stop() == 0

    worker = start("worker").ready().api
    eventually(lambda: metric(worker, "ariel_ontology_build_seconds_count") == 1)
    assert metric(worker, "ariel_ontologies_lagging") == metric(worker, "ariel_ontology_lag_seconds") == 0
    assert metric(worker, "ariel_ontology_build_failures_total") == 0
    assert metric(worker, "ariel_escalations_pending") == 2
    assert worker.request("GET", "/metrics", key=None).status_code == 401
    assert worker.request("GET", "/v1/keys").status_code == 404


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_logs_are_json_with_request_ids_and_nothing_private(start, database_url):
    server = start("serve", log_level="DEBUG").ready()
    api, private = server.api, flow("zebra data", "zebra party", "zebra purpose")
    user = api.user("zebra@example.org")
    agent = api.key(name="zebra agent")
    api.answer(api.decide(user, private, key=agent, context={"task": "zebra"}, headers={"X-Request-Id": "ours-1"}))
    refused = api.request("GET", "/zebra?zebra=1", key="zebra-and-wrong")

    # PostgreSQL quotes the row in this error.
    with closing(Database(database_url)) as database, database.write() as connection:
        connection.exec_driver_sql("ALTER TABLE judgments ADD CHECK (false) NOT VALID")
    failed = api.request("POST", f"/v1/users/{user}/judgments", json={"flow": flow("zebra"), "judgment": "appropriate"})
    assert failed.status_code == 500
    scraped = api.request("GET", "/metrics").text
    server.stop()

    def logged(request_id):
        return [entry for entry in entries(server) if entry.get("request_id") == request_id]

    assert [(entry["route"], entry["status"]) for entry in logged("ours-1")] == [("/v1/decisions", 200)]
    assert [entry["route"] for entry in logged(refused.headers["x-request-id"])] == ["unmatched"]
    fault, request = logged(failed.headers["x-request-id"])
    assert (fault["error"], request["status"]) == ("IntegrityError", 500)
    for secret in ("zebra", agent, ADMIN_KEY):
        assert secret not in server.output + scraped


def test_probes_follow_a_database_outage_and_the_service_recovers(own_cluster, request, tmp_path):
    server = Process(["serve"], environment(own_cluster.url()), tmp_path / "log")
    request.addfinalizer(server.kill)
    api = server.ready().api
    api.judge(api.user(), flow("name"))
    assert api.decide("u1", flow("name"))["decision"] == "allow"

    own_cluster.crash()
    assert [api.request("GET", path, key=None).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    assert api.request("POST", "/v1/decisions", json={"user_id": "u1", "flow": flow("name")}).status_code == 503
    assert metric(api, "ariel_database_up") == 0

    own_cluster.start()
    eventually(lambda: api.request("GET", "/readyz").is_success)
    api.judge("u1", flow("age"))
    eventually(lambda: api.call("GET", "/v1/users/u1/ontology")["up_to_date"])
    assert metric(api, "ariel_database_up") == 1
