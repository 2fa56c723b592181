"""Forgetting keeps an answer's text, deleting and erasure do not."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from ariel import limits
from ariel.services.accounts.erasure import finish_erasures
from ariel.services.ontologies import rebuild
from ariel.store import database
from tests.support.api import eventually, flow
from tests.support.pages import text

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def in_files(folder):
    return sum(each.read_bytes().count(b"canary") for each in folder.glob("ariel.db*"))


def in_export(api):
    return json.dumps(api.call("GET", "/v1/users/u1/export")).count("canary")


def test_forgetting_says_that_the_text_is_kept_and_offers_to_delete_it(api, person, tmp_path):
    secret = flow("canary and city")
    api.judge("u1", flow("name"))
    api.judge("u1", secret, "inappropriate")
    refusal = api.judge("u1", secret, "inappropriate")
    eventually(lambda: rebuild.rebuild_next(api.runtime))
    cited = api.decide("u1", flow("city"))
    assert "canary" in json.dumps(cited)

    page = person.follow(person.post(f"/answers/{refusal['id']}/forget"))

    assert "keeps its text" in text(page) and "canary" in person.get("/forgotten").text
    under_way = eventually(lambda: rebuild.claim(api.runtime))
    built = rebuild.build(api.runtime, under_way)
    delete = re.search('href="(/forgotten/.*?)"', page.text)[1]
    assert "deleted for good" in text(person.follow(person.post(delete)))
    rebuild.publish(api.runtime, under_way, built)
    assert (in_export(api), in_files(tmp_path)) == (0, 0)
    assert "can no longer be undone" in text(person.undo(page))
    for path in ("/", "/ladders", "/ladders/versions", f"/activity/{cited['id']}"):
        assert person.get(path).status_code == 200
    eventually(lambda: rebuild.rebuild_next(api.runtime))
    assert (in_export(api), api.decide("u1", flow("name"))["decision"]) == (0, "allow")


@sqlite_only
def test_deleting_a_withdrawn_approval_ends_ask_me_and_says_so_first(api, replica, person):
    other = replica()
    api.judge("u1", flow("home address"))
    approval = api.judge("u1", flow("city"))["id"]
    assert person.post(f"/forgotten/{approval}").status_code == 409
    api.call("DELETE", f"/v1/users/u1/judgments/{approval}")
    assert other.decide("u1", flow("city"), dry_run=True)["reason"] == "withdrawn"
    assert "your other answers may allow it" in text(person.get(f"/forgotten/{approval}"))

    api.call("DELETE", f"/v1/users/u1/judgments/{approval}?erase=true")

    assert other.decide("u1", flow("city"), dry_run=True)["reason"] == "outdated_ontology"
    eventually(lambda: rebuild.rebuild_next(api.runtime))
    assert other.decide("u1", flow("city"))["decision"] == "allow"


@sqlite_only
def test_a_standing_approval_that_is_erased_leaves_every_replica(api, replica):
    other, approval = replica(), api.judge(api.user(), flow())["id"]
    api.judge("u1", flow("salary", "bank"), "inappropriate")
    assert other.decide("u1", flow())["decision"] == "allow"
    api.call("DELETE", f"/v1/users/u1/judgments/{approval}?erase=true")
    assert other.decide("u1", flow())["decision"] == "escalate"


@sqlite_only
def test_erasure_leaves_no_text_in_sqlites_files(api, person, tmp_path):
    """Rows of two users that grow among each other make pages split, which leaves copies behind."""
    api.user("u2")
    for turn in range(12):
        for user, word in (("u1", "canary"), ("u2", "other")):
            rows = [{"flow": flow(f"{word} {n} " * (1 + n % 9)), "judgment": "inappropriate"} for n in range(turn + 20)]
            api.call("POST", f"/v1/users/{user}/judgments/import", json=rows)
    assert in_files(tmp_path)

    assert "is erased" in text(person.follow(person.post("/settings/erase", confirm="erase")))

    assert in_files(tmp_path) == 0
    assert len(api.items("/v1/users/u2/judgments?status=standing")) == 31


@sqlite_only
def test_the_worker_scrubs_a_file_that_was_too_large_or_in_use(replica, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SCRUB_AT_ONCE_BYTES", 0)
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.1)
    api = replica()
    api.judge(api.user(), flow("canary"))
    with closing(sqlite3.connect(tmp_path / "ariel.db")) as backup:
        backup.executescript("BEGIN; SELECT * FROM judgments")
        api.call("DELETE", "/v1/users/u1")
        finish_erasures(api.runtime)
        assert in_files(tmp_path)

    finish_erasures(api.runtime)

    assert in_files(tmp_path) == 0
