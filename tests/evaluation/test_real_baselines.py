"""Opt-in: set TEST_LLM_BASE_URL, TEST_LLM_MODEL and any other LLM setting with TEST_ in place of ARIEL_.

It shows that every method gets usable replies, and nothing about how good they are. The people are made up.
"""

import json
import os

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app

pytestmark = pytest.mark.skipif(not os.environ.get("TEST_LLM_BASE_URL"), reason="TEST_LLM_BASE_URL is not set")

PEOPLE = """user,data type,recipient,purpose,judgment,split
a,grades,parents,with my consent,yes,history
a,grades,classmates,with my consent,no,history
a,attendance,parents,with my consent,yes,incoming
b,passport number,airline,book a flight,yes,history
b,passport number,restaurant,book a table,no,history
b,passport number,florist,book a table,no,incoming
"""


def test_every_method_answers_every_request(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "people.csv").write_text(PEOPLE)
    (tmp_path / "norms.txt").write_text("Grades must not go to classmates.\nAn airline may have a passport number.\n")
    env = {"ARIEL" + name.removeprefix("TEST"): v for name, v in os.environ.items() if name.startswith("TEST_LLM_")}
    env |= {"ARIEL_EMBEDDINGS": "false", "XDG_CACHE_HOME": str(tmp_path)}
    command = "eval people.csv --llm all --privacy-norms norms.txt --chain-of-thought --concurrency 2 --json out.json"
    result = CliRunner().invoke(app, command, env=env)
    assert result.exit_code == 0, (result.exception, result.stdout)
    found = json.loads((tmp_path / "out.json").read_text())["llm"]
    assert [scores["requests"] for scores in found["methods"].values()] == [2] * (4 * 2 + 3)
    assert found["calls"] == {"answered": 4 * 2 * 2 + 2 + 2, "cached": 0, "failed": {}}  # With drafts and mappings.
