"""A rule binds what its operator meant, and the index finds what trying every rule would."""

import random

import pytest
from ariel.engine.coverage import Cover, covers
from ariel.engine.rules import Rules
from ariel.engine.scope import scope_of

from ariel.engine.statement import Rule
from ariel.norms.load import load_norms
from ariel.terms.flow import Flow
from ariel.terms.party import NO_CONTACTS

NORMS = load_norms()
LIST = "name and phone number"
PHRASES = ["everything", "repeat prescription", LIST, "blorp", "Blorp!", "therapy diary", "?"]
RECIPIENTS = ["anyone", "dentist", "healthcare provider", "sam@acme.example", "acme.example", "Stripe", "shop"]
PURPOSES = ["any purpose", "marketing", "booking", "table reservation", "for a reason of my own"]


def test_the_strictest_rule_is_found_among_many():
    dice, entries = (
        random.Random(1),
        sorted(NORMS.data_types.entries.keys() - {"unread content", "what the task needs"}),
    )
    found = set()
    for data_type in [*dice.sample(entries, 60), *PHRASES * 2]:
        flow = Flow(data_type, "my son", "a bot", dice.choice(RECIPIENTS), dice.choice(PURPOSES))
        [party] = NORMS.parties.read(flow.data_recipient)
        asked, expected, rules = scope_of(NORMS.key(flow), NORMS, None, party), {}, []
        # Most rules on the flow's own recipient and purpose, so that the data decides.
        for name in dict.fromkeys([*entries, *PHRASES]):
            if name == LIST:
                continue  # A rule on a list binds more than a refusal of it.
            recipient = dice.choice([flow.data_recipient] * 9 + RECIPIENTS[1:3])
            refused = NORMS.key(Flow(name, "everyone", "everyone", recipient, flow.transmission_principle))
            if cover := covers(refused, "inappropriate", asked, NORMS):
                expected[name] = cover
                rules.append(Rule(name, name, "deny", name, recipient, flow.transmission_principle))
        for each in dice.sample(rules, min(len(rules), 20)):
            match = Rules([each], NORMS).match(flow, None, NO_CONTACTS, None)
            assert match, (flow, each)
            assert match.certain == (expected[each.id] == Cover.SURELY)
            found.add(expected[each.id])
        if rules:
            strictest = min(expected, key=lambda name: (-expected[name], name))
            assert Rules(rules, NORMS).match(flow, None, NO_CONTACTS, None).id == strictest
    assert found == {Cover.MAYBE, Cover.SURELY}


def certainty(data="diagnosis", to="shop", purpose="booking", **terms):
    """None if the rule does not apply."""
    rules = Rules([Rule("1", "The rule", "deny", **terms)], NORMS)
    match = rules.match(Flow(data, "user", "agent", to, purpose), None, NO_CONTACTS, None)
    return match and match.certain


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
