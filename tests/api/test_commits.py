"""What the decision path promises when calls share a commit, or race with a change."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from ariel.errors import Unavailable
from ariel.services.decisions.user_queue import UserQueue
from ariel.store import keys, tables
from tests.support.api import flow
from tests.support.calls import UNSETTLED, answer_once, asking, at_once, batch, outcome
from tests.support.clock import advance

PHONE, EMAIL = flow(), flow("email address")
ONCE, TOO_MANY = ("allow", "answered_once"), ("deny", "too_many_escalations")
HOOK = {"webhook_url": "http://127.0.0.1:9/never-called", "webhook_secret": "whsec_" + "A" * 32}


def events(api):
    with api.runtime.database.read() as connection:
        return [row.body for row in connection.execute(tables.jobs.select()) if row.kind == "webhook"]


def cancel(api, made, **options):
    api.call("DELETE", f"/v1/escalations/{made['escalation']['id']}", **options)


def test_a_warm_call_of_any_kind_is_one_commit_and_reads_nothing(replica, monkeypatch):
    api = replica(**HOOK)
    first, second = api.user(), api.user("u2")
    answer_once(api, first, PHONE)
    batch(api, [asking(first, flow("name")), asking(second, flow("name"))])
    before = len(events(api))
    monkeypatch.setattr(api.runtime.profiles, "snapshot", None)

    requests = [asking(first, PHONE), asking(second, EMAIL), asking(first, PHONE)]
    made = batch(api, requests, headers={"Idempotency-Key": "a"})
    assert list(map(outcome, made)) == [ONCE, UNSETTLED, UNSETTLED]
    assert api.decide(first, PHONE, headers={"Idempotency-Key": "b"})["escalation"] == made[2]["escalation"]
    assert len(events(api)) == before + 2


def test_a_stale_call_leaves_nothing_behind_for_any_of_its_users(replica):
    api, other = replica(**HOOK), replica()
    first, second = api.user(), api.user("u2")
    answer_once(api, first, PHONE)
    batch(api, [asking(first, flow("name")), asking(second, flow("name"))])
    before = events(api)
    other.call("DELETE", f"/v1/users/{second}")

    body = {"requests": [asking(first, PHONE), asking(first, EMAIL), asking(second, EMAIL)]}
    retry = {"Idempotency-Key": "a"}
    assert api.request("POST", "/v1/decisions/batch", json=body, headers=retry).status_code == 404
    assert set(events(api)) <= set(before)
    assert len(api.items(f"/v1/users/{first}/decisions")) == 2
    assert len(api.items(f"/v1/users/{first}/escalations")) == 1
    assert outcome(api.decide(first, PHONE, headers=retry)) == ONCE


def test_racing_replicas_open_each_escalation_once_and_none_past_the_cap(replica):
    replicas = [replica(**HOOK), replica(**HOOK)]
    api, user = replicas[0], replicas[0].user()
    batch(api, [asking(user, flow(f"kind {number}")) for number in range(96)])
    calls = [(each, flow(f"new {number}")) for number in range(6) for each in replicas]
    made = at_once(lambda call: call[0].decide(user, call[1]), calls)
    assert sorted(map(outcome, made)) == [TOO_MANY] * 4 + [UNSETTLED] * 8
    assert len({each["escalation"]["id"] for each in made if each["escalation"]}) == 4
    assert len(api.items(f"/v1/users/{user}/escalations", params={"limit": 500})) == len(events(api)) == 100


def test_asking_and_cancelling_in_a_loop_meets_the_cap_for_an_hour(api, monkeypatch):
    monkeypatch.setattr("ariel.limits.CANCELLED_ESCALATIONS", 5)
    user, agent = api.user(), api.key()
    for _ in range(5):
        cancel(api, api.decide(user, PHONE, key=agent), key=agent)
    assert [outcome(api.decide(user, each, key=agent)) for each in (PHONE, EMAIL)] == [TOO_MANY] * 2
    assert outcome(api.decide(user, PHONE, key=api.key())) == UNSETTLED
    advance(monkeypatch, hours=1)
    assert outcome(api.decide(user, PHONE, key=agent)) == UNSETTLED


def test_only_a_change_to_the_profile_loads_the_history_again(replica):
    api, other = replica(), replica()
    user, agent = api.user(), api.call("POST", "/v1/keys", json={"name": "booking"})
    api.judge(user, flow(data_subject="friend"))
    asked = other.decide(user, PHONE)
    profile = other.runtime.profiles.cached(user).profile

    cancel(api, asked)
    api.answer(other.decide(user, PHONE), remember=False)
    assert outcome(api.decide(user, PHONE)) == ONCE
    assert outcome(other.decide(user, PHONE)) == UNSETTLED
    other.decide(user, PHONE, key=agent["key"])
    api.call("DELETE", f"/v1/keys/{agent['id']}")
    other.decide(user, PHONE)
    assert other.runtime.profiles.cached(user).profile is profile

    api.judge(user, PHONE)
    assert outcome(other.decide(user, PHONE)) == ("allow", "exact")


def test_a_key_that_asks_while_it_is_revoked_leaves_nothing_pending(replica, monkeypatch):
    api, other = replica(), replica()
    user, agent = api.user(), api.call("POST", "/v1/keys", json={"name": "booking"})
    other.decide(user, PHONE, key=agent["key"])
    second, revoke = api.user("u2"), keys.revoke
    with ThreadPoolExecutor(1) as pool:
        racing = []

        def revoke_after_a_call(connection, key_id):
            """The call comes after the search for escalations to withdraw. SQLite makes it wait."""
            options = {"key": agent["key"], "json": asking(second, PHONE)}
            racing.append(pool.submit(other.request, "POST", "/v1/decisions", **options))
            if not api.runtime.database.is_sqlite:
                assert racing[0].result().status_code == 200
            revoke(connection, key_id)

        monkeypatch.setattr(keys, "revoke", revoke_after_a_call)
        api.call("DELETE", f"/v1/keys/{agent['id']}")
    assert racing[0].result().status_code in (200, 401)
    assert [api.items(f"/v1/users/{each}/escalations") for each in (user, second)] == [[], []]


def test_users_take_turns_in_a_queue_and_none_can_fill_it():
    order, release = [], threading.Event()

    async def main():
        queue = UserQueue("test", threads=1, wait_seconds=30, most_each=4)

        def job(user):
            return queue.run([user], lambda: release.wait() and order.append(user))

        waiting = asyncio.gather(*map(job, "aaaaabbc"), return_exceptions=True)
        await asyncio.sleep(0)
        release.set()
        assert [isinstance(each, Unavailable) for each in await waiting] == [False] * 4 + [True] + [False] * 3
        await job("a")

    asyncio.run(main())
    assert "".join(order) == "abcabaaa"
