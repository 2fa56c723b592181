import pytest

from ariel.learning.questions import QUESTIONS, domain_of, domains, rank
from ariel.norms.load import load_norms
from ariel.terms.flow import PARAMETERS
from tests.support.engine import flow_of, history_of, profile_of


def ranked(candidates, **history):
    found = rank([flow_of(*each) for each in candidates], profile_of(history_of(**history)))
    by_flow = {flow_of(*each): each for each in candidates}
    return [by_flow[flow] for flow in found]


@pytest.mark.parametrize("name", domains())
def test_a_domain_has_enough_distinct_flows_in_terms_that_the_norms_know(name):
    norms, domain = load_norms(), domains()[name]
    keys = {norms.key(flow) for flow in domain.flows}
    assert len(keys) == len(domain.flows) >= 2 * QUESTIONS
    readings = {(p, getattr(key, p)): norms.of[p].read(getattr(key, p)) for key in keys for p in PARAMETERS}
    assert [term for term, reading in readings.items() if not reading.known] == []
    assert not any("credentials" in reading.concerns for reading in readings.values())
    assert {domain_of(alias) for alias in (name, *domain.aliases)} == {name}


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        (None, "general"),
        ("", "general"),
        ("homework for taxidermists", "general"),
        ("Smart_Home", "smart home"),
        ("Flights and hotels", "travel"),
        ("business travel", "travel"),
        ("general health", "health"),
        ("a bank for students", "finance"),
    ],
)
def test_free_text_picks_a_domain_by_whole_words(text, domain):
    assert domain_of(text) == domain


def test_every_unjudged_flow_is_ranked_once_whatever_its_spelling():
    judged, other = ("date of birth", "bank", "payment"), ("xyzzy", "plugh", "frobbing")
    assert ranked([("DOB", "Bank", "payment"), other, other], approved=[judged]) == [other]
    assert ranked([judged], refused=[judged]) == ranked([]) == []


def test_a_question_that_bears_on_others_comes_before_one_that_stands_alone():
    alone = ("email address", "shop", "order", "friend")
    alike = [(data, "shop", "order") for data in ("email address", "phone number", "postcode")]
    assert ranked([alone, *alike])[0] in alike


def test_the_list_does_not_ask_the_same_thing_twice_before_it_asks_something_else():
    shop = [(data, "shop", "order") for data in ("email address", "phone number", "postcode")]
    hotel = [(data, "hotel", "booking", "friend") for data in ("email address", "phone number", "postcode")]
    assert {recipient for _, recipient, *_ in ranked([*shop, *hotel])[:2]} == {"shop", "hotel"}


def test_the_next_question_depends_on_the_answer():
    small, large = ("first name", "shop", "order"), ("purchase history", "shop", "marketing")
    asked = [(data, "shop", "order") for data in ("email address", "phone number", "date of birth")]
    assert ranked([small, large], approved=asked)[0] == large
    assert ranked([large, small], refused=asked)[0] == small
