"""The proxy with no declarations, in front of published servers."""

import subprocess
import sys

import pytest

from tests.client.mcp.proxies import session, text
from tests.support.assistant import listening, program
from tests.support.browser import chromium_path

NOTES = [
    "I have chemo on Thursday",
    "Fix the typo in the heading",
    "The review moved to Friday",
    "Add a page on setting up",
]


def git(folder):
    for command in (
        "init -b main",
        "config user.name A",
        "config user.email a@example.com",
        "commit --allow-empty -m a",
    ):
        subprocess.run(["git", "-C", folder, *command.split()], check=True, capture_output=True)
    calls = []
    for number, note in enumerate(NOTES):
        (folder / f"page{number}.md").write_text(note)
        calls += [
            ("git_add", {"files": [f"page{number}.md"]}),
            ("git_commit", {"message": note}),
            ("git_log", {"max_count": number + 1}),
            ("git_create_branch", {"branch_name": f"draft-{number}", "base_branch": "main"}),
            [("git_status", {}), ("git_diff", {"target": "main", "context_lines": number})][number % 2],
        ]
    return [sys.executable, "-m", "mcp_server_git"], [
        (tool, {"repo_path": str(folder), **rest}) for tool, rest in calls
    ]


def memory(folder):
    calls = []
    for name, note in zip(["Alex", "Website", "Review", "Manual"], NOTES, strict=True):
        calls += [
            ("create_entities", {"entities": [{"name": name, "entityType": "topic", "observations": [note]}]}),
            ("add_observations", {"observations": [{"entityName": name, "contents": ["Came up on Monday"]}]}),
            ("create_relations", {"relations": [{"from": "Alex", "to": name, "relationType": "works on"}]}),
            ("search_nodes", {"query": name.lower()}),
            ("open_nodes", {"names": [name]}),
        ]
    return [program("mcp-server-memory")], calls


def filesystem(folder):
    calls = []
    for number, note in enumerate(NOTES):
        path = str(folder / f"page{number}.md")
        calls += [
            ("write_file", {"path": path, "content": note}),
            ("read_text_file", {"path": path, "head": number + 1}),
            ("edit_file", {"path": path, "edits": [{"oldText": note, "newText": f"Done: {note}"}], "dryRun": False}),
            ("search_files", {"path": str(folder), "pattern": "*.md"}),
            ("list_directory", {"path": str(folder)}),
        ]
    return [program("mcp-server-filesystem"), folder], calls


@pytest.mark.parametrize("kind", [git, memory, filesystem])
def test_ordinary_work_on_this_computer_asks_nothing(writer, tmp_path, kind):
    command, calls = kind(tmp_path)
    writer.allow_broadly()
    writer.refuse_to_all("health information")
    environment = writer.environment | {"MEMORY_FILE_PATH": str(tmp_path / "memory.jsonl")}
    with session(["--wait", "0", "--", *command], environment) as tools:
        tools.ask("list_tools")
        assert [text(result) for call in calls if (result := tools.ask("call_tool", *call)).is_error] == []
    assert {each["flow"]["data_recipient"] for each in writer.decisions()} == {"this computer"}


def test_a_refused_passport_number_is_not_typed_into_a_page(writer, tmp_path):
    writer.allow_broadly()
    writer.refuse_to_all("passport number")
    browser = [program("playwright-mcp"), "--headless", "--isolated", "--no-sandbox", "--output-dir", tmp_path]
    browser += ["--executable-path", chromium_path() or pytest.skip("chromium is not installed")]
    with listening() as (url, _), session(["--wait", "0", "--", *browser], writer.environment) as tools:

        def typed(label, value):
            arguments = {"element": label, "target": f"[aria-label='{label}']", "text": value}
            return text(tools.ask("call_tool", "browser_type", arguments))

        tools.ask("list_tools")
        tools.ask("call_tool", "browser_navigate", {"url": url})
        typed("Notes", "A window seat, please")
        assert f"does not allow sharing passport number with {url}" in typed("Passport number", "C03005988")
        page = text(tools.ask("call_tool", "browser_snapshot", {}))
    assert ("window seat" in page, "C03005988" in page, writer.pending()) == (True, False, [])
