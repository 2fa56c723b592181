import asyncio
import socket

import pytest

from ariel_client import AsyncAriel
from ariel_client.mcp import command, gate
from ariel_client.mcp.declarations import Declarations


@pytest.mark.parametrize("enforce", [True, False])
def test_an_ariel_that_hangs_cannot_outlast_the_clients_time_out(monkeypatch, enforce):
    assert command.DEFAULT_WAIT + gate.GRACE < 60
    monkeypatch.setattr(gate, "GRACE", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        ariel = AsyncAriel(f"http://127.0.0.1:{silent.getsockname()[1]}", "key", "me")
        call = gate.Call("book", {"phone": "555 0100"}, {})
        objection = gate.Gate(ariel, Declarations(), "server", wait=0, enforce=enforce).objection(call, "1", 0)
        assert ("no answer in time" if enforce else "None") in str(asyncio.run(objection))
