import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from ariel.store.tables import metadata
from tests.store.dumps.make import FOLDER, USER, observe, stop_clock
from tests.support.api import flow
from tests.support.calls import rebuild
from tests.support.llm import FakeLlm

CURRENT = ScriptDirectory(Path(__file__).parents[2] / "migrations").get_current_head()
REVISIONS = sorted({CURRENT, *(path.name.partition(".")[0] for path in FOLDER.glob("*.sql"))})


def load(url, sql):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(sql)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(sql)


def without_new_fields(found, recorded):
    """A later Ariel may add fields, but may not drop or change one."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {name: without_new_fields(found[name], recorded[name]) for name in recorded if name in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(without_new_fields, found, recorded))
    return found


def without_grounds_for_asking(answers):
    """A question stays a question, but a later Ariel may know a better reason for it."""
    decided = [each["flow"] if each["decision"] == "escalate" else each for each in answers["decided"]]
    return answers | {"decided": decided}


@pytest.mark.parametrize("revision", REVISIONS)
@pytest.mark.no_tables
def test_a_dump_of_each_released_schema_migrates_reads_back_whole_and_decides_the_same(
    revision, database_url, replica, monkeypatch
):
    name = f"{revision}.{database_url.partition(':')[0]}"
    assert (FOLDER / f"{name}.sql").exists(), "run python -m tests.store.dumps.make"
    load(database_url, (FOLDER / f"{name}.sql").read_text(encoding="utf-8"))
    recorded = (FOLDER / f"{name}.json").read_text(encoding="utf-8")
    recorded = json.loads(recorded.replace('"stances":', '"attitudes":').replace('"aid":', '"llm":'))
    assert all(recorded["answers"]["rows"].values())
    recorded["answers"]["rows"].pop("outbox", None)  # Its rows became jobs, which test_jobs.py follows.
    if "retries" in recorded["answers"]["rows"]:
        recorded["answers"]["rows"]["attempts"] = recorded["answers"]["rows"].pop("retries")
    stop_clock(monkeypatch, datetime.fromisoformat(recorded["moment"]))

    with FakeLlm() as llm:
        api = replica(**llm.settings)
        with api.runtime.database.read() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        found = without_new_fields(observe(api, recorded["secrets"]), recorded["answers"])
        assert without_grounds_for_asking(found) == without_grounds_for_asking(recorded["answers"])

        # The stored draft and mapping still serve: the LLM is not asked for them again.
        api.judge("u1", flow("postcode", "courier"))
        rebuild(api, monkeypatch)
        ontology = api.call("GET", f"{USER}/ontology")
        assert (ontology["up_to_date"], ontology["generator"]) == (True, "llm")
        assert llm.of("generate") == []
        assert "glim" not in [call.data["term"] for call in llm.of("map")]
