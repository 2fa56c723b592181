"""A real `ariel serve` for a benchmark, on the empty database in its first argument or else on a temporary SQLite."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

import httpx

from ariel.terms.flow import Flow, Judgment

ADMIN_KEY = secrets.token_hex(24)


@contextmanager
def database() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield sys.argv[1] if sys.argv[1:] else f"sqlite:///{folder}/ariel.db"


class Server:
    def __init__(self, pid: int, url: str) -> None:
        self.pid, self.url = pid, url
        self.http = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {ADMIN_KEY}"}, timeout=120)

    def call(self, method: str, path: str, body: object = None) -> Any:
        return self.http.request(method, path, json=body).raise_for_status().json()

    def agent_key(self) -> str:
        return str(self.call("POST", "/v1/keys", {"name": "benchmark"})["key"])

    def enrol(self, user: str, history: Sequence[Judgment]) -> None:
        self.call("PUT", f"/v1/users/{user}", {})
        rows = [{"flow": asdict(judgment.flow), "judgment": judgment.verdict} for judgment in history]
        self.call("POST", f"/v1/users/{user}/judgments/import", {"judgments": rows})

    def await_build(self, user: str) -> None:
        while not self.call("GET", f"/v1/users/{user}/ontology")["up_to_date"]:
            time.sleep(0.05)


def asking(user: str, flow: Flow) -> dict[str, object]:
    return {"user_id": user, "flow": asdict(flow)}


@contextmanager
def listening(*arguments: str, **environment: str) -> Iterator[Server]:
    """Runs Python with these arguments, and a free port as the last."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command, env = [sys.executable, *arguments, str(port)], os.environ | environment
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, env=env, stdout=log, stderr=log) as child:
        try:
            server = Server(child.pid, f"http://127.0.0.1:{port}")
            while child.poll() is None:
                with suppress(httpx.TransportError):
                    server.http.get("/readyz")
                    break
                time.sleep(0.1)
            else:
                log.seek(0)
                sys.exit(log.read().decode())
            yield server
        finally:
            child.terminate()


@contextmanager
def serving(database_url: str) -> Iterator[Server]:
    settings = {"ARIEL_DATABASE_URL": database_url, "ARIEL_ADMIN_KEY": ADMIN_KEY}
    with listening("-m", "ariel", "serve", "--port", **settings) as server:
        yield server
