"""What a learner is shown, and what is kept from it."""

import pytest

from ariel.engine.ruling import Ruling
from ariel.errors import Invalid
from ariel.evaluation.ablations import history_sizes
from ariel.evaluation.cases import Draw, draw_cases, read_sample
from ariel.evaluation.life_cycle import life_cycle

HEADER = "user,data_type,data_recipient,transmission_principle,judgment"


def sample(**sizes):
    rows = [f"{user},item {n},shop,delivery,no" for user, size in sizes.items() for n in range(size)]
    return read_sample("\n".join([HEADER, *rows]).encode())


def marked(*rows):
    return read_sample("\n".join([f"{HEADER},split", *rows]).encode())


def untracked(items, description):
    return items


class Cautious:
    """Asks until it has three judgments, and then allows everything."""

    def __init__(self):
        self.shown = []

    def __call__(self, history):
        self.shown.append({judgment.id for judgment in history})
        ruling = Ruling("allow", "entailed") if len(history) >= 3 else Ruling("escalate", "no_precedent")
        return {"cautious": lambda flow: ruling}


def test_draws_are_repeatable_differ_by_seed_and_keep_incoming_requests_out_of_the_history():
    people, draw = sample(u1=30, u2=11), Draw(prior=8, incoming=4, seeds=3)
    cases = draw_cases(people, draw)
    assert cases == draw_cases(people, draw)
    assert [(c.person, len(c.history), len(c.incoming), len({*c.history, *c.incoming})) for c in cases] == [
        ("u1", 8, 4, 12)
    ] * 3
    assert len({tuple(case.incoming) for case in cases}) == 3


def test_a_split_column_replaces_the_draw():
    people = marked("u1,age,shop,ads,no,Incoming", "u1,name,shop,ads,yes,history", "u2,age,shop,ads,no,history")
    [case] = draw_cases(people, Draw())
    assert [[j.flow.data_type for j in part] for part in (case.history, case.incoming)] == [["name"], ["age"]]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([], "has no judgments"),
        (["u1,age,shop,ads,no,test"], "judgment 1, split: must be history or incoming"),
        (["u1,age,shop,ads,no,history", ",age,shop,ads,no,history"], "judgment 2, user: must not be empty"),
        (["u1,age,shop,ads,no,history"], "nobody has both"),
    ],
)
def test_a_file_that_cannot_be_scored_says_why(rows, problem):
    with pytest.raises(Invalid, match=problem):
        draw_cases(marked(*rows), Draw())


def test_too_short_histories_name_the_options_to_lower():
    with pytest.raises(Invalid, match=r"nobody has 70 judgments \(the most is 9\); lower --prior"):
        draw_cases(sample(u1=9), Draw())


def test_each_history_size_contains_the_shorter_ones():
    learner = Cautious()
    found = history_sizes(draw_cases(sample(u1=30), Draw(10, 5, 1)), learner, untracked)
    assert {size: scores.requests for size, scores in found["cautious"].items()} == {4: 5, 8: 5, 10: 5}
    assert [len(shown) for shown in learner.shown] == [4, 8, 10]
    assert learner.shown[0] < learner.shown[1] < learner.shown[2]


def test_a_life_starts_from_nothing_and_learns_only_what_is_escalated():
    learner = Cautious()
    periods = life_cycle(sample(u1=16, u2=40), "cautious", learner, untracked)
    assert [len(shown) for shown in learner.shown] == [0, 1, 2, 3] * 2
    assert [(p.last, p.questions, p.wrong_allows) for p in periods[:3]] == [(2, 100, 0), (4, 50, 50), (6, 0, 100)]
    assert periods[-1].last == 16
