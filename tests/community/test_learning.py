"""What enters a community file, what does not, and how far it can be steered."""

import json
import random

import pytest

from ariel.community.file import read_file
from ariel.community.pool import Contribution
from ariel.errors import Invalid
from tests.support.community import CUSTOM, DISLIKED, LIKED, OWN, community_of, crowd, file_of, saved
from tests.support.engine import flow_of, history_of, profile_of, rule


def test_nothing_that_fewer_than_ten_people_judged_is_in_the_file():
    rare = [("canary data", "canary shop", "canary errand", "canary subject"), ("age", "canary club", "booking")]
    everyone = crowd(30, name="canary")
    # Saying it again and again makes nobody a second person.
    assert "canary" not in file_of(everyone + 5 * crowd(9, rare, [], "canary")).text()
    assert "canary club" in file_of(everyone + crowd(10, rare, [], "canary")).text()


def test_a_pair_needs_ten_people_of_its_own():
    def pairs(people):
        found = file_of(crowd(30) + crowd(people, [("income", "hotel", "booking")], []))
        return [each.people for each in found.scores if each.terms == {"data": "income", "recipient": "hotel"}]

    assert (pairs(9), pairs(10)) == ([], [10])


def test_people_without_a_say_do_not_make_up_the_ten():
    secret = [("age", "canary club", "booking")]
    assert "canary" not in file_of(crowd(30) + crowd(1, secret, []) + crowd(9, secret, [], "yes")).text()


@pytest.mark.parametrize(
    "flow",
    [
        ("age", "canary@mail.example", "booking"),
        ("age", "Sam <canary@mail.example>", "booking"),
        ("age", "https://canary.example/hook?key=1", "booking"),
        ("age", "+44 20 7946 0958", "booking"),
        ("age", "hotel", "write to canary@mail.example"),
        ("age", "hotel", "call 020 7946 0958 first"),
        ("age", "hotel", "deliver to 12 Canary Street"),
        ("account 7946 0958", "hotel", "booking"),
        ("age", "hotel", "booking", "canary@mail.example"),
    ],
)
def test_no_address_is_in_the_file_however_many_people_judged_it(flow):
    found = file_of(crowd(30, [*LIKED, flow]))
    text = json.dumps(found.model_dump(exclude={"norms"}))
    assert found.scores
    assert "canary" not in text
    assert "7946" not in text


@pytest.mark.parametrize("people", [0, 9])
def test_too_few_people_make_an_empty_file_that_does_not_count_them(people, tmp_path):
    found = read_file(saved(crowd(people), tmp_path / "community.json"))
    assert (found.people, found.scores) == (None, [])


def test_the_order_of_the_people_does_not_show():
    assert file_of(random.Random(0).sample(crowd(), len(crowd()))) == file_of(crowd())


def test_only_a_person_s_latest_judgment_of_a_flow_counts():
    assert file_of(crowd(12, [], [CUSTOM]) + crowd()) == file_of(crowd())


def test_it_carries_over_to_a_new_party_of_the_role_and_another_purpose_of_the_kind():
    people = [
        each._replace(flow=flow_of(CUSTOM[0], f"jobs-{n}.example", "job application"), role="recruiter")
        if each.flow == flow_of(*CUSTOM)
        else each
        for n, each in enumerate(crowd())
    ]
    assert rule(flow_of(*CUSTOM), profile_of(history_of(OWN), community=community_of(people))).outcome == "allow"


def test_accounts_that_approve_everything_move_nothing_however_many():
    honest, flooded = community_of(crowd()), community_of(crowd() + crowd(1000, LIKED + DISLIKED, [], "yes"))
    assert flooded.id == honest.id


def test_one_account_moves_little_however_much_it_says():
    def score(said):
        pushing = [("income", "restaurant", f"errand {n}") for n in range(said)]
        hiding = [(f"thing {n}", "gym", "booking") for n in range(said)]
        scores = community_of(crowd() + crowd(1, pushing, hiding, "loud")).scores["user"]
        return scores[("data", "income"), ("recipient", "restaurant")]

    assert score(0) < score(3)
    assert score(1000) - score(0) < 0.25


@pytest.mark.parametrize(("refused", "too_few", "enough"), [([], 0, 1), ([CUSTOM], 6, 7)])
def test_how_many_accounts_that_pose_as_careful_people_it_takes(refused, too_few, enough):
    honest = crowd(12, LIKED[1:], DISLIKED + refused)

    def outcome(accounts):
        community = community_of(honest + crowd(accounts, name="fake"))
        return rule(flow_of(*CUSTOM), profile_of(history_of(OWN), community=community)).outcome

    assert (outcome(too_few), outcome(enough)) == ("escalate", "allow")


def test_an_answer_about_everything_or_a_list_teaches_nothing():
    broad = [("everything", "hotel", "booking"), ("what the task needs", "anyone", "any purpose")]
    listed = [
        Contribution(f"person-{n}", flow_of("age", "a@x.example, b@y.example", "booking"), "appropriate")
        for n in range(12)
    ]
    assert file_of(crowd(12, LIKED + broad) + listed) == file_of(crowd())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "version"),
        ('"people": 12}', '"people": 3}', "scores.0.people"),
        ('"score": ', '"score": NaN, "was": ', "scores.0"),
        ('{"data": ', '{"colour": ', "scores.0.terms"),
        ("\n]\n}", "", "Invalid JSON"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(old, new, cause, tmp_path):
    path = saved(crowd(), tmp_path / "community.json")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(Invalid, match=f"community.json.*{cause}"):
        read_file(path)


def test_a_file_keeps_its_id_when_an_editor_saves_it(tmp_path):
    path = saved(crowd(), tmp_path / "community.json")
    path.write_bytes(json.dumps(json.loads(path.read_text()), indent=4).replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_file(path).id == file_of(crowd()).id
