import json
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.api import bearer, eventually, flow
from tests.support.process import ARIEL, environment


def test_a_question_survives_a_kill_and_a_clean_stop_releases_long_polls(start):
    first = start("serve").ready()
    agent = first.api.key()
    asked, open_still = (first.api.decide(first.api.user(), flow(data), key=agent) for data in ("name", "diagnosis"))
    first.kill()
    assert first.child.poll() == -signal.SIGKILL

    second = start("serve").ready()
    assert second.api.decide("u1", flow("name"), key=agent)["escalation"] == asked["escalation"]
    assert second.api.answer(asked)["status"] == "approved"
    assert second.api.decide("u1", flow("name"), key=agent)["decision"] == "allow"
    eventually(lambda: second.api.call("GET", "/v1/users/u1/ontology")["version"])

    with closing(HTTPConnection(second.url.removeprefix("http://"), timeout=60)) as poll:
        poll.request("GET", f"/v1/escalations/{open_still['escalation']['id']}?wait=55", headers=bearer(agent))
        # By the end of a later request, the server has taken up this one.
        second.api.items("/v1/users/u1/escalations")
        assert second.stop() == 0
        # A poll that was not released would be cut off with a 500 when the grace ends.
        answer = poll.getresponse()
        assert (answer.status, json.load(answer)["status"]) == (200, "pending")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_worker_without_a_port_builds_and_stops_cleanly(api, database_url):
    api.judge(api.user(), flow())
    with subprocess.Popen([*ARIEL, "worker"], env=environment(database_url), stderr=subprocess.PIPE) as worker:
        try:
            eventually(lambda: api.call("GET", "/v1/users/u1/ontology")["up_to_date"], 120)
            worker.terminate()
            _, log = worker.communicate(timeout=60)
        finally:
            worker.kill()
    assert worker.returncode == 0
    assert [json.loads(line)["message"] for line in log.splitlines()] == ["started", "stopped"]
