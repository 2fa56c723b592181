"""Whoever is told that an escalation has expired can rely on it."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from ariel.services.escalations import answer
from ariel.services.escalations.close import expire
from tests.support.api import eventually, flow
from tests.support.clock import advance

LOOKS = {
    "poll": lambda api, path: api.call("GET", path)["status"],
    "list": lambda api, _: api.items("/v1/users/u1/escalations?status=all")[0]["status"],
    "worker": lambda api, path: expire(api.runtime) or api.call("GET", path)["status"],
}


def ask(api):
    return f"/v1/escalations/{api.decide(api.user(), flow())['escalation']['id']}"


def approve(api, path):
    return api.request("POST", f"{path}/judgment", json={"judgment": "appropriate"}).status_code


@pytest.mark.parametrize("look", LOOKS)
def test_an_answer_that_is_being_stored_at_the_expiry_is_not_reported_as_expired(api, monkeypatch, look):
    path, accepted, go_on, close = ask(api), threading.Event(), threading.Event(), answer.close_escalation

    def close_late(*arguments, **options):
        accepted.set()
        go_on.wait(30)
        close(*arguments, **options)

    monkeypatch.setattr(answer, "close_escalation", close_late)
    with ThreadPoolExecutor() as pool:
        answering = pool.submit(approve, api, path)
        assert accepted.wait(30)
        advance(monkeypatch, days=2)
        looking = pool.submit(LOOKS[look], api, path)
        wait([looking], 0.2)  # Time for a wrong result to come.
        go_on.set()
        assert (answering.result(), looking.result()) == (200, "approved")


@pytest.mark.parametrize("long_poll", [False, True])
def test_once_a_poll_says_expired_a_replica_whose_clock_is_behind_refuses_the_answer(api, monkeypatch, long_poll):
    path = ask(api)
    with ThreadPoolExecutor() as pool, monkeypatch.context() as ahead:
        if long_poll:
            polling = pool.submit(api.call, "GET", f"{path}?wait=30")
            eventually(lambda: api.http.app_state["watcher"]._waiting)
        advance(ahead, days=2)
        assert (polling.result() if long_poll else api.call("GET", path))["status"] == "expired"
    assert approve(api, path) == 409
    assert api.items("/v1/users/u1/judgments?status=all") == []
