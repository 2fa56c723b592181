from types import SimpleNamespace

import pytest

from ariel import records
from ariel.services.escalations.close import expire
from ariel.services.operations import retention
from ariel.store.tables import decisions
from tests.support.api import eventually, flow
from tests.support.calls import answer_once, outcome, rebuild
from tests.support.clock import advance
from tests.support.refusals import nothing_stored, stored

PHONE = flow()
USER = "/v1/users/u1"


@pytest.fixture
def later(monkeypatch):
    """Moves the clock, and with it the time in new ids, which is what retention goes by."""

    def move(**duration):
        advance(monkeypatch, **duration)
        monkeypatch.setattr(records, "time", SimpleNamespace(time_ns=lambda: int(records.now().timestamp() * 1e9)))
        monkeypatch.setattr(records, "_last_tick", 0)

    return move


def apply(api):
    while retention.apply_retention(api.runtime):
        pass


def ids(api, path, field="id"):
    return [item[field] for item in api.items(path)]


def infer(api, recipient):
    api.judge("u1", flow("home address", recipient))
    made = api.decide("u1", flow("city", recipient))
    assert outcome(made) == ("allow", "implied")
    return made


def test_only_what_is_past_the_period_goes_and_nothing_without_one(replica, later, monkeypatch):
    api = replica(retention_days=30, escalation_seconds=20 * 86400)
    user = api.user()
    api.judge(user, PHONE, "inappropriate")
    api.call("DELETE", f"{USER}/judgments/{api.judge(user, PHONE)['id']}")
    old = infer(api, "courier")
    [review] = api.items(f"{USER}/reviews")
    api.call("POST", f"{USER}/reviews/{review['id']}/judgment", json={"judgment": "appropriate"})
    api.answer(api.decide(user, flow("name", "hotel"), infer=False))
    api.call("DELETE", f"/v1/escalations/{api.decide(user, flow('age', 'gym'), infer=False)['escalation']['id']}")
    closed_later, pending = api.decide(user, flow("glim", "bank")), api.decide(user, flow("blick", "school"))
    later(days=2)
    api.answer(closed_later, remember=False)
    recent = infer(api, "florist")
    api.items(f"{USER}/reviews")
    later(days=27, hours=23)
    with nothing_stored(api):
        apply(api)

    later(hours=2)
    with nothing_stored(api):
        apply(replica())
    before = stored(api)
    monkeypatch.setattr(retention, "_AT_ONCE", 2)
    assert retention.apply_retention(api.runtime)
    assert len(stored(api)["decisions"]) == len(before["decisions"]) - 2
    apply(api)
    assert {name for name, rows in stored(api).items() if rows != before[name]} == {
        "decisions",
        "escalations",
        "reviews",
    }
    assert api.items(f"{USER}/decisions") == [recent]
    assert api.request("GET", f"/v1/decisions/{old['id']}").status_code == 404
    assert ids(api, f"{USER}/escalations?status=all") == [each["escalation"]["id"] for each in (pending, closed_later)]
    assert [each["decision_id"] for each in api.call("GET", f"{USER}/export")["reviews"]] == [recent["id"]]

    expire(api.runtime)
    later(days=31)
    apply(api)
    assert [stored(api)[name] for name in ("decisions", "escalations", "reviews")] == [[], [], []]
    assert outcome(api.decide(user, flow("name", "hotel"))) == ("allow", "exact")


def test_an_old_version_stays_while_it_is_in_force_or_a_kept_decision_names_it(replica, later, monkeypatch):
    def build(user, data_type):
        api.judge(user, flow(data_type))
        rebuild(api, monkeypatch)

    def versions(user):
        apply(api)
        return ids(api, f"/v1/users/{user}/ontology/versions", "version")

    api = replica(retention_days=30)
    for user in api.user("u1"), api.user("u2"):
        build(user, "name")
        api.decide(user, flow("name"))
        build(user, "age")
    later(days=20)
    assert api.decide("u1", flow("name"))["ontology_version"] == 2
    for user, data_type in ("u1", "city"), ("u1", "email"), ("u2", "city"):
        build(user, data_type)
    later(days=20)
    assert (versions("u1"), versions("u2")) == ([4, 3, 2], [3])
    later(days=20)
    assert (versions("u1"), versions("u2")) == ([4], [3])
    assert replica().decide("u1", flow("name"))["ontology_version"] == 4
    build("u1", "postcode")
    assert versions("u1") == [5, 4]


def test_the_shortest_period_spares_what_a_retry_or_a_one_time_no_needs(replica, later):
    api, retry = replica(retention_days=1e-6), {"Idempotency-Key": "k"}
    user, city = api.user(), flow("city", "courier")
    api.judge(user, flow("home address", "courier"))
    api.answer(api.decide(user, city, infer=False), "inappropriate", remember=False)
    answer_once(api, user, flow("glim"))
    first = api.decide(user, flow("glim"), headers=retry)
    assert outcome(first) == ("allow", "answered_once")
    later(minutes=9)
    apply(api)
    assert api.decide(user, flow("glim"), headers=retry) == first
    later(minutes=5)
    apply(api)
    assert outcome(replica().decide(user, city)) == ("deny", "answered_once")

    later(minutes=2)
    apply(api)
    assert api.request("GET", f"/v1/decisions/{first['id']}").status_code == 404
    assert api.decide(user, flow("glim"), headers=retry)["decision"] == "escalate"


def test_an_open_review_goes_with_its_decision_and_can_be_answered_until_then(replica, later):
    api = replica(retention_days=2)
    api.user()
    infer(api, "courier"), infer(api, "florist")
    later(days=1)
    answered, left_open = ids(api, f"{USER}/reviews")
    later(days=1, hours=1)
    assert retention.apply_retention(api.runtime)
    assert stored(api)["decisions"] == []
    api.call("POST", f"{USER}/reviews/{answered}/judgment", json={"judgment": "inappropriate"})
    apply(api)
    assert api.items(f"{USER}/reviews") == []
    assert [each["status"] for each in api.call("GET", f"{USER}/export")["reviews"]] == ["overturned"]
    with nothing_stored(api):
        gone = api.request("POST", f"{USER}/reviews/{left_open}/judgment", json={"judgment": "appropriate"})
    assert gone.status_code == 404


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_worker_applies_it_and_passes_over_rows_that_others_hold(api, start, later):
    later(days=-2)
    api.judge(api.user(), PHONE)
    held, _ = api.decide("u1", PHONE), api.decide("u1", PHONE)
    later(days=2)
    recent = api.decide("u1", PHONE)
    with api.runtime.database.write() as connection:
        connection.execute(decisions.select().where(decisions.c.id == held["id"]).with_for_update())
        start("worker", retention_days=1).ready()
        eventually(lambda: api.items(f"{USER}/decisions") == [recent, held])
