"""Clients and servers of the first revision, line by line."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.client.mcp.proxies import OLD_SERVER, PROXY
from tests.support.api import eventually

HELLO = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}
CALL = {"name": "echo", "arguments": {"text": "hello"}}


@contextmanager
def wire(person, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    arguments = arguments if "--read" in arguments else ("--no-read", *arguments)
    with subprocess.Popen([PROXY, *arguments], env=os.environ | person.environment, text=True, **pipes) as process:

        def ask(method, params):
            # One id for all: a client may use an id again, and that must not make two calls one.
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=process.stdin)
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        try:
            yield process, ask
        finally:
            process.kill()


def test_an_old_server_is_guarded_with_no_config(person):
    with wire(person, "--wait", "0", "--", *OLD_SERVER) as (process, ask):
        assert ask("initialize", HELLO)["result"]["protocolVersion"] == "2024-11-05"
        print("not JSON", file=process.stdin)
        print(json.dumps({"jsonrpc": "2.0", "method": "tools/call", "params": CALL}), file=process.stdin)
        assert ask("tools/call", {"name": "echo", "arguments": '{"text": "hello"}'})["error"]["code"] == -32602
        assert ask("tools/call", CALL | {"name": "two\nlines"})["result"]["isError"]
        assert "must first answer" in ask("tools/call", CALL | {"task": {}})["error"]["message"]

        [question] = person.answer(remember=False)

        assert question["flow"]["data_type"] == "echo.text"
        assert re.fullmatch(r"old_server\.py \(x?[0-9a-f]{12}\)", question["flow"]["data_recipient"])
        assert ask("tools/call", CALL)["result"] == {"content": [{"type": "text", "text": "call 1"}]}
        assert ask("tools/call", CALL)["result"]["isError"]

        assert ask("quit", {})["error"]["message"] == "Method not found"
        assert process.wait(60) == 1
        assert process.stdout.read() == ""
        log = process.stderr.read()
        assert log.endswith("ariel-mcp: The server has stopped.\n")
        assert "Jane Doe" not in log


def test_declarations_are_checked_against_the_whole_tool_list(person, tmp_path):
    config = tmp_path / "ariel.toml"
    config.write_text('[tools.serch]\n[tools.book]\nsends.phon = "phone number"')
    tools = json.dumps({"search": [], "book": ["phone"]})
    with wire(person, "--config", config, "--", *OLD_SERVER, tools) as (process, ask):
        assert ask("tools/list", {})["result"]["nextCursor"] == ""
        assert ask("tools/list", {"cursor": ""})["error"]["message"] == (
            "ariel-mcp: The declarations do not fit the server. The server has no tool 'serch'. Did you mean 'search'? "
            "The tool 'book' has no argument 'phon'. Did you mean 'phone'?"
        )
        process.terminate()
        assert process.wait(60) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a signal be sent to one thread")
def test_a_stop_signal_wakes_a_proxy_that_is_idle(person):
    with wire(person, "--", *OLD_SERVER) as (process, ask):
        ask("ping", {})
        threads = Path(f"/proc/{process.pid}/task")
        eventually(lambda: all("sleeping" in (each / "status").read_text() for each in threads.iterdir()))

        os.kill(max({int(each.name) for each in threads.iterdir()} - {process.pid}), signal.SIGTERM)

        assert process.wait(60) == 0


def test_no_other_shape_of_a_call_goes_unchecked(person):
    with wire(person, "--wait", "0", "--", *OLD_SERVER) as (process, ask):
        ask("tools/list", {})
        batch = [{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": CALL}]
        print(json.dumps(batch), file=process.stdin)
        assert ask("ping", {})["error"]["code"] == -32600
        assert json.loads(process.stdout.readline())["id"] == 1
        assert "spelled tools/call" in ask("Tools/Call", CALL)["error"]["message"]
        assert ask("tools/call", {"name": "echo", "Arguments": {"text": "hello"}})["error"]["code"] == -32602
        assert ask("tools/call", CALL | {"arguments": {"text": None}})["result"]["content"][0]["text"] == "call 1"

        pause = {"name": "pause", "arguments": {"made up": None}}
        assert ask("tools/call", pause)["result"]["isError"]
        assert [question["flow"]["data_type"] for question in person.answer(remember=False)] == ["pause.made up"]
        assert ask("tools/call", pause)["result"]["resultType"] == "input_required"
        assert ask("tools/call", pause)["result"]["isError"]
        assert ask("tools/call", pause | {"inputResponses": {}})["result"]["resultType"] == "input_required"
