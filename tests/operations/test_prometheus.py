import os
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest
import yaml

from tests.support.api import eventually, flow
from tests.support.llm import FakeLlm

DEPLOY = Path(__file__).parents[2] / "deploy"
RULES = [rule for group in yaml.safe_load((DEPLOY / "alerts.yml").read_text())["groups"] for rule in group["rules"]]


@pytest.fixture
def deploy(tmp_path):
    """A copy of the folder, to put a key in."""
    if not (shutil.which("prometheus") and shutil.which("promtool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("prometheus or promtool is not on PATH")
    return shutil.copytree(DEPLOY, tmp_path / "deploy")


@pytest.fixture
def webhook():
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield {"webhook_url": f"http://127.0.0.1:{server.server_port}", "webhook_secret": "c2VjcmV0" * 4}
        server.shutdown()


@contextmanager
def prometheus(folder, target):
    """Runs the committed configuration, hurried and with this target. Yields a function that reads its API."""
    config = yaml.safe_load((folder / "prometheus.yml").read_text())
    config["global"] = {"evaluation_interval": "500ms"}
    [job] = config["scrape_configs"]
    job.update(scrape_interval="500ms", static_configs=[{"targets": [target]}])
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", f"--web.listen-address={address}"]

    def read(path, **params):
        assert child.poll() is None
        with suppress(httpx.TransportError):
            if (answer := http.get(path, params=params)).status_code != 503:
                return answer.raise_for_status().json()["data"]
        return None

    with (
        httpx.Client(base_url=f"http://{address}/api/v1") as http,
        subprocess.Popen(["prometheus", *options], cwd=folder) as child,
    ):
        try:
            eventually(lambda: read("query", query="1"))
            yield read
        finally:
            child.kill()


@pytest.mark.parametrize(
    "arguments",
    ["check config prometheus.yml", "check rules --lint-fatal alerts.yml", "test rules alerts.test.yml"],
)
def test_promtool_accepts(deploy, arguments):
    (deploy / "metrics.key").write_text("made up")
    subprocess.run(["promtool", *arguments.split()], cwd=deploy, check=True)


def test_every_alert_is_tested_both_firing_and_quiet():
    cases = yaml.safe_load((DEPLOY / "alerts.test.yml").read_text())["tests"]
    tested = {(check["alertname"], bool(check["exp_alerts"])) for case in cases for check in case["alert_rule_test"]}
    assert tested == {(rule["alert"], firing) for rule in RULES for firing in (True, False)}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_prometheus_finds_every_series_that_the_rules_name_and_notices_an_outage(deploy, start, webhook):
    def alerts():
        return [alert["labels"]["alertname"] for alert in read("alerts")["alerts"]]

    # A healthy Ariel has no 5xx or failed call, so only exact matchers keep their value. The others need their label.
    selectors = {
        re.sub(r'(=~|!~|!=)"[^"]*"', '=~".+"', selector)
        for rule in RULES
        for selector in re.findall(r"\b(?:ariel_\w+|up)\b(?:\{[^}]*\})?", rule["expr"])
    }
    assert len(selectors) >= len(RULES)
    with FakeLlm() as llm:
        ariel = start("serve", **llm.settings, **webhook).ready()
        (deploy / "metrics.key").write_text(ariel.api.key("metrics") + "\n")
        with prometheus(deploy, ariel.url.removeprefix("http://")) as read:
            ariel.api.answer(ariel.api.decide(ariel.api.user(), flow()))
            for selector in sorted(selectors):
                print("Waiting for", selector)
                eventually(lambda selector=selector: read("query", query=selector)["result"])
            eventually(lambda: alerts() == [])
            loaded = [(rule["name"], rule["health"]) for group in read("rules")["groups"] for rule in group["rules"]]
            assert loaded == [(rule["alert"], "ok") for rule in RULES]
            ariel.kill()
            eventually(lambda: alerts() == ["ArielDown"])
