import sqlalchemy as sa

from ariel.services.operations.retention import forget_expired
from ariel.store.tables import attempts
from tests.support.api import flow
from tests.support.calls import UNSETTLED, answer_once, asking, at_once, batch, outcome
from tests.support.clock import advance

PHONE, EMAIL = flow(), flow("email address")
ONCE = ("allow", "answered_once")
RETRY, ANOTHER = {"Idempotency-Key": "first"}, {"Idempotency-Key": "second"}


def test_a_retry_on_either_route_and_any_replica_gets_the_same_answer_and_stores_nothing(replica):
    api, other = replica(), replica()
    first, second = api.user(), api.user("u2")
    answer_once(api, first, PHONE)
    made = api.decide(first, PHONE, headers=RETRY, context={"task": "dinner", "tool": "book"})
    assert outcome(made) == ONCE
    assert other.decide(first, PHONE, headers=RETRY, context={"tool": "book", "task": "dinner"}) == made
    assert len(api.items(f"/v1/users/{first}/decisions")) == 2
    assert outcome(api.decide(first, PHONE)) == UNSETTLED

    answer_once(api, second, EMAIL)
    requests = [asking(second, EMAIL), asking(first, EMAIL), asking(second, EMAIL)]
    made = batch(api, requests, headers=ANOTHER)
    assert list(map(outcome, made)) == [ONCE, UNSETTLED, UNSETTLED]
    assert batch(other, requests, headers=ANOTHER) == made
    assert len(api.items(f"/v1/users/{second}/decisions")) == 3

    api.answer(made[1])
    api.judge(second, flow(data_subject="friend"))
    assert list(map(outcome, batch(other, requests, headers=ANOTHER))) == [ONCE, ("allow", "exact"), UNSETTLED]


def test_an_idempotency_key_belongs_to_one_caller_and_one_body(api):
    user, agent = api.user(), api.key()
    answer_once(api, user, PHONE, key=agent)
    assert api.request("POST", "/v1/decisions", key=agent, headers=RETRY, json=asking("u2", PHONE)).status_code == 404
    made = api.decide(user, PHONE, key=agent, headers=RETRY)
    assert outcome(made) == ONCE
    assert outcome(api.decide(user, PHONE, key=api.key(), headers=RETRY)) == UNSETTLED
    assert outcome(api.decide(user, EMAIL, headers=RETRY)) == UNSETTLED

    log = api.items(f"/v1/users/{user}/decisions")
    for path, body in [
        ("/v1/decisions", asking(user, EMAIL)),
        ("/v1/decisions", asking(api.user("u2"), PHONE)),
        ("/v1/decisions", asking(user, PHONE, ask=True)),
        ("/v1/decisions", asking(user, PHONE, context={"task": "another"})),
        ("/v1/decisions/batch", {"requests": [asking(user, PHONE)] * 2}),
        ("/v1/decisions/batch", {"requests": [asking(user, PHONE)], "together": True}),
    ]:
        refused = api.request("POST", path, key=agent, headers=RETRY, json=body)
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "Idempotency-Key")
    for bad in "", "k" * 256:
        refused = api.request("POST", "/v1/decisions", headers={"Idempotency-Key": bad}, json=asking(user, PHONE))
        assert refused.status_code == 422
    assert api.items(f"/v1/users/{user}/decisions") == log
    assert api.decide(user, PHONE, key=agent, headers=RETRY) == made


def test_a_retry_after_a_change_is_decided_afresh(api):
    user = api.user()
    agent = api.call("POST", "/v1/keys", json={"role": "agent", "name": "booking"})

    def retry():
        made = api.decide(user, PHONE, key=agent["key"], headers=RETRY)
        assert api.decide(user, PHONE, key=agent["key"], headers=RETRY) == made
        return made

    api.answer(retry())
    allowed = retry()
    assert outcome(allowed) == ("allow", "exact")
    api.user(user, conflicts="escalate")
    assert retry()["id"] != allowed["id"]
    refusal = api.judge(user, PHONE, "inappropriate")
    assert outcome(retry()) == ("deny", "exact")
    api.call("DELETE", f"/v1/users/{user}/judgments/{refusal['id']}")
    api.answer(retry(), remember=False)
    assert outcome(retry()) == ONCE
    api.call("DELETE", f"/v1/users/{user}")
    api.user(user)
    assert outcome(retry()) == UNSETTLED
    api.call("DELETE", f"/v1/keys/{agent['id']}")
    refused = api.request("POST", "/v1/decisions", key=agent["key"], headers=RETRY, json=asking(user, PHONE))
    assert refused.status_code == 401


def test_a_used_yes_still_counts_for_its_own_retries_until_the_user_says_no(api):
    user = api.user()
    answer_once(api, user, PHONE)
    seen = [api.decide(user, PHONE, headers=RETRY)]
    for conflicts in "escalate", "vote":
        api.user(user, conflicts=conflicts)
        seen.append(api.decide(user, PHONE, headers=RETRY))
    assert list(map(outcome, seen)) == [ONCE] * 3
    assert len({made["id"] for made in seen}) == 3

    # A second yes is for the request that asked for it, and a retry of the first must not take it.
    answer_once(api, user, PHONE)
    assert outcome(api.decide(user, PHONE, headers=RETRY)) == ONCE
    second = api.decide(user, PHONE, headers=ANOTHER)
    assert outcome(second) == ONCE
    assert outcome(api.decide(user, PHONE, headers=RETRY)) == ONCE
    assert api.decide(user, PHONE, headers=ANOTHER) == second

    answer_once(api, user, PHONE, "inappropriate")
    assert outcome(api.decide(user, PHONE, headers=RETRY)) == ("deny", "answered_once")

    answer_once(api, user, EMAIL)
    third = {"Idempotency-Key": "third"}
    assert outcome(api.decide(user, EMAIL, headers=third)) == ONCE
    api.judge(user, EMAIL, "inappropriate")
    assert outcome(api.decide(user, EMAIL, headers=third)) == ("deny", "exact")


def test_an_idempotency_key_lasts_ten_minutes_from_its_first_use(api, monkeypatch):
    def kept():
        forget_expired(api.runtime)
        with api.runtime.database.read() as connection:
            return len(connection.execute(sa.select(attempts)).all())

    user = api.user()
    answer_once(api, user, PHONE)
    made = api.decide(user, PHONE, headers=RETRY)
    api.decide(user, EMAIL, headers=ANOTHER)
    advance(monkeypatch, minutes=9)
    assert kept() == 2
    assert api.decide(user, PHONE, headers=RETRY) == made
    api.user(user, conflicts="escalate")
    assert outcome(api.decide(user, PHONE, headers=RETRY)) == ONCE

    advance(monkeypatch, minutes=1)
    assert outcome(api.decide(user, PHONE, headers=RETRY)) == UNSETTLED
    assert outcome(api.decide(user, flow("name"), headers=ANOTHER)) == UNSETTLED
    advance(monkeypatch, minutes=10)
    assert kept() == 0


def test_of_concurrent_calls_with_one_idempotency_key_one_is_decided(replica):
    replicas = [replica(), replica()]
    api = replicas[0]
    users = [api.user(f"u{number}") for number in range(6)]
    answer_once(api, users[0], PHONE)
    made = at_once(lambda each: each.decide(users[0], PHONE, headers=RETRY), replicas * 3)
    assert outcome(made[0]) == ONCE
    assert made == [made[0]] * 6

    def status(call):
        each, user, name = call
        headers = {"Idempotency-Key": name}
        return each.request("POST", "/v1/decisions", headers=headers, json=asking(user, EMAIL)).status_code

    for name in "abc":
        calls = [(each, user, name) for each, user in zip(replicas * 3, users, strict=True)]
        assert sorted(at_once(status, calls)) == [200] + [422] * 5
