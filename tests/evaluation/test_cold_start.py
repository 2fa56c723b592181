"""The cold-start study, on generated people."""

import itertools
import json
from dataclasses import replace

from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.evaluation.cold_start import interview
from ariel.evaluation.scores import Difference, differences
from ariel.evaluation.trials import Trial
from ariel.norms.load import load_norms
from tests.support.engine import history_of

DATA = ("first name", "email address", "phone number", "salary", "medical records")
FLOWS = list(itertools.product(DATA, ("doctor", "friend", "advertiser"), ("with my consent", "marketing")))


def study(folder, *options):
    rows = [
        f"u{n},{','.join(flow)},{'yes' if DATA.index(flow[0]) <= n and 'advertiser' not in flow else 'no'}"
        for n in range(3)
        for flow in FLOWS
    ]
    (folder / "people.csv").write_text(
        "\n".join(["user,data_type,data_recipient,transmission_principle,judgment", *rows])
    )
    command = ["eval", f"{folder}/people.csv", "--study", "cold-start", "--seeds", "1", "--json", f"{folder}/out.json"]
    result = CliRunner().invoke(app, [*command, *options], env={"ARIEL_EMBEDDINGS": "false"}, catch_exceptions=False)
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in result.stdout.splitlines()]
    return rows, json.loads((folder / "out.json").read_text())["cold_start"]


def test_both_arms_meet_the_same_requests_and_the_table_shows_the_json(tmp_path):
    rows, modes = study(tmp_path, "--prior", "20")
    assert list(modes) == ["balanced", "careful", "paper"]
    chosen, drawn, difference = modes["balanced"].values()
    assert chosen["requests"] == drawn["requests"] == 30
    assert chosen["counts"] != drawn["counts"]
    for arm, scores in (("chosen", chosen), ("random", drawn)):
        assert [row[-1] for row in rows if row[:2] == ["balanced", arm]] == [str(scores["support"])]
    points, (low, high) = difference["decided"].values()
    assert points == round(chosen["decided"] - drawn["decided"], 2)
    assert ["balanced", f"{points:+.1f} ({low:+.1f} to {high:+.1f})"] in [[row[0], row[-1]] for row in rows]


def test_a_history_of_under_ten_leaves_nothing_to_choose(tmp_path):
    _, modes = study(tmp_path, "--prior", "7")
    assert all(found["chosen"] == found["random"] for found in modes.values())


def test_the_chooser_sees_no_answer_that_it_did_not_ask_for():
    pool = history_of(approved=FLOWS[:12], refused=FLOWS[12:])
    asked = interview(pool, load_norms())
    own = {judgment.flow: judgment.verdict for judgment in asked}
    assert len(own) == 10
    assert own.items() <= {judgment.flow: judgment.verdict for judgment in pool}.items()
    opposite = {"appropriate": "inappropriate", "inappropriate": "appropriate"}
    flipped = [each if each.flow in own else replace(each, verdict=opposite[each.verdict]) for each in pool]
    assert interview(flipped, load_norms()) == asked


def test_a_difference_is_paired_by_person():
    def trials(gain):
        outcomes = [(n, "deny" if at < n + gain else "escalate") for n in range(8) for at in range(10)]
        return [Trial(f"u{n}", "inappropriate", outcome, "", None) for n, outcome in outcomes]

    found = differences(trials(1), trials(0))
    assert found["decided"] == Difference(10, (10, 10))
    assert found["wrong_allows"] == Difference(None, None)
