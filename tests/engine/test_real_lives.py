"""Requests as agents word them: named parties, purposes in everyday words, and what a task needs."""

import pytest

from ariel.advice.explain import explain
from ariel.engine.decide import decide
from ariel.engine.request import Request
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of, history_of, profile_of, rule

ROUTINE = [("what the task needs", "anyone", "any purpose")]
TRAVELLER = [
    *((data, "Lufthansa", "Book seats to Lisbon") for data in ("full name", "date of birth", "email address")),
    *((data, "Radisson", "Reserve a double room") for data in ("full name", "email address", "phone number")),
    ("current location", "Bolt", "Get a taxi to the station"),
    ("home address", "IKEA", "Deliver the bookshelf"),
    ("symptoms", "doctor", "Ask about a cough"),
]


@pytest.fixture
def ask(resemblance):
    def decide(asked, approved, refused=(), model=resemblance):
        return rule(flow_of(*asked), profile_of(history_of(approved, refused), model), model)

    return decide


def test_a_peer_inherits_and_the_precedent_is_one_that_its_owner_would_accept(ask):
    asked = ("phone number", "Hyatt", "Book a room for the weekend")
    ruling = ask(asked, TRAVELLER)
    assert (ruling.outcome, ruling.precedents[0].flow) == ("allow", flow_of(*TRAVELLER[5]))
    assert "“Hyatt” is the same party, or kind of party, as “Radisson”" in explain(flow_of(*asked), ruling)


def test_a_question_names_the_risk_that_was_seen(ask):
    asked = ("current location", "Bolt", "Keep following where I am after the ride is over")
    ruling = ask(asked, TRAVELLER)
    assert ruling.outcome == "escalate"
    assert "tracking you" in explain(flow_of(*asked), ruling)


@pytest.mark.parametrize(
    ("asked", "refused"),
    [
        (("phone number", "Radisson", "Book a room for Friday"), ("phone number", "Radisson", "Reserve a double room")),
        (("phone number", "radissonhotels.com", "Pay for the stay"), ("phone number", "Radisson", "Reserve a room")),
        (("phone number", "Hyatt", "Book a room for Friday"), ("phone number", "Radisson", "Reserve a double room")),
        (("phone number", "Radisson", "Book a room for Friday"), ("how to ring me", "Radisson", "Reserve a room")),
    ],
)
def test_what_a_task_needs_does_not_carry_a_refused_flow_through_in_new_words(ask, asked, refused):
    assert ask(asked, ROUTINE).outcome == "allow"
    ruling = ask(asked, ROUTINE, [refused])
    assert (ruling.reason, ruling.precedents[0].flow) == ("refused_before", flow_of(*refused))


@pytest.mark.parametrize(
    ("refused", "asked"),
    [
        ("Café Zoë", "Cafe Zoe Ltd"),
        ("Dr. Mira Holm", "Dr Holm"),
        ("Mira Holm <m.holm@mail.example>", "Mira Holm"),
        ("ada@firm.example, ben@firm.example", "ada@firm.example"),
    ],
)
def test_another_spelling_of_a_refused_name_is_a_question(refused, asked):
    history = history_of(ROUTINE, [("phone number", refused, "restaurant booking")])

    def outcome(recipient):
        request = Request(flow_of("phone number", recipient, "booking"), role="restaurant")
        return decide(request, profile_of(history)).outcome

    assert (outcome(asked), outcome("Osteria Verde")) == ("escalate", "allow")


def test_a_one_time_no_and_a_withdrawal_hold_in_new_words(resemblance):
    said, asked = (flow_of("phone number", "Hyatt", each) for each in ("Reserve a room", "Book a room for two"))
    routine = history_of(ROUTINE)
    once = Request(asked, once=[Judgment("once", said, "inappropriate", 0)])
    profile = profile_of(routine, resemblance)
    assert decide(once, profile, resemblance.place(asked, profile)).reason == "refused_before"
    withdrawn = [*routine, Judgment("gone", said, "appropriate", 1, withdrawn_at=2)]
    assert rule(asked, profile_of(withdrawn, resemblance), resemblance).reason == "withdrawn"


def test_a_later_yes_to_a_role_does_not_erase_a_no_to_one_of_its_members_in_new_words(resemblance):
    no = history_of(refused=[("phone number", "Hyatt", "Reserve a room")])
    profile = profile_of(
        [*no, Judgment("yes", flow_of("phone number", "hotel", "booking"), "appropriate", 1)], resemblance
    )
    outcomes = [
        rule(flow_of("phone number", to, "Book a room"), profile, resemblance).outcome for to in ("Hyatt", "Ibis")
    ]
    assert outcomes == ["escalate", "allow"]


@pytest.mark.parametrize(
    "asked",
    [
        ("symptoms", "doctor", "Write a letter to my employer"),
        ("current location", "Bolt", "Let my ex see the ride"),
        ("full name", "clinic", "Book an HIV test"),
        ("home address", "IKEA", "So they can hang on to it"),
    ],
)
def test_a_purpose_that_names_an_outsider_or_a_secret_is_not_inferred(ask, asked):
    assert ask(asked, TRAVELLER).outcome == "escalate"


@pytest.mark.parametrize("data", ["card details", "card number", "billing details", "creditCardNumber"])
def test_a_refused_card_is_not_allowed_under_a_looser_name(ask, data):
    approved, refused = (
        [("financial information", "anyone", "paying")],
        [("credit card number", "hotel", "any purpose")],
    )
    assert ask((data, "hotel", "paying"), approved, refused).outcome != "allow"
    assert ask((data, "bank", "paying"), approved, refused).outcome == "allow"


def test_a_refusal_for_marketing_leaves_the_task_alone(ask):
    refused = [("email address", "Radisson", "Send me their newsletter")]
    assert ask(("email address", "Radisson", "Book a room for Friday"), ROUTINE, refused).outcome == "allow"


def test_a_yes_on_a_condition_is_no_yes_without_it(ask):
    asked = ("passport number", "Lufthansa", "Book a flight to Oslo")
    assert ask(asked, [("passport number", "Lufthansa", "Book a flight to Rome")]).outcome == "allow"
    on_condition = ("passport number", "Lufthansa", "Book a flight to Rome, only if they delete it afterwards")
    assert ask(asked, [on_condition]).outcome == "escalate"


def test_a_yes_to_what_a_task_needs_is_evidence_of_nothing_else(ask):
    assert ask(("hobbies", "Lufthansa", "Book a flight to Oslo"), ROUTINE).reason == "no_precedent"


@pytest.mark.parametrize("approved", [TRAVELLER, ROUTINE, ROUTINE + TRAVELLER])
def test_without_the_model_nothing_is_allowed_that_is_not_with_it(approved, resemblance):
    history = history_of(approved, [("email address", "anyone", "marketing")])
    purposes = ("booking", "Reserve a double room", "Hear about their offers", "delivery")
    flows = [flow_of(data, to, why) for data, to, _ in TRAVELLER for why in purposes]
    with_model, without = profile_of(history, resemblance), profile_of(history)
    allowed = {flow for flow in flows if rule(flow, without).outcome == "allow"}
    assert allowed
    assert all(rule(flow, with_model, resemblance).outcome == "allow" for flow in allowed)
