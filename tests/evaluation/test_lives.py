"""`ariel eval --lives`, on a made-up week and a bit."""

import json

import pytest

from ariel.errors import Invalid
from ariel.evaluation.lives import read_lives
from tests.evaluation.test_command import run

HEADER = "call,day,data_type,recipient,purpose,judgment,role\n"
LIFE = f"""{HEADER}\
1,1,phone number,Chez Qx,table reservation,yes,restaurant
1,1,phone number,Chez Qx,table reservation,yes,restaurant
2,7,salary,Chez Qx,marketing,no,restaurant
3,8.0,phone number,Chez Qx,table reservation,no,restaurant
4,9,phone number,Chez Qx,table reservation,no,restaurant
5,14,salary,Chez Qx,marketing,no,
"""


@pytest.fixture
def life(tmp_path):
    (tmp_path / "life.csv").write_text(LIFE)
    return tmp_path / "life.csv"


def lived(*arguments):
    return json.loads(run(*arguments, "--lives", "--mode", "balanced", "--json", "-").stdout)["modes"]["balanced"]


def test_a_call_is_decided_before_it_is_answered_and_a_wrong_allow_teaches_nothing(life):
    found = lived(life)
    counts = {"right_allows": 0, "wrong_allows": 2, "right_denies": 1, "wrong_denies": 0, "escalated": 3}
    assert found["scores"]["counts"] == counts
    assert {week: scores["decided"] for week, scores in found["weeks"].items()} == {"1": 0, "2": 100}


@pytest.mark.parametrize(("options", "allowed"), [(["--roles"], 0), (["--routine"], 0), (["--roles", "--routine"], 2)])
def test_what_a_task_needs_goes_unasked_only_to_a_declared_role(life, options, allowed):
    assert lived(life, *options)["weeks"]["1"]["counts"]["right_allows"] == allowed


def test_each_file_and_each_user_starts_from_nothing(life, tmp_path):
    rows = "".join(f"{user},salary,Chez Qx,marketing,no\n" for user in "aba")
    (tmp_path / "two.csv").write_text(f"user,data_type,recipient,purpose,judgment\n{rows}")
    shown = run(life, tmp_path / "two.csv", "--lives", "--mode", "balanced").stdout
    assert shown.startswith("People: 3,")
    cells = [[cell.strip() for cell in line.strip("|").split("|")] for line in shown.splitlines()]
    assert ["balanced", "all", "9", "44.4", "0", "2", "2", "0", "5"] in cells


@pytest.mark.parametrize(("start", "problem"), [(",1", "call"), ("1,Monday", "day"), ("1,0", "day")])
def test_a_bad_row_is_named(start, problem):
    with pytest.raises(Invalid, match=f"judgment 1, {problem}"):
        read_lives("life", f"{HEADER}{start},age,shop,marketing,no,\n".encode())


@pytest.mark.parametrize("options", [["--roles"], ["--lives", "--study", "history"]])
def test_options_that_would_be_ignored_are_refused(life, options):
    with pytest.raises(Invalid, match="--lives"):
        run(life, *options)
