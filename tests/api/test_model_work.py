"""Who waits for the embedding model, and what its work costs a key."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ariel.learning.resemblance import Resemblance
from tests.support.api import flow
from tests.support.calls import asking, batch, outcome

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

OWN_WORDS = flow(purpose="so that they can ring when the terrace is free")


@pytest.fixture
def api(replica, resemblance, monkeypatch):
    monkeypatch.setattr(Resemblance, "open", lambda *_: resemblance)
    api = replica(embeddings=True, key_requests_per_minute=6)
    api.judge(api.user(), OWN_WORDS)
    return api


def test_a_decision_that_needs_no_model_does_not_wait_for_it(api, resemblance, monkeypatch):
    entered, release, place = threading.Event(), threading.Event(), resemblance.place

    def stuck(*arguments):
        entered.set()
        assert release.wait(30)
        return place(*arguments)

    monkeypatch.setattr(resemblance, "place", stuck)
    with ThreadPoolExecutor(10) as pool:
        flood = [pool.submit(api.decide, "u1", flow(f"blorp {number}")) for number in range(10)]
        assert entered.wait(30)
        api.judge(api.user("u2"), OWN_WORDS)
        assert [outcome(api.decide(user, OWN_WORDS)) for user in ("u1", "u2")] == [("allow", "exact")] * 2
        assert not any(each.done() for each in flood)
        release.set()
    assert {each.result()["decision"] for each in flood} == {"escalate"}


def test_a_batch_counts_once_for_each_flow_that_the_model_reads(api):
    key = api.key(user_id="u1")
    batch(api, [asking("u1", OWN_WORDS)] * 20, key=key)
    batch(api, [asking("u1", flow(f"blorp {number}")) for number in range(4)], key=key)
    statuses = [api.request("POST", "/v1/decisions", key=key, json=asking("u1", OWN_WORDS)).status_code for _ in "ab"]
    assert statuses == [200, 429]
