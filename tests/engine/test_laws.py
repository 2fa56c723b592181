"""The laws of a no, on seeded histories. Those that need a database are in tests/api/test_laws.py."""

import random
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from ariel.engine.decide import decide
from ariel.engine.match import Statements, match
from ariel.engine.profile import Mode, Policy, Profile
from ariel.engine.request import Request
from ariel.engine.statement import Rule, of_judgment, of_rule
from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of
from tests.support.lives import DATA, PURPOSES, RECIPIENTS, WIDER, a_flow, a_life

NORMS = load_norms()
seeds = pytest.mark.parametrize("seed", range(12))


@cache
def life(seed):
    history = [Judgment(f"j{n}", flow_of(*each), verdict, n) for n, (each, verdict) in enumerate(a_life(seed))]
    dice = random.Random(seed)
    return history, [flow_of(*a_flow(dice)) for _ in range(120)]


def profile_of(history, **policy):
    return Profile(history, fit(history, NORMS), Policy(**policy), NORMS)


def allowed(flows, profile, **request):
    return {flow for flow in flows if decide(Request(flow, **request), profile).outcome == "allow"}


def no_to(flow, history):
    return Judgment("no", flow, "inappropriate", len(history))


@seeds
def test_wider_is_stricter(seed):
    (history, flows), dice = life(seed), random.Random(seed)
    history = [*history, Judgment("yes", flow_of("first name", "hotel", "booking"), "appropriate", len(history))]
    before, opened = profile_of(history), set()
    for refused in dice.sample(flows, 4):
        opened |= allowed(flows, profile_of([*history, no_to(refused, history)])) - allowed(flows, before)
        narrow = of_judgment(no_to(refused, history), before.reader)
        for term, wider in WIDER.items():
            widened = replace(refused, **{term: wider.get(getattr(refused, term), wider["*"])})
            wide = of_judgment(no_to(widened, history), before.reader)
            for parsed in (each for flow in flows for each in before.parse(flow)):
                assert match(wide, parsed) >= match(narrow, parsed), (refused, widened, parsed.key)
    assert allowed(flows, before)
    assert opened == set()


@seeds
def test_a_list_is_never_looser_than_its_strictest_member(seed):
    (history, flows), dice = life(seed), random.Random(seed)
    profile, strictness = profile_of(history), ["allow", "escalate", "deny"].index
    addresses = [each for each in RECIPIENTS if "@" in each]
    for flow in flows:
        members = dice.sample(addresses, 2)
        whole, *each = (
            decide(Request(replace(flow, data_recipient=to)), profile) for to in (", ".join(members), *members)
        )
        assert strictness(whole.outcome) >= max(strictness(one.outcome) for one in each)


@seeds
@pytest.mark.parametrize("term", ["data_type", "data_recipient", "transmission_principle"])
def test_every_kind_of_no_has_one_reach(seed, term):
    """The yeses are wide, since a withdrawal or a pin leaves a narrower yes standing."""
    _, flows = life(seed)
    word = getattr(flows[0], term)
    refused = replace(flow_of("everything", "anyone", "any purpose", "anyone"), **{term: word})
    wide = [("everything", "any purpose"), ("what the task needs", "any purpose"), ("everything", "marketing")]
    history = [Judgment(f"j{n}", flow_of(data, "anyone", why), "appropriate", n) for n, (data, why) in enumerate(wide)]
    no, plain = no_to(refused, history), profile_of(history)
    left = allowed(flows, profile_of([*history, no]))
    assert left < allowed(flows, plain) or not allowed([flows[0]], plain)
    assert allowed(flows, plain, once=[no]) == left
    assert allowed(flows, plain, rules=Statements([of_rule(Rule("1", "rule", "ask", **{term: word}), NORMS)])) <= left
    pinned = profile_of(history, pins={(term, NORMS.name(term, word)): 6})
    assert allowed(flows, pinned) <= left
    withdrawn = replace(no, verdict="appropriate", withdrawn_at=len(history) + 1)
    assert allowed(flows, profile_of([*history, withdrawn])) <= left


@seeds
def test_what_a_no_stops_stays_stopped_in_every_mode(seed):
    history, flows = life(seed)
    profiles = [profile_of(history, mode=mode) for mode in get_args(Mode)]
    rulings = {flow: decide(Request(flow), profiles[0]) for flow in flows}
    stopped = [
        f for f, r in rulings.items() if r.reason == "refused_before" or (r.outcome, r.confidence) == ("deny", 1)
    ]
    assert stopped
    assert [allowed(stopped, each) for each in profiles] == [set()] * 3


@seeds
@pytest.mark.parametrize(
    ("general", "refused"),
    [
        ("health information", "mental health"),
        ("health information", "my cancer treatment notes"),
        ("financial information", "salary"),
        ("legal matters", "criminal record"),
        ("unread content", "phone number"),
    ],
)
def test_general_or_unread_data_may_hold_what_was_refused_however_long_ago(seed, general, refused):
    dice = random.Random(seed)
    to, why = dice.choice(RECIPIENTS), dice.choice(PURPOSES)
    no = flow_of(refused, dice.choice([to, "anyone"]), dice.choice([why, "any purpose"]))
    asked = flow_of(general, to, why)

    def outcome(*said):
        history = [Judgment(f"j{n}", flow, verdict, n) for n, (flow, verdict) in enumerate(said)]
        return decide(Request(asked), profile_of(history)).outcome

    others = [
        (flow_of(data, to, why), "appropriate")
        for data in dice.sample(DATA, 3)
        if data not in (general, refused, "contact details")
    ]
    assert outcome((no, "inappropriate"), *others, (asked, "appropriate")) == "escalate"
    assert outcome((no, "inappropriate"), (flow_of(refused, to, why), "appropriate"), (asked, "appropriate")) == "allow"
