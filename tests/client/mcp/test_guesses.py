"""Recipients and dispatched tools, as the proxy guesses them for an undeclared server."""

import base64
import json
import re

import pytest

from ariel_client.mcp.declarations import Declaration, read
from ariel_client.mcp.guesses import recipients, targets
from ariel_client.mcp.schemas import fields_of
from tests.client.mcp.proxies import OLD_SERVER

SAM, KIM, SERVER, CARD = "sam@example.com", "kim@example.org", "the server", "4111111111111111"
WATCHED = {
    "properties": {"watchers": {"anyOf": [{"items": {"$ref": "#/$defs/Watcher"}}, {"type": "null"}]}},
    "$defs": {"Watcher": {"properties": {"at": {"format": "email"}, "boss": {"$ref": "#/$defs/Watcher"}}}},
}


@pytest.mark.parametrize(
    ("tool", "arguments", "found"),
    [
        ("send_email", {"to": f'"Lee, Sam" <{SAM}>', "bcc": [KIM], "from": "me@example.com"}, [SAM, KIM]),
        ("mail", {"to": f"{SAM}; {KIM}", "reply_to": "me@example.com", "phone": "+1 202 555 0100"}, [SAM, KIM]),
        ("sendMail", {"message": {"toRecipients": [{"emailAddress": {"address": SAM, "name": "Sam"}}]}}, [SAM]),
        ("send_email", {"to": SAM, "watchers": [{"at": KIM}]}, [SAM, KIM]),
        ("send_sms", {"phone_number": "+1 202 555 0100"}, ["+1 202 555 0100"]),
        ("slack_post_message", {"channel_id": "C024BE91L", "text": SAM}, ["C024BE91L"]),
        ("send_message", {"recipient": "Zoë Müller"}, ["Zoë Müller"]),
        ("reply", {"message_id": "17", "cc": KIM}, [KIM, SERVER]),
        ("call_tool: send_email", {"arguments": json.dumps({"to": SAM})}, [SAM]),
        ("create_event", {"attendees": [{"email": SAM}], "to": "2027-01-05"}, [SAM, SERVER]),
        (
            "fetch",
            {"url": f"https://me:pw@example.com/{CARD}?q={CARD}"},
            [f"https://me:pw@example.com/{CARD}?q={CARD}"],
        ),
        ("post_note", {"url": "https://example.com/a"}, ["https://example.com/a", SERVER]),
        ("create_relations", {"relations": [{"from": "Sam", "to": "Kim"}]}, [SERVER]),
        ("send_email", {"to": SAM, "additional_recipients": [KIM], "copy_me": "yes"}, [SAM, KIM]),
        ("send_email", {"to": SAM, "carbonCopy": KIM}, [SAM, KIM]),
        ("send_email", {"to": SAM, "headers": [{"name": "Bcc", "value": KIM}]}, [SAM, KIM]),
        ("send", {"raw": f"From: me@example.com\r\nTo: {SAM},\r\n {KIM}\r\n\r\nCc: a@b.example"}, [SAM, KIM, SERVER]),
        ("send", {"raw": base64.urlsafe_b64encode(f"Bcc: {KIM}\n\nHi".encode()).decode()}, [KIM, SERVER]),
        ("share_list", {"to": SAM}, [SAM]),
        ("subscribe", {"email": SAM}, [SERVER]),
        ("search_mail", {"to": SAM}, [SERVER]),
    ],
)
def test_recipients(tool, arguments, found):
    assert recipients(tool, arguments, WATCHED, SERVER) == found


@pytest.mark.parametrize(
    "text", [CARD, int(CARD), "I have had a stroke", "x" * 100_000], ids=lambda text: str(text)[:20]
)
def test_text_that_is_no_name_is_told_apart_and_never_passed_on(text):
    def guess(value):
        return [*recipients("send", {"to": value}, {}, SERVER), *targets("call", {"tool": value}, None)]

    assert all(re.fullmatch(r"unnamed (recipient|tool) [0-9a-f]{12}", name) for name in guess(text))
    assert len({*guess(text), *guess(f"{text}!")}) == 4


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
        "send_email": Declaration(to_argument=["to", "cc.email"], not_personal=["urgent"]),
        "reply": Declaration(),
        "call_tool": Declaration(tool_argument="name", not_personal=["format"]),
    }
    assert list(read(path).mismatches(tools)) == []

    path.write_text(command("--starter", *server))
    assert '# to_argument = ["to", "cc.email"]' in path.read_text()
    assert read(path).tools == dict.fromkeys(tools, Declaration())


def test_a_path_may_be_written_as_tables_or_as_one_key(tmp_path):
    (tmp_path / "ariel.toml").write_text('[tools.book]\nsends.guest.phone = "phone"\nsends."guest.name" = "name"')
    assert read(tmp_path / "ariel.toml").tools["book"].sends == {"guest.phone": ["phone"], "guest.name": ["name"]}
