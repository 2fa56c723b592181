"""Replicas, workers and the database are killed under load, and every acknowledgement must still hold."""

import sys
from contextlib import closing, contextmanager

import pytest

from tests.faults.fleet import REPLICAS, WORKERS, Fleet
from tests.faults.ledger import Ledger
from tests.faults.load import Load
from tests.faults.promises import EVERYONE, Stored, broken
from tests.support.api import eventually

# These must happen before the first fault and again after each, so that no promise is kept for want of a case.
# Twice, because the first may have begun before.
EVERY_KIND = dict.fromkeys(
    [
        "judgment",
        "judgment revoked",
        "key revoked",
        "remembered answer",
        "one-time answer",
        "long poll",
        "single with Idempotency-Key",
        "single without Idempotency-Key",
        "batch with Idempotency-Key",
        "batch without Idempotency-Key",
    ],
    2,
)


def up_to_date(api, user):
    return api.call("GET", f"/v1/users/{user}/ontology")["up_to_date"]


@contextmanager
def under_load(database_url, folder):
    """Checks the promises on leaving."""
    ledger = Ledger()
    with closing(Fleet(database_url, folder)) as fleet:
        fleet.start(*REPLICAS, *WORKERS)
        with Load(fleet, ledger).running() as load:
            load.wait_for(EVERY_KIND)
            yield fleet, load, ledger
        eventually(lambda: all(up_to_date(fleet.api, user) for user in EVERYONE))
        breaches = broken(ledger, Stored(fleet.api))
        assert not breaches, f"broken: {', '.join(breaches)}"
        assert ledger.counts()["cut off"], "no request was under way at any kill"
        for process in fleet.running.values():
            assert process.api.request("GET", "/readyz").is_success


def kill_a_replica_and_the_workers(fleet, load):
    load.wait_until_busy("replica-1")
    fleet.kill("replica-1", "worker-1")
    fleet.kill_holding_a_claim("worker-2")
    load.wait_for(EVERY_KIND)


def assert_only_503(load, ledger):
    began = ledger.tick()
    load.wait_for({"503": 50})
    assert {exchange.status for exchange in ledger.exchanges if exchange.sent > began} == {503}


@pytest.mark.skipif(sys.platform != "linux", reason="PostgreSQL's processes are found in /proc")
def test_nothing_acknowledged_is_lost_on_postgresql(own_cluster, tmp_path):
    with under_load(own_cluster.url(), tmp_path) as (fleet, load, ledger):
        kill_a_replica_and_the_workers(fleet, load)
        fleet.start("replica-1", *WORKERS)
        load.wait_for(EVERY_KIND)

        # No process of Ariel's is restarted from here on.
        own_cluster.kill()
        assert_only_503(load, ledger)
        own_cluster.start()
        load.wait_for(EVERY_KIND)

        with own_cluster.frozen():
            assert_only_503(load, ledger)
        load.wait_for(EVERY_KIND)


def test_nothing_acknowledged_is_lost_on_sqlite(tmp_path):
    with under_load(f"sqlite:///{tmp_path}/ariel.db", tmp_path) as (fleet, load, _):
        kill_a_replica_and_the_workers(fleet, load)

        # SQLite lives in the processes, so killing the last one kills it: the next must recover its log.
        load.wait_until_busy("replica-2")
        fleet.kill("replica-2")
        fleet.start(*REPLICAS, *WORKERS)
        load.wait_for(EVERY_KIND)
