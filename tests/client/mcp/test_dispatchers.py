"""Dispatched tools, as the proxy guesses them for an undeclared server."""

import json
import re

import pytest

from ariel_client.mcp.declarations import Declaration, read
from ariel_client.mcp.dispatchers import targets
from ariel_client.mcp.schemas import fields_of
from tests.client.mcp.proxies import OLD_SERVER

CARD = "4111111111111111"


@pytest.mark.parametrize(
    "text", [CARD, int(CARD), "I have had a stroke", "x" * 100_000], ids=lambda text: str(text)[:20]
)
def test_text_that_is_no_name_is_told_apart_and_never_passed_on(text):
    def guess(value):
        return targets("call", {"tool": value}, None)

    assert all(re.fullmatch(r"unnamed tool [0-9a-f]{12}", name) for name in guess(text))
    assert len({*guess(text), *guess(f"{text}!")}) == 2


@pytest.mark.parametrize(
    ("tool", "arguments", "declared", "found"),
    [
        ("call_tool", {"name": "notes.add", "arguments": {"name": "Sam"}}, None, ["notes.add"]),
        ("run", {"tools": [{"toolSlug": "B"}, {"toolSlug": "A"}]}, None, ["A", "B"]),
        ("calendar", {"action": "delete"}, None, ["delete"]),
        ("shell", {"command": "ls -l"}, None, []),
        ("create_contact", {"name": "Sam"}, None, []),
        ("do", {"job": {"kind": "print"}, "action": "now"}, "job.kind", ["print"]),
    ],
)
def test_targets(tool, arguments, declared, found):
    assert targets(tool, arguments, declared) == found


@pytest.mark.parametrize(
    "node", [{"$ref": "#/properties/a"}, {"$ref": "#/none/at/all"}, {"anyOf": 7, "items": []}, True]
)
def test_an_odd_schema_is_read_to_its_end(node):
    assert ("b",) in fields_of({"properties": {"a": node, "b": {}}})


def test_the_starter_fills_in_its_guesses_for_reading(command, tmp_path):
    text, path = {"type": "string"}, tmp_path / "ariel.toml"
    copies = {"type": "array", "items": {"properties": {"email": text, "name": text}}}
    tools = {
        "send_email": {"properties": {"to": text, "cc": copies, "urgent": {"type": "boolean"}}, "required": ["to"]},
        "reply": {"properties": {"cc": text}},
        "call_tool": {"properties": {"name": text, "format": {"enum": ["a", "b"]}}},
    }
    server = ["--", *OLD_SERVER, json.dumps(tools)]

    path.write_text(command("--starter", "--read", *server))
    assert read(path).tools == {
        "send_email": Declaration(not_personal=["urgent"]),
        "reply": Declaration(),
        "call_tool": Declaration(tool_argument="name", not_personal=["format"]),
    }
    assert list(read(path).mismatches(tools)) == []

    path.write_text(command("--starter", "--no-read", *server))
    assert read(path).tools == dict.fromkeys(tools, Declaration())


def test_a_path_may_be_written_as_tables_or_as_one_key(tmp_path):
    (tmp_path / "ariel.toml").write_text('[tools.book]\nsends.guest.phone = "phone"\nsends."guest.name" = "name"')
    assert read(tmp_path / "ariel.toml").tools["book"].sends == {"guest.phone": ["phone"], "guest.name": ["name"]}
