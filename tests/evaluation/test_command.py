"""`ariel eval` with the real engine, on generated people."""

import csv
import itertools
import json
import random
from collections import Counter
from dataclasses import asdict

import pytest
from matplotlib.image import imread
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.engine.ruling import outcome_of
from ariel.errors import Invalid
from ariel.evaluation.cases import Draw, draw_cases, read_sample
from ariel.terms.flow import TERMS
from tests.support.calls import rebuild

DATA = ("first name", "email address", "phone number", "salary", "medical records")
RECIPIENTS = ("doctor", "friend", "employer", "advertiser")
PURPOSES = ("with my consent", "marketing")
DRAW = ("--prior", 24, "--incoming", 12, "--seeds", 2)


def run(*arguments):
    command = ["eval", *map(str, arguments)]
    result = CliRunner().invoke(app, command, env={"ARIEL_EMBEDDINGS": "false"}, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    path, chance = tmp_path_factory.mktemp("evaluation") / "people.csv", random.Random(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerows([["user", *TERMS, "judgment"], ["u0", "age", "user", "agent", "shop", "marketing", "no"]])
        for user, tolerance in (("u1", 3), ("u2", 5), ("u3", 7)):
            for data, recipient, purpose in itertools.product(DATA, RECIPIENTS, PURPOSES):
                risk = DATA.index(data) + RECIPIENTS.index(recipient) + 2 * PURPOSES.index(purpose) + chance.gauss()
                writer.writerow([user, data, "user", "agent", recipient, purpose, "yes" if risk < tolerance else "no"])
    return path


@pytest.fixture(scope="module")
def whole(people):
    studies = ("--study", "history", "--study", "ablations", "--study", "life-cycle")
    result = run(people, *DRAW, *studies, "--json", people.with_suffix(".json"), "--png", people.with_suffix(".png"))
    return result, json.loads(people.with_suffix(".json").read_text())


def test_the_tables_show_the_figures_of_the_json_and_progress_stays_out_of_them(whole):
    result, report = whole
    assert (report["people"], report["left_out"]) == (3, 1)
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in result.stdout.splitlines()]
    for mode, scores in report["modes"].items():
        assert [mode, "72", *map(str, scores["counts"].values())] in rows
    for title in ("The paper's rows", "Error against", "Calibration", "History size", "Ablations", "Life cycle"):
        assert f"### {title}" in result.stdout
    assert "Deciding" in result.stderr
    assert "Deciding" not in result.stdout


def test_the_picture_has_three_rows_of_two_panels(whole, people):
    height, width, _ = imread(people.with_suffix(".png")).shape
    assert width < height < 1.5 * width


def test_the_studies_agree_with_the_main_run(whole):
    report = whole[1]
    balanced, parts = report["modes"]["balanced"], report["ablations"]["balanced"]
    assert report["history"]["balanced"]["24"]["counts"] == balanced["counts"]
    assert report["history"]["balanced"]["4"]["decided"] < balanced["decided"] <= report["curve"][0]["decided"]
    assert list(parts) == ["whole", "without the norms", "without the guards"]
    assert parts["without the norms"]["counts"] != balanced["counts"]
    assert parts["without the guards"]["counts"]["right_denies"] == balanced["counts"]["right_denies"]
    assert parts["without the guards"]["decided"] > balanced["decided"]
    life = report["life_cycle"]["balanced"]
    assert life[0]["questions"] > life[-1]["questions"]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_the_server_decides_as_the_evaluation_does(whole, people, api, monkeypatch):
    counts = Counter()
    for number, case in enumerate(draw_cases(read_sample(people.read_bytes()), Draw(24, 12, 2))):
        user = api.user(f"case-{number}")
        for judgment in sorted(case.history, key=lambda each: each.position):
            api.judge(user, asdict(judgment.flow), judgment.verdict)
        rebuild(api, monkeypatch)
        for judgment in case.incoming:
            made = api.decide(user, asdict(judgment.flow))["decision"]
            side = "right" if made == outcome_of(judgment.verdict) else "wrong"
            counts[{"allow": f"{side}_allows", "deny": f"{side}_denies", "escalate": "escalated"}[made]] += 1
    assert counts == Counter(whole[1]["modes"]["balanced"]["counts"])


def test_one_persons_file_without_a_history_decides_nothing_and_still_gives_json_and_a_picture(tmp_path):
    (tmp_path / "own.csv").write_text("Data type;Recipient;Purpose;Judgment\nage;shop;marketing;no\n")
    result = run(tmp_path / "own.csv", "--prior", 0, "--incoming", 1, "--json", "-", "--png", tmp_path / "own.png")
    assert {(s["decided"], s["accuracy"]) for s in json.loads(result.stdout)["modes"].values()} == {(0, None)}
    assert imread(tmp_path / "own.png").size


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--json", "people.csv"], "would be overwritten"),
        (["--json", "out", "--png", "out"], "would be overwritten"),
        (["--png", "absent/out.png"], "folder that does not exist"),
        (["--mode", "paper", "--study", "ablations"], "needs mode balanced or careful"),
    ],
)
def test_options_that_cannot_work_are_refused(people, options, problem, monkeypatch):
    monkeypatch.chdir(people.parent)
    with pytest.raises(Invalid, match=problem):
        run(people, *options)
