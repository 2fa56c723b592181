import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa
from prometheus_client import REGISTRY

from ariel.records import now
from ariel.services.escalations.close import expire
from ariel.services.ontologies import rebuild
from ariel.store import builds, escalations, jobs, tables
from ariel.worker.loop import working
from tests.support.api import eventually, flow


class Clock:
    def __init__(self):
        self.moment = now()

    def advance(self, seconds):
        self.moment += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    """Stops the time that delays, leases and expiry are measured by."""
    clock = Clock()
    for module in (rebuild, builds, jobs, escalations):
        monkeypatch.setattr(module, "now", lambda: clock.moment)
    return clock


def ontology(api, user="u1"):
    return api.call("GET", f"/v1/users/{user}/ontology")


def versions(api, user="u1"):
    return [item["version"] for item in api.items(f"/v1/users/{user}/ontology/versions")]


def data_types(api, user="u1"):
    return {term for level in ontology(api, user)["ladders"]["data_type"] for term in level["terms"]}


def catch_up(api, clock):
    clock.advance(1)
    while rebuild.rebuild_next(api.runtime):
        pass


def begin_build(api, clock, after=1):
    """A worker's steps up to publishing."""
    clock.advance(after)
    claimed = rebuild.claim(api.runtime)
    return claimed, rebuild.build(api.runtime, claimed)


def stored_statuses(api):
    with api.runtime.database.read() as connection:
        return sorted(connection.scalars(sa.select(tables.escalations.c.status)))


def test_the_running_worker_follows_the_history_and_expires_questions(replica):
    api = replica(escalation_seconds=0.01)
    with working(api.runtime):
        judgment = api.judge(api.user(), flow("name"))
        eventually(lambda: data_types(api) == {"name"})
        assert ontology(api)["up_to_date"]

        api.call("DELETE", f"/v1/users/u1/judgments/{judgment['id']}")
        eventually(lambda: not data_types(api))
        assert versions(api) == [2, 1]

        api.decide("u1", flow())
        eventually(lambda: stored_statuses(api) == ["expired"])


def test_a_burst_causes_one_rebuild_and_an_endless_one_does_not_starve_it(api, clock):
    api.user()
    for number in range(10):
        api.judge("u1", flow(f"data {number}"))
        clock.advance(0.2)
        assert not rebuild.rebuild_next(api.runtime)
    assert not ontology(api)["up_to_date"]
    catch_up(api, clock)
    assert (versions(api), len(data_types(api)), ontology(api)["up_to_date"]) == ([1], 10, True)

    for number in range(30):
        api.judge("u1", flow(f"more data {number}"))
        clock.advance(0.2)
        rebuild.rebuild_next(api.runtime)
    assert versions(api) == [2, 1]


def test_workers_at_once_claim_each_user_once(replica, clock):
    workers = [replica() for _ in range(3)]
    names = [f"u{number}" for number in range(8)]
    for name in names:
        workers[0].judge(workers[0].user(name), flow())
    clock.advance(1)
    together = threading.Barrier(len(workers))

    def claim_all(worker):
        together.wait()
        return [claimed.user_id for claimed in iter(lambda: rebuild.claim(worker.runtime), None)]

    with ThreadPoolExecutor(len(workers)) as pool:
        assert sorted(name for claimed in pool.map(claim_all, workers) for name in claimed) == names


def test_a_dead_workers_claim_is_taken_over_when_its_lease_ends(api, clock):
    api.judge(api.user(), flow("name"))
    late = begin_build(api, clock)
    clock.advance(api.runtime.settings.lease_seconds - 1)
    assert not rebuild.rebuild_next(api.runtime)

    catch_up(api, clock)
    assert data_types(api) == {"name"}
    rebuild.publish(api.runtime, *late)
    assert versions(api) == [1]


def test_a_slow_build_never_overwrites_a_newer_one(api, clock):
    api.judge(api.user(), flow("name"))
    slow = begin_build(api, clock)
    api.judge("u1", flow("age"))
    newer = begin_build(api, clock, after=api.runtime.settings.lease_seconds)

    rebuild.publish(api.runtime, *newer)
    rebuild.publish(api.runtime, *slow)
    assert (versions(api), data_types(api), ontology(api)["up_to_date"]) == ([1], {"name", "age"}, True)


def test_a_change_during_a_build_gets_a_build_of_its_own(api, clock):
    api.judge(api.user(), flow("name"))
    begun = begin_build(api, clock)
    api.judge("u1", flow("age"))
    rebuild.publish(api.runtime, *begun)
    assert (data_types(api), ontology(api)["up_to_date"]) == ({"name"}, False)

    catch_up(api, clock)
    assert (data_types(api), ontology(api)["up_to_date"]) == ({"name", "age"}, True)


def failing_users(api):
    """By the query that operators are given."""
    with api.runtime.database.read() as connection:
        return connection.execute(sa.text("SELECT user_id, failures FROM jobs WHERE failures > 0")).all()


def test_one_users_failure_backs_off_and_blocks_nobody(api, clock, monkeypatch):
    attempts, build = [], rebuild.build

    def failing_for_u1(runtime, claimed):
        if claimed.user_id == "u1":
            attempts.append(clock.moment)
            raise ArithmeticError
        return build(runtime, claimed)

    monkeypatch.setattr(rebuild, "build", failing_for_u1)
    counted = REGISTRY.get_sample_value("ariel_ontology_build_failures_total")
    api.judge(api.user("u1"), flow())
    clock.advance(1)
    api.judge(api.user("u2"), flow())
    catch_up(api, clock)
    assert (versions(api, "u1"), versions(api, "u2")) == ([], [1])

    for pause in (1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300):
        clock.advance(pause - 0.5)
        assert not rebuild.rebuild_next(api.runtime)
        clock.advance(0.5)
        assert rebuild.rebuild_next(api.runtime)
    assert REGISTRY.get_sample_value("ariel_ontology_build_failures_total") - counted == len(attempts) == 12
    assert api.decide("u1", flow())["decision"] == "allow"
    assert failing_users(api) == [("u1", 12)]

    monkeypatch.setattr(rebuild, "build", build)
    clock.advance(300)
    catch_up(api, clock)
    assert (versions(api, "u1"), failing_users(api)) == ([1], [])


def test_erasure_during_a_build_leaves_nothing_even_for_a_new_user_with_that_id(api, clock):
    api.judge(api.user(), flow("diagnosis"))
    begun = begin_build(api, clock)
    api.call("DELETE", "/v1/users/u1")
    rebuild.publish(api.runtime, *begun)
    with api.runtime.database.read() as connection:
        assert connection.execute(sa.select(tables.ontologies)).all() == []

    api.judge(api.user(), flow("name"))
    rebuild.publish(api.runtime, *begun)
    assert versions(api) == []
    catch_up(api, clock)
    assert data_types(api) == {"name"}


def test_versions_are_immutable_and_named_on_decisions(api, clock):
    api.judge(api.user(), flow("name"))
    made = [api.decide("u1", flow("name"))]
    catch_up(api, clock)
    first = ontology(api)
    made.append(api.decide("u1", flow("name")))
    api.judge("u1", flow("age"), "inappropriate")
    catch_up(api, clock)
    made.append(api.decide("u1", flow("name")))

    assert [decision["ontology_version"] for decision in made] == [None, 1, 2]
    assert [api.call("GET", f"/v1/decisions/{decision['id']}") for decision in made] == made
    assert api.call("GET", "/v1/users/u1/ontology/versions/1") == first | {"up_to_date": False}
    assert ontology(api)["ladders"] != first["ladders"]


def test_expiry_closes_only_overdue_questions_and_leaves_no_judgment(replica, clock):
    api, patient = replica(escalation_seconds=3600), replica(escalation_seconds=3 * 3600)
    overdue = api.decide(api.user(), flow("name"))["escalation"]["id"]
    api.answer(api.decide("u1", flow("city")), remember=False)
    patient.decide("u1", flow("age"))
    clock.advance(2 * 3600)
    expire(api.runtime)

    assert stored_statuses(api) == ["approved", "expired", "pending"]
    late = api.request("POST", f"/v1/escalations/{overdue}/judgment", json={"judgment": "appropriate"})
    assert late.status_code == 409
    assert api.items("/v1/users/u1/judgments?status=all") == []
