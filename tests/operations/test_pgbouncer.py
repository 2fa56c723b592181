import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from ariel.worker.loop import working
from tests.support.api import eventually, flow
from tests.support.pgbouncer import pooled

pytestmark = [pytest.mark.no_tables, pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)]


@pytest.fixture
def pooled_url(cluster, database_url):
    with pooled(cluster, database_url) as url:
        yield url


def test_migrating_deciding_answering_and_building_work_in_transaction_mode(pooled_url, replica):
    api = replica(database_url=pooled_url)

    def live(user):
        key = api.key(user_id=api.user(user))
        api.answer(api.decide(user, flow(), key=key))
        for number in range(20):
            headers = {"Idempotency-Key": str(number)} if number % 2 else {}
            assert api.decide(user, flow(), key=key, headers=headers)["decision"] == "allow"
        eventually(lambda: api.call("GET", f"/v1/users/{user}/ontology")["version"])
        return len(api.items(f"/v1/users/{user}/decisions"))

    with working(api.runtime), ThreadPoolExecutor(4) as pool:
        assert list(pool.map(live, ["u1", "u2", "u3", "u4"])) == [21] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="PostgreSQL's processes are found in /proc")
def test_no_decision_waits_for_ever_for_a_frozen_server_behind_it(own_cluster, replica, monkeypatch):
    with pooled(own_cluster, own_cluster.url()) as url:
        api = replica(database_url=url)
        key = api.key(user_id=api.user())
        api.decide("u1", flow(), key=key)
        with own_cluster.frozen(), monkeypatch.context() as patch:
            patch.setattr("ariel.store.decision_writer._WAIT_SECONDS", 0.2)
            for _ in range(2):  # The second has to connect anew.
                answer = api.request("POST", "/v1/decisions", key=key, json={"user_id": "u1", "flow": flow()})
                assert answer.status_code == 503
        assert api.decide("u1", flow(), key=key)["decision"] == "escalate"


def test_a_direct_connection_still_prepares_its_statements(api):
    with api.runtime.database.read() as connection:
        for _ in range(10):
            prepared = connection.exec_driver_sql("SELECT count(*) FROM pg_prepared_statements").scalar()
    assert prepared
