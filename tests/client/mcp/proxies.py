"""The official client in front of a real `ariel-mcp` process, for tests that are not async."""

import json
import os
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.client.conftest import CALL_SECRET

HERE = Path(__file__).parent
PROXY = str(Path(sys.executable).with_name("ariel-mcp"))
SERVER = [sys.executable, str(HERE / "server.py")]
OLD_SERVER = [sys.executable, str(HERE / "old_server.py")]
HEADER = ["--header", "Authorization: Bearer ${SERVER_TOKEN}"]


class Session:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, method, *arguments, **options):
        return self.portal.start_task_soon(partial(getattr(self.client, method), *arguments, **options))

    def ask(self, method, *arguments, **options):
        return self.start(method, *arguments, **options).result(90)

    def call(self, tool, **arguments):
        return self.ask("call_tool", tool, arguments)


@contextmanager
def session(arguments, environment, mode="auto", **options):
    environment = environment | {"ARIEL_CALL_SECRET": CALL_SECRET, "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    proxy = StdioServerParameters(command=PROXY, args=list(map(str, arguments)), env=environment)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(proxy, mode=mode, **options)) as client,
    ):
        yield Session(portal, client)


def text(result):
    return result.content[0].text


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
