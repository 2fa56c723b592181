import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pydantic import ValidationError
from standardwebhooks import Webhook

from ariel.services.escalations.close import expire
from ariel.services.operations.webhooks import deliver_next
from ariel.settings import Settings
from tests.support.api import eventually, flow
from tests.support.clock import advance

SECRET = "whsec_" + "c2VjcmV0" * 4


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.rfile.read(int(self.headers["Content-Length"])), dict(self.headers)))
        status, headers = self.server.replies.pop(0) if self.server.replies else (204, {})
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()


@pytest.fixture
def receiver():
    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.replies = [], []
        server.settings = {"webhook_url": f"http://127.0.0.1:{server.server_port}/hook", "webhook_secret": SECRET}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def deliver(api):
    return sum(1 for _ in iter(lambda: deliver_next(api.runtime), False))


def test_every_question_is_announced_when_it_opens_and_however_it_closes(replica, receiver):
    api, hasty = replica(**receiver.settings), replica(**receiver.settings, escalation_seconds=0.001)
    user, key = api.user(), api.call("POST", "/v1/keys", json={"name": "canary"})
    whole, part, judged, cancelled = (api.decide(user, flow(t)) for t in ("home address", "city", "canary", "password"))
    revoked, expired = api.decide(user, flow("income"), key=key["key"]), hasty.decide(user, flow("diagnosis"))
    api.decide(user, flow("password"))
    api.answer(whole)
    api.judge(user, flow("canary"))
    api.call("DELETE", f"/v1/escalations/{cancelled['escalation']['id']}")
    api.call("DELETE", f"/v1/keys/{key['id']}")
    expire(api.runtime)
    assert deliver(api) == 12
    events = [Webhook(SECRET).verify(*each) for each in receiver.received]
    for made in whole, part, judged, cancelled, revoked, expired:
        data = {"escalation_id": made["escalation"]["id"], "user_id": user, "url": made["escalation"]["url"]}
        assert [e["type"] for e in events if e["data"] == data] == ["escalation.created", "escalation.resolved"]


def test_a_retry_keeps_its_id_honours_retry_after_and_follows_no_redirect(replica, receiver, monkeypatch):
    api = replica(**receiver.settings)
    receiver.replies = [(307, {"Location": "/elsewhere"}), (429, {"Retry-After": "120"})]
    api.decide(api.user(), flow())
    attempts = []
    for seconds in 0, 10, 100, 30, 4000:
        advance(monkeypatch, seconds=seconds)
        attempts.append(deliver(api))
    assert attempts == [1, 1, 0, 1, 0]
    assert len(receiver.received) == 3
    assert len({(body, headers["webhook-id"]) for body, headers in receiver.received}) == 1


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_an_event_outlives_the_process_that_wrote_it(start, receiver):
    first = start("serve", "--no-worker", **receiver.settings).ready()
    first.api.decide(first.api.user(), flow())
    first.kill()
    start("worker", **receiver.settings).ready()
    assert Webhook(SECRET).verify(*eventually(lambda: receiver.received)[0])["type"] == "escalation.created"


@pytest.mark.parametrize("secret", [None, "short", "whsec_" + "!" * 32])
def test_a_webhook_needs_a_usable_secret(secret):
    with pytest.raises(ValidationError, match="webhook_secret"):
        Settings(webhook_url="https://example.org/hook", webhook_secret=secret)
