"""A rule binds what its operator meant."""

import pytest

from ariel.engine.decide import decide
from ariel.engine.match import Statements
from ariel.engine.request import Request
from ariel.engine.statement import Rule, of_rule
from ariel.norms.load import load_norms
from tests.support.engine import flow_of, history_of, profile_of


def certainty(data="diagnosis", to="shop", purpose="booking", **terms):
    """None if the rule lets the user's own yes through."""
    rules = Statements([of_rule(Rule("1", "The rule", "deny", **terms), load_norms())])
    profile = profile_of(history_of([(data, to, purpose)]))
    rule = decide(Request(flow_of(data, to, purpose), rules=rules), profile).rule
    return rule and rule.certain


@pytest.mark.parametrize(
    ("ruled", "sent", "certain"),
    [
        ("health", "diagnosis", True),
        ("Medical", "allergies", True),
        ("financial", "account balance", True),
        ("health", "phone number", None),
        ("passport number, social security number", "SSN", True),
        ("salary and health", "diagnosis", True),
        ("salary or health", "phone number", None),
        ("card number", "debit card number", True),
        ("credit card number", "card number", False),
        ("credit card number", "Visa card details", False),
        ("credit card number", "cardholder name", None),
        ("home address", "city", None),
    ],
)
def test_a_rule_binds_the_data_that_was_meant(ruled, sent, certain):
    assert certainty(sent, data_type=ruled) is certain


@pytest.mark.parametrize(
    ("ruled", "given", "certain"),
    [
        ("marketing, AI training", "targeted advertising", True),
        ("marketing and AI training", "model training", True),
        ("marketing or AI training", "booking", None),
        ("ads", "targeted advertising", False),
        ("ads", "booking", None),
    ],
)
def test_a_rule_binds_the_purposes_that_were_meant(ruled, given, certain):
    assert certainty(purpose=given, transmission_principle=ruled) is certain


@pytest.mark.parametrize("term", ["data_type", "data_recipient", "transmission_principle"])
@pytest.mark.parametrize("wildcard", ["*", "Any", "all"])
def test_a_wildcard_means_any(term, wildcard):
    assert certainty(**{term: wildcard})


@pytest.mark.parametrize("ruled", ["*.acme.example", "*@acme.example", "@acme.example", "b.example, *.acme.example"])
def test_a_pattern_for_a_domain_binds_the_domain(ruled):
    assert certainty(to="sam@acme.example", data_recipient=ruled)
    assert certainty(to="https://api.acme.example/v1", data_recipient=ruled)
    assert certainty(to="sam@other.example", data_recipient=ruled) is None
