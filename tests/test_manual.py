"""The manual's links, its lists of what the API has, and its examples."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from ariel.engine.ruling import Reason
from tests.evaluation.test_command import run
from tests.support.api import ADMIN_KEY, flow
from tests.support.process import ARIEL, environment

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("client*/README.md")]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def snippets(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text(page), re.DOTALL)


def prose(page):
    return re.sub("```.*?```", "", text(page), flags=re.DOTALL)


def links(page):
    """Each link within the project, as a file and an anchor."""
    for link in re.findall(r'(?:\]\(|src=")([^):"]+)[)"]', prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path if path else page).resolve(), anchor


def anchors(page):
    return {
        re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in re.findall("^#+ (.+)", prose(page), re.M)
    }


def test_links_lead_to_files_and_headings():
    found = [(page.name, file, anchor) for page in PAGES for file, anchor in links(page)]
    assert any(anchor for *_, anchor in found)
    assert [(page, file.name) for page, file, _ in found if not file.exists()] == []
    assert [(page, file.name, anchor) for page, file, anchor in found if anchor and anchor not in anchors(file)] == []


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in ROOT.glob("docs/*.md")} <= {file for file, _ in links(ROOT / "README.md")}


def test_the_api_page_has_every_route_and_no_other():
    paths = json.loads(text("openapi/openapi.json"))["paths"]
    table = text("docs/api.md").partition("## Routes")[2].partition("\n## ")[0]
    listed = set(re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/[^`?]+)", table))
    assert listed == {(method.upper(), path) for path, methods in paths.items() for method in methods}


def test_the_api_page_has_every_reason_and_no_other():
    table = text("docs/api.md").partition("### Reasons")[2].partition("\n## ")[0]
    first_column = "".join(re.findall(r"^\|(.*?)\|", table, re.M)[1:])
    assert set(re.findall(r"`(\w+)`", first_column)) == set(get_args(Reason))


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_mayas_answers_lead_to_the_decisions_shown(start):
    server = start("serve").ready()
    script = "".join(snippets("docs/decisions.md", "sh"))
    script = script.replace("http://127.0.0.1:8000", server.url).replace("ariel_...", ADMIN_KEY)
    assert server.url in script

    shell = subprocess.run(["sh", "-e"], input=script, capture_output=True, text=True, timeout=120)

    assert (shell.returncode, shell.stderr) == (0, "")
    assert shell.stdout.splitlines() == re.findall("^# (.+)", script, re.M)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_first_steps_for_oneself_give_a_key_and_a_link(start, database_url):
    server = start("serve").ready()
    [script] = snippets("docs/mcp.md", "bash")
    script = script.replace("http://127.0.0.1:8000", server.url).replace(".venv/bin/ariel", shlex.join(ARIEL))
    env = environment(database_url, public_url=server.url)

    shell = subprocess.run(["sh", "-e"], input=script, env=env, capture_output=True, text=True, timeout=120)

    assert shell.returncode == 0, shell.stderr
    key, link = shell.stdout.split()
    assert server.api.decide("me", flow(), key=key)["decision"] == "escalate"
    assert server.api.http.get(link).status_code == 200


def test_the_example_of_a_life_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("calls.csv").write_text(snippets("docs/evaluation.md", "csv")[0], encoding="utf-8")
    [command] = [each for each in snippets("docs/evaluation.md", "sh") if "--lives" in each]
    counts = json.loads(run(*shlex.split(command)[2:], "--json", "-").stdout)["modes"]["balanced"]["scores"]["counts"]
    assert (counts["right_allows"], counts["escalated"], counts["right_denies"]) == (1, 1, 1)
