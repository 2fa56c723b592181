"""Processes are shared, so they all serve one user, who is erased after each test."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import cache

import httpx
import pytest

from ariel_client.mcp.command import main
from tests.client.mcp.proxies import HEADER, SERVER, lines, session

USER = "mcp-user"
DECLARATIONS = """
name = "booking service"

[tools.book]
to = "restaurant"
purpose = "table reservation"
not_personal = ["time"]
sends.phone = "phone number"

[tools.mail]
to_argument = "address"
subject = "my child"
sends.body = ["home address", "full name"]
"""


@pytest.fixture(scope="session")
def runs_file(tmp_path_factory):
    return tmp_path_factory.mktemp("mcp") / "runs"


@pytest.fixture
def runs(runs_file):
    """Reads the arguments of each run of a tool's body in this test."""
    runs_file.write_text("")
    return lambda: lines(runs_file)


@pytest.fixture(scope="session")
def http_server(runs_file):
    with socket.create_server(("127.0.0.1", 0)) as port:
        environment = os.environ | {"RUNS": str(runs_file)}
        with subprocess.Popen([*SERVER, str(port.fileno())], env=environment, pass_fds=[port.fileno()]) as process:
            url = f"http://127.0.0.1:{port.getsockname()[1]}"
            httpx.get(url, timeout=120)  # A client whose first request is slow falls back to an older revision.
            yield url
            process.kill()


@pytest.fixture(scope="module")
def proxy(server, http_server, runs_file):
    config = runs_file.with_name("declarations.toml")
    config.write_text(DECLARATIONS)
    ariel = {"ARIEL_URL": server.url, "ARIEL_KEY": server.api.key(), "ARIEL_USER_ID": USER}
    environment = ariel | {"RUNS": str(runs_file), "SERVER_TOKEN": "s3cret"}
    upstreams = {"stdio": ["--", *SERVER], "http": ["--url", f"{http_server}/mcp", *HEADER]}

    @cache
    def open_proxy(transport, *, waits):
        # Four processes cover both transports, with and without a wait, and with and without a handshake.
        mode = "legacy" if waits == (transport == "http") else "auto"
        arguments = ["--no-read", "--config", config, *([] if waits else ["--wait", "0"]), *upstreams[transport]]
        return stack.enter_context(session(arguments, environment, mode))

    with ExitStack() as stack:
        yield open_proxy


@pytest.fixture
def user(person):
    person.id = person.api.user(USER)
    yield person
    person.api.call("DELETE", f"/v1/users/{USER}")


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command in this process. Returns its output, or the message that it stops with."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ariel-mcp", *map(str, arguments)])
        monkeypatch.setattr("logging.basicConfig", lambda **_: None)
        try:
            main()
        except SystemExit as stop:
            assert stop.code
            return capsys.readouterr().err + str(stop.code)
        return capsys.readouterr().out

    return run
