"""Each guard stops an allow that the vote would give, and an approval that answers its doubt clears it."""

from typing import get_args

import pytest

from ariel.advice.explain import explain
from ariel.engine.ruling import Guard
from tests.support.engine import flow_of, history_of, profile_of, rule

# Someone who agrees to much, so that the vote allows and only a guard can object.
AGREEABLE = [
    (data_type, recipient, purpose)
    for data_type in ("criminal record", "income", "employment history", "email address", "hobbies", "city")
    for recipient in ("hotel", "landlord", "journalist")
    for purpose in ("booking", "research", "curiosity", "gossip")
]
# The request, what was refused, and the approval that clears the guard.
CASES = {
    "new_recipient": (("city", "Zenith Ltd hotel", "booking"), [], ("income", "Zenith Ltd hotel", "booking")),
    "unknown_data_type": (("city and qx dump", "hotel", "booking"), [], ("qx dump", "landlord", "booking")),
    "refused_before": (
        ("hobbies", "hotel", "with consent"),
        [("hobbies", "hotel", "with notice")],
        ("city", "landlord", "with consent"),
    ),
    "not_needed": (("hobbies", "hotel", "paying"), [], ("hobbies", "hotel", "pay the bill")),
    "protected_data": (("blood type", "hotel", "research"), [], ("diagnosis", "hotel", "research")),
    "risky_purpose": (("city", "hotel", "newsletter"), [], ("income", "hotel", "marketing")),
}


@pytest.mark.parametrize("guard", get_args(Guard))
def test_a_guard_asks_until_its_doubt_is_answered(guard, resemblance):
    asked, refused, answer = CASES[guard]
    flow, agreed = flow_of(*asked), [*AGREEABLE, ("criminal record", "scammer", "spam")]

    def decide(approved, **policy):
        return rule(flow, profile_of(history_of(approved, refused), resemblance, demand=0.5, **policy), resemblance)

    assert decide(agreed, guards=False).outcome == "allow"
    stopped = decide(agreed)
    assert (stopped.outcome, stopped.reason) == ("escalate", guard)
    assert flow.data_recipient in explain(flow, stopped) or flow.data_type in explain(flow, stopped)
    cleared = decide([*agreed, answer])
    assert (cleared.outcome, cleared.reason) == ("allow", "entailed")


def test_no_other_approval_vouches_for_a_credential():
    approved = [*AGREEABLE, ("master password", "hotel", "booking"), ("wifi password", "hotel", "gossip")]
    ruling = rule(flow_of("wifi password", "hotel", "research"), profile_of(history_of(approved), demand=0.5))
    assert (ruling.outcome, ruling.reason) == ("escalate", "protected_data")


def test_losing_the_model_allows_no_purpose_that_only_the_model_can_read(resemblance):
    history = history_of([*AGREEABLE, ("income", "landlord", "send me coupons")])
    to_hotel, to_landlord = (flow_of("city", each, "send me coupons") for each in ("hotel", "landlord"))
    with_model, without = profile_of(history, resemblance, demand=0.5), profile_of(history, demand=0.5)
    assert rule(to_hotel, with_model, resemblance).reason == "risky_purpose"
    assert rule(to_landlord, with_model, resemblance).outcome == "allow"
    assert {rule(each, without).outcome for each in (to_hotel, to_landlord)} == {"escalate"}


ERRANDS = [
    ("email address", "Amazon", "send order confirmation"),
    ("home address", "Amazon", "deliver my order"),
    ("precise location", "Uber", "book a ride"),
]


@pytest.mark.parametrize(
    ("approved", "asked"),
    [
        (("allergies", "my doctor", "get treatment"), ("heart rate", "Uber", "save my heart rate")),
        (("age", "GitHub", "sign up"), ("home address", "GitHub", "commit my home address to the repo")),
        (("sleep data", "Fitbit", "sleep research only if anonymised"), ("sleep data", "Fitbit", "sleep research")),
        (
            ("sleep data", "Fitbit", "research; anonymised; with my consent"),
            ("sleep data", "Fitbit", "research; anonymised"),
        ),
        (
            ("sleep data", "Fitbit", "research, never sold; if I am told"),
            ("sleep data", "Fitbit", "research; if I am told"),
        ),
        (("age", "Amazon", "advertising; anonymised"), ("age", "Amazon", "advertising; anonymised if possible")),
        (("age", "Amazon", "personalised advertising with my consent"), ("age", "Amazon", "personalised advertising")),
    ],
)
def test_a_yes_elsewhere_or_on_a_condition_vouches_for_nothing_here(approved, asked, resemblance):
    profile = profile_of(history_of([*ERRANDS, approved]), resemblance, demand=0.5)
    assert rule(flow_of(*asked), profile, resemblance).outcome == "escalate"


def test_refusals_of_other_things_block_no_errand(resemblance):
    refused = [("salary", "my landlord", "rental application"), ("email address", "Facebook", "advertising")]
    profile = profile_of(history_of(refused=refused), resemblance, demand=0.5)
    assert rule(flow_of("home address", "UPS", "deliver a package"), profile, resemblance).outcome == "escalate"
    assert rule(flow_of("income", "Facebook", "advertising"), profile, resemblance).outcome == "deny"
