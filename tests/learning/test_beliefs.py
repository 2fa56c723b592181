"""What a history earns: its confidence follows what the person has shown, and not the norms alone."""

from itertools import product

import pytest

from ariel.ladders.hints import NO_HINTS
from ariel.norms.load import load_norms
from tests.support.engine import flow_of, history_of, profile_of, rule

DATA = ("first name", "city", "hobbies", "income", "diagnosis", "passport number")
RECIPIENTS = ("doctor", "friend", "hotel", "advertiser")


def chance(profile, *terms):
    [flow] = profile.parse(flow_of(*terms))
    return profile.ladders.chance(flow, profile.ladders.placements(flow, NO_HINTS), NO_HINTS).value


def person(approves):
    flows = [(data, to, "research") for data, to in product(DATA, RECIPIENTS)]
    return profile_of(history_of([f for f in flows if approves(*f[:2])], [f for f in flows if not approves(*f[:2])]))


def test_one_answer_earns_less_than_many():
    flows = [(data, "hotel", "booking") for data in DATA]
    chances = [chance(profile_of(history_of(flows[:count])), "age", "airline", "booking") for count in (1, 3, 6)]
    assert chances[0] < chances[1] < chances[2]


def test_someone_who_refuses_what_the_norms_call_safe_is_not_expected_to_allow_more_of_it():
    contrary = person(lambda data, to: data in DATA[3:])
    assert chance(contrary, "age", "hotel", "research") < 0.5 < chance(contrary, "tax id", "hotel", "research")
    usual = person(lambda data, to: data in DATA[:3])
    assert chance(usual, "age", "hotel", "research") > 0.5 > chance(usual, "tax id", "hotel", "research")


def test_the_fit_learns_which_term_a_person_minds():
    by_data = person(lambda data, to: data in DATA[::2]).ladders.attitude("user").belief.spreads
    by_recipient = person(lambda data, to: to in RECIPIENTS[::3]).ladders.attitude("user").belief.spreads
    assert by_data["data_type"] > 3 * by_data["data_recipient"]
    assert by_recipient["data_recipient"] > 3 * by_recipient["data_type"]


def test_a_condition_is_learnt_apart_from_the_tasks_that_it_came_with():
    def under(condition):
        return [("city", "hotel", f"{task}; {condition}") for task in ("qa", "qb", "qc", "qd", "qe", "qf")]

    profile = profile_of(history_of(under("names left out"), under("names left in")))
    assert chance(profile, "city", "hotel", "qz; names left out") > 0.6
    assert chance(profile, "city", "hotel", "qz; names left in") < 0.4


@pytest.mark.parametrize(
    ("purpose", "conditions"),
    [
        ("research; anonymised; I was told beforehand", {"anonymised", "i was told beforehand"}),
        ("book a table only if I confirm it", {"only if i confirm it"}),
        ("research; without my consent", set()),
        ("book a table and a taxi", set()),
    ],
)
def test_the_conditions_of_a_purpose(purpose, conditions):
    norms = load_norms()
    assert norms.purpose_words.conditions(norms.purposes.name(purpose)) == set(map(norms.purposes.name, conditions))


@pytest.mark.parametrize(
    ("asked", "outcome"),
    [
        ("reserve a room; I was told beforehand", "allow"),
        ("reserve a room; encrypted; I was told beforehand", "allow"),
        ("reserve a room", "escalate"),
        ("reserve a room; encrypted", "escalate"),
    ],
)
def test_a_yes_under_a_condition_counts_only_where_that_is_met(asked, outcome, resemblance):
    data = ("full name", "email address", "phone number", "city")
    profile = profile_of(
        history_of((each, "hotel", "book a stay; I was told beforehand") for each in data), resemblance
    )
    assert rule(flow_of("email address", "hotel", asked), profile, resemblance).outcome == outcome


@pytest.mark.parametrize(("terms", "outcome"), [("names kept", "deny"), ("names kept; I was told", "escalate")])
def test_a_no_without_an_assurance_denies_nothing_that_has_it(terms, outcome, resemblance):
    profile = profile_of(
        history_of(refused=[(each, "university", "research; names kept") for each in DATA]), resemblance
    )
    assert rule(flow_of("debts", "university", f"research; {terms}"), profile, resemblance).outcome == outcome
