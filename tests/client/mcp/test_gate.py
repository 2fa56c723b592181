import asyncio
import socket

from ariel_client import AsyncAriel
from ariel_client.mcp import command, gate
from ariel_client.mcp.declarations import Declarations


def test_an_ariel_that_hangs_cannot_outlast_the_clients_time_out(monkeypatch):
    assert command.DEFAULT_WAIT + gate.GRACE < 60
    monkeypatch.setattr(gate, "GRACE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ariel = AsyncAriel(f"http://127.0.0.1:{silent.getsockname()[1]}", "key", "me")
        objection = gate.Gate(ariel, Declarations(), "server", wait=0).objection("book", {"phone": "555 0100"}, "1")
        assert "no answer in time" in asyncio.run(objection)
