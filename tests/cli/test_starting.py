import json
import re
import socket
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.errors import Invalid
from ariel.services.accounts.keys import create_first_admin_key
from ariel.settings import Settings, load_settings
from tests.support.api import eventually

pytestmark = pytest.mark.no_tables
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

BAD_VALUES = {
    "DATABASE_URL": ["mysql://ariel:secret@localhost/ariel", "sqlite:///:memory:"],
    "DATABASE_CONNECTIONS": ["many", "-3"],
    "ADMIN_KEY": ["too-short", "long-enough-but-for-its-end\n", "long-enough-but-naïve"],
    "PUBLIC_URL": ["example.org", "http://["],
    "ESCALATION_URL": ["https://example.org/questions"],
    "ESCALATION_SECONDS": ["-5", "1e30", "nan"],
    "LEASE_SECONDS": ["-5", "soon"],
    "CACHED_JUDGMENTS": ["-5"],
    "EMBEDDINGS": ["perhaps"],
    "LOG_LEVEL": ["loud"],
}


def test_a_bad_value_is_refused_by_name_and_not_repeated(monkeypatch):
    for name, values in BAD_VALUES.items():
        for value in values:
            monkeypatch.setenv(f"ARIEL_{name}", value)
            with pytest.raises(Invalid, match=f"^ARIEL_{name}: ") as refusal:
                load_settings()
            assert value.strip() not in str(refusal.value)
        monkeypatch.delenv(f"ARIEL_{name}")


def test_the_docs_name_every_setting():
    page = "".join((Path(__file__).parents[2] / "docs" / name).read_text() for name in ("operating.md", "sign-on.md"))
    assert set(re.findall(r"^\| `ARIEL_(\w+)`", page, re.MULTILINE)) == {name.upper() for name in Settings.model_fields}


@on_sqlite
def test_a_bad_value_stops_start_up_with_one_line(start, tmp_path):
    server = start("serve", lease_seconds="soon")
    assert server.child.wait(120) == 1
    assert re.fullmatch(r"ariel: ARIEL_LEASE_SECONDS: .+\n", server.output)
    assert not (tmp_path / "ariel.db").exists()


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Invalid, match=f"cannot listen on 127.0.0.1:{port}"):
            CliRunner().invoke(app, ["serve", "--port", str(port)], catch_exceptions=False)


@on_sqlite
def test_the_first_start_prints_an_admin_key_once_and_the_shell_replaces_it(start, replica, database_url):
    def keys(*arguments):
        env = {"ARIEL_DATABASE_URL": database_url}
        return CliRunner().invoke(app, ["keys", *arguments], env=env, catch_exceptions=False).stdout

    both = [start("serve", admin_key="") for _ in range(2)]
    eventually(lambda: all(" is at " in server.output for server in both), 120)
    [lost] = re.findall(r"ariel_[0-9a-f]{64}", "".join(server.output for server in both))
    api = both[0].ready().api
    [listed] = api.items("/v1/keys", key=lost)

    new = keys("create", "--role", "admin", "--name", "replacement").strip()
    keys("revoke", listed["id"])
    assert [api.request("GET", "/v1/keys", key=key).status_code for key in (lost, new)] == [401, 200]
    [remaining] = map(json.loads, keys("list").splitlines())
    assert remaining["name"] == "replacement"
    assert new not in keys("list")

    keys("revoke", remaining["id"])
    assert create_first_admin_key(replica(admin_key=None).runtime) is None
