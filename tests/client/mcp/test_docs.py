import json
import re
import shlex
import sys
from pathlib import Path

from tests.client.mcp.proxies import PROXY, session, text

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/mcp.md").read_text()


def snippets(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def here(word):
    return word.replace("/path/to/ariel/.venv", sys.prefix).replace("/path/to/ariel", str(ROOT))


def test_the_desktop_config_books_a_table(writer):

    [config] = snippets("json")
    assert config == (ROOT / "examples/mcp/desktop.json").read_text()
    assert snippets("toml") == [(ROOT / "examples/mcp/restaurant.toml").read_text()]
    entry = json.loads(config)["mcpServers"]["restaurant"]
    assert (here(entry["command"]), entry["env"].keys()) == (PROXY, writer.environment.keys())

    with session(map(here, entry["args"]), writer.environment) as tools:
        assert len(tools.ask("list_tools").tools) == 1
        answered = writer.answer_soon()
        result = tools.call("book_table", time="19:00", guests=2, name="Jane Doe")

    assert text(result) == "Booked a table for 2 at 19:00 in the name of Jane Doe."
    assert [[each["data_type"] for each in question["check"]["flows"]] for question in answered.result()] == [
        ["full name"]
    ]


def test_the_commands_reach_their_servers(command, http_server, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("TOKEN", "s3cret")
    remote, local = (
        shlex.split(line.replace("https://mcp.example.com", http_server).replace(" python ", f" {sys.executable} "))[1:]
        for line in snippets("sh")
    )

    assert command("--starter", *remote).count("[tools.") == 5
    assert '# sends.allergies = ""' in command(*local)
