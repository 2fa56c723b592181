"""The TypeScript client, as a user gets it: packed, installed in a new project, and run against a real server."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.api import ADMIN_KEY, flow

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "client-ts"
MODULES = PACKAGE / "node_modules"

# The manual leaves the model to its reader.
MODEL = """
import { MockLanguageModelV3 } from "ai/test";
const model = new MockLanguageModelV3({
  doGenerate: async ({ prompt }): Promise<any> => ({
    content: [
      prompt.length === 1
        ? { type: "tool-call", toolCallId: "1", toolName: "bookTable", input: '{"phone": "555-0100"}' }
        : { type: "text", text: (prompt.at(-1) as any).content[0].output.value },
    ],
    finishReason: { unified: prompt.length === 1 ? "tool-calls" : "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }),
});
"""


@pytest.fixture(scope="module", autouse=True)
def node():
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (shutil.which("node") and shutil.which("npm")):
        give_up("Node or npm is not installed, so THE TYPESCRIPT CLIENT WAS NOT TESTED")
    if int(run(ROOT, "node", "--print", "parseInt(process.versions.node)")) < 20:
        give_up("Node is older than version 20, so THE TYPESCRIPT CLIENT WAS NOT TESTED")
    if not MODULES.is_dir():
        give_up("client-ts has no node_modules, so THE TYPESCRIPT CLIENT WAS NOT TESTED. `make test` installs them")


def run(folder, *command, **variables):
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(project):
    (project / "package.json").write_text('{"type": "module"}')
    archive = run(PACKAGE, "npm", "pack", "--silent", "--pack-destination", project).strip()
    run(project, "npm", "install", "--offline", "--no-audit", "--no-fund", f"./{archive}")
    assert [each.name for each in (project / "node_modules").glob("[!.]*")] == ["ariel-client"]
    run(project, "node", "--input-type=module", "--eval", "import 'ariel-client'; import 'ariel-client/ai'")
    for name in ("ai", "ai7", "zod", "@opentelemetry", "@types"):
        (project / "node_modules" / name).symlink_to(MODULES / name)


def test_the_types_are_those_of_the_openapi_file():
    run(PACKAGE, "node", "scripts/types.mjs", "--check")


def test_the_lock_names_no_registry():
    assert '"resolved"' not in (PACKAGE / "package-lock.json").read_text()


def test_the_installed_package_passes_its_tests_and_runs_its_manual(person, writer, tmp_path):
    """One test, so that parallel workers do not each build the package."""
    install(tmp_path)
    shutil.copytree(PACKAGE / "test", tmp_path, dirs_exist_ok=True)
    snippets = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/typescript.md").read_text(), re.DOTALL)
    manual = MODEL + "".join(snippets)
    (tmp_path / "manual6.ts").write_text(manual)
    (tmp_path / "manual7.ts").write_text(manual.replace('from "ai', 'from "ai7'))
    run(tmp_path, MODULES / ".bin/tsc")

    tests = [f"built/{each.stem}.js" for each in (PACKAGE / "test").glob("*.test.ts")]
    report = run(
        tmp_path, "node", "--test", "--test-reporter=tap", *tests, TEST_URL=person.url, TEST_ADMIN_KEY=ADMIN_KEY
    )
    assert int(re.search(r"^# pass (\d+)", report, re.MULTILINE)[1]) > len(tests)

    writer.judge(flow())
    for data_type in ("ordinary message", "unread content"):
        writer.judge(flow(data_type, "sam@acme.example", "share a booking"))
    writer.judge(flow("credit card number", "sam@acme.example", "share a booking"), "inappropriate")
    for version in (6, 7):
        printed = run(tmp_path, "node", f"built/manual{version}.js", **writer.environment).splitlines()
        assert printed == ["Booked. They will call 555-0100.", "Booked.", "Sent: I paid with [removed]", "allow "]
