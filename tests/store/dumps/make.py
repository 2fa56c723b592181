"""Dumps the current schema on both databases, with made-up data in every table, and records what the API says of it.

Run `python -m tests.store.dumps.make` after adding a migration. Leave the dumps of released schemas as they are, and
delete those of a schema that never was.
"""

import json
import re
import sqlite3
import subprocess
import tempfile
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from starlette.testclient import TestClient

from ariel import records
from ariel.api.app import create_app, state_for
from ariel.services.accounts import sessions
from ariel.services.ontologies.llm_drafts import write_next_draft
from ariel.services.runtime import Runtime
from ariel.settings import Settings
from tests.support import postgres
from tests.support.api import ADMIN_KEY, Api, flow
from tests.support.calls import add_party_and_receipt, answer_once, rebuild
from tests.support.llm import FakeLlm
from tests.support.refusals import stored

FOLDER = Path(__file__).parent
USER = "/v1/users/u1"
RETRY = {"Idempotency-Key": "made up"}
LISTS = ("judgments?status=all", "escalations?status=all", "decisions", "reviews", "pins", "sessions", "contradictions")
PATHS = ("/v1/keys", USER, f"{USER}/ontology/versions", f"{USER}/export", *(f"{USER}/{name}" for name in LISTS))
ASKED = (
    flow(),
    flow("Größe, 'quoted' 100% \\ 🙂", "tailor"),
    flow("street name", "courier"),
    flow("full name", "hotel"),
    flow("full name", "hotel"),
    flow("age", "gym"),
    flow("glim", "landlord"),
    flow("home address", "landlord"),
    flow("email address"),
)


def stop_clock(monkeypatch, moment):
    """Nothing in a dump expires, and new ids sort after its own, whatever today's date is."""
    monkeypatch.setattr(records, "datetime", SimpleNamespace(now=lambda zone: moment))
    monkeypatch.setattr(records, "time", SimpleNamespace(time_ns=lambda: int(records.now().timestamp() * 1e9)))
    monkeypatch.setattr(records, "_last_tick", 0)


def fill(api, monkeypatch):
    """Returns the secrets that it made."""
    user = api.user()
    api.call("PUT", USER, json={"domain": "made-up errands"})
    agent = api.key(user_id=user)
    revoked = api.call("POST", "/v1/keys", json={"role": "user", "name": "lost", "user_id": user})
    api.call("DELETE", f"/v1/keys/{revoked['id']}")
    api.call("POST", f"{USER}/pins", json={"parameter": "data_type", "term": "calendar", "level": 5})
    api.judge(user, flow(), "inappropriate")
    api.judge(user, flow())
    api.call("DELETE", f"{USER}/judgments/{api.judge(user, flow('age', 'gym'))['id']}")
    api.judge(user, ASKED[1], "inappropriate")
    api.judge(user, flow("home address", "courier"))
    api.judge(user, flow("city", "courier"), "inappropriate")
    api.judge(user, flow("city", "landlord"), "inappropriate")
    for _ in range(2):
        rebuild(api, monkeypatch)
        write_next_draft(api.runtime)
    answer_once(api, user, flow("full name", "hotel"), key=agent)
    for data_type in "glim", "home address":
        api.decide(user, flow(data_type, "landlord"), key=agent, context={"task": "rent a flat"})
    api.items(f"{USER}/reviews")
    result = {"tool": "get_mail", "server": {"name": "mail"}, "arguments": {"id": "m-17"}, "result": "See you."}
    api.request("POST", "/v1/results", key=agent, json={"user_id": user, **result})
    [contradiction] = api.items(f"{USER}/contradictions")
    api.call("POST", f"{USER}/contradictions/{contradiction['id']}/resolution", json={"resolution": "keep"})
    add_party_and_receipt(api, user)
    api.call("POST", "/v1/rules", json={"name": "No passwords", "effect": "deny", "data_type": "password"})
    link = api.call("POST", f"{USER}/links")["url"].rpartition("/")[2]
    session = sessions.sign_in_by_link(api.runtime, link)
    api.decide(user, flow(), key=agent, headers=RETRY)
    return {"agent": agent, "revoked": revoked["key"], "session": session}


def observe(api, secrets):
    """What must be the same after any migration. It decides, so it changes the database."""

    def ruling(asked):
        made = api.decide("u1", asked, key=secrets["agent"])
        cited = [each["judgment_id"] for each in made["precedents"]]
        return {"flow": asked, "decision": made["decision"], "reason": made["reason"], "precedents": cited}

    return {
        "rows": {name: len(rows) for name, rows in stored(api).items()},
        **{path: api.call("GET", path) for path in PATHS},
        "revoked": api.request("GET", USER, key=secrets["revoked"]).status_code,
        "session": sessions.find_session(api.runtime, secrets["session"]).id,
        "retry": api.decide("u1", flow(), key=secrets["agent"], headers=RETRY),
        "decided": [ruling(asked) for asked in ASKED],
    }


def dump(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(sa.make_url(url).database)) as connection:
            return "\n".join(connection.iterdump()) + "\n"
    command = [postgres.binaries() / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    # Without psql's own commands, any driver can load it.
    return re.sub(r"(?m)^(--.*|\\.*|)\n", "", subprocess.check_output(command, encoding="utf-8"))


@contextmanager
def serving(url, llm):
    # No worker runs, so the webhook's events stay queued.
    webhook = {"webhook_url": llm.settings["llm_base_url"], "webhook_secret": "c2VjcmV0" * 4}
    settings = Settings(database_url=url, admin_key=ADMIN_KEY, embeddings=False, **llm.settings, **webhook)

    @asynccontextmanager
    async def lifespan(_):
        yield state_for(runtime)

    with closing(Runtime.open(settings, deciding=True)) as runtime, TestClient(create_app(lifespan)) as http:
        api = Api(http)
        api.runtime = runtime
        yield api


def make(url):
    with pytest.MonkeyPatch.context() as monkeypatch, FakeLlm() as llm, serving(url, llm) as api:
        stop_clock(monkeypatch, datetime(2026, 1, 5, 9, 30, tzinfo=UTC))
        secrets = fill(api, monkeypatch)
        api.runtime.key_use.close()  # Stores when the keys were last used.
        assert [name for name, rows in stored(api).items() if not rows] == [], "fill() must reach every table"
        with api.runtime.database.read() as connection:
            name = f"{connection.scalar(sa.text('SELECT version_num FROM alembic_version'))}.{url.partition(':')[0]}"
        sql = f"-- Made-up data, written by make.py.\n{dump(url)}"
        recorded = {"moment": records.now().isoformat(), "secrets": secrets, "answers": observe(api, secrets)}
    (FOLDER / f"{name}.sql").write_text(sql, encoding="utf-8")
    (FOLDER / f"{name}.json").write_text(json.dumps(recorded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(f"sqlite:///{folder}/ariel.db")
    cluster = postgres.Cluster()
    try:
        make(cluster.url())
    finally:
        cluster.remove()
