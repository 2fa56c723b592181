import json
import re
import sys
import tomllib

import pytest

from ariel_client.mcp.declarations import Declaration, read
from ariel_client.mcp.upstream import Endpoint, Program
from tests.client.mcp.proxies import HEADER, OLD_SERVER


@pytest.fixture(autouse=True)
def ariel(monkeypatch, down_url):
    for variable, value in {"ARIEL_URL": down_url, "ARIEL_KEY": "key", "ARIEL_USER_ID": "me"}.items():
        monkeypatch.setenv(variable, value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"[tool.book]", "at the top level: unknown key 'tool'. Did you mean 'tools'?"),
        (b"[tools.book]\nporpose = 'x'", "at tools.book: unknown key 'porpose'. Did you mean 'purpose'?"),
        (b"[tools.book]\nto = restaurant", "is not valid TOML: Invalid value (at line 2"),
        (b"[tools.book]\nsends.phone = ' '", "at tools.book.sends.phone: String should have at least 1"),
        (b"[tools.book]\nsends.phone = true", "at tools.book.sends.phone: Input should be a valid string"),
        (b"[tools.book]\nsends.phone = []", "The declaration of 'book': sends['phone'] must be"),
        (b"[tools.book]\nto = 'a'\nto_argument = 'b'", "not both"),
        (b"[tools.book]\nsends.a = 'x'\nnot_personal = 'a'", "'a' is in both"),
        (b"tools.book = 1", "at tools.book: must be a table"),
        ("name = 'café'".encode("cp1252"), "is not UTF-8"),
    ],
)
def test_a_fault_in_the_file_is_named(command, tmp_path, content, message):
    (tmp_path / "ariel.toml").write_bytes(content)
    assert message in command("--config", tmp_path / "ariel.toml", "--", *OLD_SERVER)


def test_a_file_saved_on_windows_is_read(tmp_path):
    (tmp_path / "ariel.toml").write_bytes("name = 'café'\r\n".encode("utf-8-sig"))
    assert read(tmp_path / "ariel.toml").name == "café"


def test_faults_in_the_command_are_named(command, down_url, monkeypatch, tmp_path):
    absent = tmp_path / "absent"
    assert "either -- COMMAND or --url" in command()
    assert "need --url" in command("--sse", "--", absent)
    assert "--wait must be" in command("--wait", "nan", "--", absent)
    assert "--name must" in command("--name", " ", "--", absent)
    assert f"Cannot read {absent}: No such file" in command("--config", absent, "--", absent)
    assert f"Cannot start {absent}: No such file" in command("--", absent)
    assert "must start with http" in command("--url", down_url.removeprefix("http://"))
    assert "SERVER_TOKEN, which is not set" in command("--url", down_url, *HEADER)
    assert '"Name: value"' in command("--url", down_url, "--header", "A: b\r\nC: d")
    assert "no tool list" in command("--starter", "--url", down_url)
    assert "Cannot reach the server" in command("--sse", "--url", down_url)
    monkeypatch.delenv("ARIEL_USER_ID")
    assert "Set ARIEL_USER_ID" in command("--", absent)
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "pip install 'ariel-client[mcp]'" in command("--", absent)


def test_missing_credentials_are_named(command, http_server, caplog):
    assert "Cannot sign in" in command("--starter", "--url", f"{http_server}/mcp")
    assert "no tool list" in command("--starter", "--url", f"{http_server}/mcp", "--header", "Authorization: Bearer no")
    assert "answered 401. Check the credentials in --header." in caplog.text


def test_the_starter_declares_nothing_and_keeps_names_as_text(command, tmp_path):
    odd = 'x"]\nnot_personal = ["phone"]\r# \\ \u202e\x7f\U0001f600 {tool}'
    server = [*OLD_SERVER, json.dumps({"a.b": ["phone", odd], odd: []})]
    path = tmp_path / "ariel.toml"

    path.write_text(starter := command("--starter", "--", *server))

    assert starter.isascii()
    assert read(path).name == Program(server).name
    assert read(path).tools == {"a.b": Declaration(), odd: Declaration()}
    filled = tomllib.loads(starter.replace("\n# sends.", "\nsends."))
    assert filled["tools"]["a.b"]["sends"] == {"phone": "", odd: ""}


@pytest.mark.parametrize("keyword", ["additionalProperties", "$ref"])
def test_any_argument_may_be_declared_where_the_schema_is_open(tmp_path, keyword):
    (tmp_path / "ariel.toml").write_text("tools.book.to_argument = 'where'")
    declarations = read(tmp_path / "ariel.toml")
    assert list(declarations.mismatches({"book": {keyword: {}}})) == []
    assert list(declarations.mismatches({"book": {}})) == ["The tool 'book' has no argument 'where'. There are: none."]


@pytest.mark.parametrize(
    ("given", "label"),
    [
        ("npx -y @example/notes --token SECRET", "@example/notes"),
        ("/usr/bin/python3.12 -m notes SECRET", "notes"),
        ("uvx --index=https://SECRET@example.org notes", "uvx"),
        ("/opt/notes SECRET", "notes"),
        ("https://me:SECRET@example.org/SECRET/mcp?key=SECRET", "example.org"),
    ],
)
def test_a_default_name_tells_servers_apart_and_shows_no_secret(given, label):
    def name(line):
        return (Endpoint.parse(line, [], sse=False) if line.startswith("https") else Program(line.split())).name

    assert re.fullmatch(re.escape(label) + r" \([0-9a-f]{12}\)", name(given))
    assert name(given) != name(given.replace("SECRET", "OTHER"))


def test_a_digest_of_digits_alone_is_not_taken_for_a_number_in_the_name():
    names = (Program(["notes", str(n)]).name for n in range(5000))
    name = next(name for name in names if re.search(r"\d{12}", name))
    assert re.fullmatch(r"notes \(x\d{12}\)", name)
