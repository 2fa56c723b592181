from datetime import timedelta

import pytest
import sqlalchemy as sa
from pydantic import ValidationError
from standardwebhooks import Webhook

from ariel.records import now
from ariel.services.escalations.close import expire
from ariel.services.operations import webhooks
from ariel.services.operations.webhooks import deliver_next
from ariel.settings import Settings
from ariel.store.tables import jobs
from tests.support.api import eventually, flow
from tests.support.clock import advance
from tests.support.webhook import SECRET, receiving


@pytest.fixture
def receiver():
    with receiving() as server:
        yield server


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


def test_a_reply_that_trickles_is_hung_up_on_and_holds_up_no_other_event(replica, receiver, monkeypatch):
    monkeypatch.setattr(webhooks, "_DEADLINE_SECONDS", 0.5)
    api, receiver.replies = replica(**receiver.settings), [("trickle", {})]
    for data_type in "name", "age":
        api.decide(api.user(), flow(data_type))
    deliver(api)
    advance(monkeypatch, seconds=2)
    deliver(api)
    trickled, other, again = (headers["webhook-id"] for _, headers in receiver.received)
    assert trickled == again != other


def test_after_a_410_nothing_is_sent_until_a_restart(replica, receiver, monkeypatch):
    api, receiver.replies = replica(**receiver.settings), [(410, {})]
    for data_type in "name", "age":
        api.decide(api.user(), flow(data_type))
    for _ in range(2):
        deliver(api)
        advance(monkeypatch, hours=1)
    assert len(receiver.received) == 1
    assert deliver(replica(**receiver.settings)) == 1
    assert len({headers["webhook-id"] for _, headers in receiver.received}) == 2


def test_events_that_fail_together_are_retried_apart(replica, receiver, monkeypatch):
    api, receiver.replies = replica(**receiver.settings), [(500, {})] * 5
    for number in range(5):
        api.decide(api.user(), flow(f"data {number}"))
    moment = now() + timedelta(minutes=1)
    monkeypatch.setattr(webhooks, "now", lambda: moment)
    assert deliver(api) == 5
    with api.runtime.database.read() as connection:
        pauses = {(due_at - moment).total_seconds() for due_at in connection.scalars(sa.select(jobs.c.due_at))}
    assert len(pauses) > 1
    assert all(0.5 <= pause <= 1 for pause in pauses)


def test_during_a_rotation_either_secret_verifies(replica, receiver):
    newer = "whsec_" + "bmV3ZXIh" * 4
    api = replica(**receiver.settings | {"webhook_secret": f"{newer} {SECRET}"})
    api.decide(api.user(), flow())
    deliver(api)
    assert [Webhook(each).verify(*receiver.received[0])["type"] for each in (newer, SECRET)] == [
        "escalation.created"
    ] * 2


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_an_event_outlives_the_process_that_wrote_it(start, receiver):
    first = start("serve", "--no-worker", **receiver.settings).ready()
    first.api.decide(first.api.user(), flow())
    first.kill()
    start("worker", **receiver.settings).ready()
    assert Webhook(SECRET).verify(*eventually(lambda: receiver.received)[0])["type"] == "escalation.created"


@pytest.mark.parametrize(
    "secret", [None, "short", "whsec_" + "!" * 32, f"{SECRET} short", f"{SECRET} {SECRET} {SECRET}"]
)
def test_a_webhook_needs_a_usable_secret(secret):
    with pytest.raises(ValidationError, match="webhook_secret"):
        Settings(webhook_url="https://example.org/hook", webhook_secret=secret)
