"""Changes to assistants' settings, in a throwaway home folder."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ariel.personal import jsonc
from ariel.personal.edits import Edits
from ariel.personal.hosts import hosts_here
from ariel.personal.install import Install
from tests.support.home import FILES, MOVING, settle_in, texts_in


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in MOVING:
        monkeypatch.delenv(name, raising=False)
    return settle_in(tmp_path)


def run(action, **changes):
    edits = Edits(Install.load() or Install(8437))
    vars(edits.install).update(changes)
    for host in hosts_here():
        getattr(edits, action)(host)
    edits.save() if action == "protect" else edits.restore()
    return edits


def test_every_server_is_wrapped_comments_survive_and_a_second_run_changes_nothing(home):
    assert run("protect").left_alone == []
    for name in FILES.keys() - {".claude/settings.json"}:
        assert "ariel-mcp" in (text := (home / name).read_text())
        assert text.count("Mine") == FILES[name].count("Mine")
    remote = json.loads((home / ".claude.json").read_text())["mcpServers"]["wiki"]
    assert (remote["type"], remote["args"][-1]) == ("stdio", "https://wiki.example/mcp")
    assert remote["env"] == {"ARIEL_HEADERS": "X-Team: a"}
    assert run("protect").changed == []


def test_shadow_mode_can_be_left_and_undo_gives_back_the_very_text(home):
    run("protect", is_shadow=True)
    assert "--shadow" in (home / ".codex/config.toml").read_text()
    run("protect", is_shadow=False)
    assert "--shadow" not in str(texts_in(home))
    run("undo")
    assert texts_in(home) == FILES


def test_undo_keeps_what_the_user_has_changed_since(home):
    run("protect")
    path = home / ".gemini/settings.json"
    path.write_text(path.read_text().replace('"dark"', '"light"'))
    run("protect")
    run("undo")
    assert jsonc.loads(path.read_text()) == jsonc.loads(FILES[".gemini/settings.json"]) | {"theme": "light"}
    assert "// Mine" in path.read_text()


def test_a_wrapped_server_that_was_renamed_and_changed_keeps_the_change(home):
    run("protect", is_shadow=True)
    path = home / ".cursor/mcp.json"
    path.write_text(path.read_text().replace('"notes":', '"jots":').replace("@example/notes", "@example/jots"))
    run("protect", is_shadow=False)
    assert "--shadow" not in path.read_text()
    run("undo")
    assert json.loads(path.read_text())["mcpServers"]["jots"]["args"] == ["-y", "@example/jots"]


def test_a_hook_beside_ariels_stays_and_a_server_that_was_left_alone_is_not_skipped(home):
    run("protect")
    settings = json.loads((path := home / ".claude/settings.json").read_text())
    settings["hooks"]["PostToolUse"][0]["hooks"].append({"command": "my-formatter"})
    path.write_text(json.dumps(settings))
    servers = json.loads((home / ".claude.json").read_text())
    servers["mcpServers"]["notes"] = {"url": "https://notes.example", "oauth": {"clientId": "a"}}
    (home / ".claude.json").write_text(json.dumps(servers))
    assert len(run("protect").left_alone) == 1
    assert "my-formatter" in path.read_text() and "--proxied notes" not in path.read_text()


@pytest.mark.parametrize("broken", ['{"mcpServers": {', "[]", '{"mcpServers": 3}'])
def test_a_file_that_cannot_be_parsed_is_named_and_left_alone(home, broken):
    (home / ".cursor/mcp.json").write_text(broken)
    [problem] = run("protect").left_alone
    assert ".cursor/mcp.json" in problem and (home / ".cursor/mcp.json").read_text() == broken


KEYS = st.sampled_from(["a", "b", "c//"])
VALUES = st.recursive(
    st.integers() | st.text(',}"/* '), lambda each: st.lists(each) | st.dictionaries(KEYS, each), max_leaves=4
)


@given(st.dictionaries(KEYS, VALUES, min_size=1), KEYS, st.none() | VALUES, st.booleans())
def test_an_edit_changes_one_member_and_no_comment(document, key, value, has_last_comma):
    members = ", // Mine\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in document.items())
    text = f"{{/* Mine */ {members}{',' * has_last_comma} }}"
    if value is not None or key in document:
        edited = jsonc.with_value(text, [key], value)
        assert jsonc.loads(edited) == {
            name: each for name, each in (document | {key: value}).items() if each is not None
        }
        assert edited.count("Mine") == text.count("Mine")
