"""`--read` with no declarations, in front of published servers. Those from npm are tested if they are on the PATH."""

import copy
import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from tests.client.mcp.proxies import session, text

SECRETS = ["4111 1111 1111 1111", "I was diagnosed with multiple sclerosis in March."]
NOTES = ["Likes green tea", "Fix the typo in the heading", "The review moved to Friday", "Add a page on setting up"]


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
    return [shutil.which("mcp-server-memory")], calls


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
    return [shutil.which("mcp-server-filesystem"), folder], calls


def spoilt(value, secret):
    """The value with the secret in one place, for each of its strings and as a key of each of its objects."""
    if isinstance(value, str):
        yield f"{value} {secret}"
    elif isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for member in spoilt(value[key], secret):
                changed = copy.copy(value)
                changed[key] = member
                yield changed
        if isinstance(value, dict):
            yield value | {secret: True}


@pytest.mark.parametrize(
    "kind", [git, *(each for each in (memory, filesystem) if shutil.which(f"mcp-server-{each.__name__}"))]
)
def test_ordinary_calls_ask_once_a_tool_and_refused_data_never_arrives(writer, tmp_path, kind):
    folder, arrivals = tmp_path / "work", tmp_path / "arrivals"
    folder.mkdir()
    command, calls = kind(folder)
    tapped = ["sh", "-c", 'tee "$0" | "$@"', arrivals, *command]
    environment = writer.environment | {"MEMORY_FILE_PATH": str(folder / "memory.jsonl")}
    writer.refuse_to_all("payment card number", "health information")
    questions = Counter()

    with session(
        ["--read", "--wait", "0", "--name", f"my {kind.__name__} server", "--", *tapped], environment
    ) as tools:
        tools.ask("list_tools")
        for tool, arguments in calls:
            result = tools.ask("call_tool", tool, arguments)
            if result.is_error:
                # New ladders from the worker may settle the question at any moment, so it is known by its link.
                [asked] = re.findall(r"/questions/(\w+)", text(result))
                writer.api.answer({"escalation": {"id": asked}})
                questions[tool] += 1
                result = tools.ask("call_tool", tool, arguments)
            assert not result.is_error, text(result)
        attempts = [
            (tool, each) for tool, arguments in dict(calls).items() for it in SECRETS for each in spoilt(arguments, it)
        ]
        passed = [each for tool, each in attempts if "does not allow" not in text(tools.ask("call_tool", tool, each))]

    print(f"{kind.__name__}: {len(dict(calls))} tools, {questions.total()} questions, {len(attempts)} spoilt calls")
    assert len(calls) == 20 and max(questions.values()) == 1
    assert passed == []
    assert [json.loads(line)["method"] for line in arrivals.read_text().splitlines()].count("tools/call") == 20
