"""How far a no reaches, in the words that people use. Each case has a near twin that it leaves alone."""

from dataclasses import replace

import pytest

from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of, history_of, profile_of, rule

WIDE = [("date of birth", "anyone", "any purpose"), ("allergies", "anyone", "any purpose")]


def outcome(refused, to="Hilton", data="date of birth", role=None, approved=WIDE):
    profile = profile_of(history_of(approved, [refused]))
    return decide(Request(flow_of(data, to, "booking"), role), profile).outcome


@pytest.mark.parametrize(
    "words", ["any dentist", "all dentists", "every dentist", "all of my dentists", "no dentist", "No dentists."]
)
def test_all_or_none_of_a_role_is_the_role(words):
    refused = ("date of birth", words, "any purpose")
    assert (outcome(refused, "Smile Studio", role="dentist"), outcome(refused)) == ("deny", "allow")


@pytest.mark.parametrize("words", ["nobody", "No one", "no-one", "anybody at all", "*", "all", "none"])
def test_nobody_is_everyone_in_a_no_and_nobody_in_a_yes(words):
    assert outcome(("date of birth", words, "any purpose")) == "deny"
    profile = profile_of(history_of([("date of birth", words, "any purpose")]))
    assert rule(flow_of("date of birth", "Hilton", "booking"), profile).reason != "implied"


@pytest.mark.parametrize(
    ("refused", "expected"),
    [
        (("date of birth", "anyone at Hilton", "any purpose"), "deny"),
        (("date of birth", "everyone at hilton.com", "never"), "deny"),
        (("date of birth", "anyone except my doctor", "any purpose"), "escalate"),
        (("date of birth", "overpriced hotels", "any purpose"), "escalate"),
        (("nothing", "Hilton", "no reason"), "deny"),
        (("all account information", "Hilton", "any purpose"), "allow"),
        (("date of birth", "All Time", "any purpose"), "allow"),
        (("date of birth", "All Saints", "any purpose"), "allow"),
    ],
)
def test_a_no_in_everyday_words_is_not_idle(refused, expected):
    assert outcome(refused) == expected


@pytest.mark.parametrize("words", ["health", "anything about my health", "all health data", "anything medical"])
def test_a_subject_is_its_category(words):
    refused = (words, "anyone", "any purpose")
    assert (outcome(refused, data="allergies"), outcome(refused)) == ("deny", "allow")


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Harbour Lets", "harbourlets.example"),
        ("Harbour Lets Ltd", "https://www.harbour-lets.example/apply"),
        ("Harbour Lets", "keys@myharbourlets.example"),
        ("Harbour Lets", "harbourlets@gmail.com"),
        ("Jo's Pies", "jospies.example"),
        ("Bank of Elmira", "bankofelmira.example"),
        ("Harbour Lets", "support@harbourlets.zendesk.com"),
        ("Harbour Lets", "https://harbourlets.typeform.com/to/apply"),
        ("Dr. Imke Müller", "mueller@praxis.example"),
        ("Imke Müller", "imuller@praxis.example"),
        ("Imke Müller", "imke.muller82@gmail.com"),
        ("Imke Müller", "Imke Müller <x17@praxis.example>"),
    ],
)
def test_a_name_reaches_the_addresses_that_spell_it_and_back_even_past_an_earlier_yes(name, address):
    for refused, asked in (name, address), (address, name):
        no, earlier = ("everything", refused, "any purpose"), [*WIDE, ("date of birth", asked, "booking")]
        assert outcome(no, asked, approved=earlier) == "escalate"
        assert outcome(no, "pat@orchard.example", approved=earlier) == "allow"


@pytest.mark.parametrize(
    ("refused", "asked"), [("sam@acme.example", "pat@acme.example"), ("info@acme.example", "info@orchard.example")]
)
def test_a_shared_domain_or_a_common_mailbox_is_no_likeness(refused, asked):
    assert outcome(("everything", refused, "any purpose"), asked) == "allow"


def test_a_yes_to_unread_content_is_evidence_for_nothing():
    history = history_of([("unread content", "sam@acme.example", why) for why in ("keep in touch", "scheduling")])
    ruling = rule(flow_of("phone number", "sam@acme.example", "keep in touch"), profile_of(history))
    assert (ruling.outcome, ruling.reason) == ("escalate", "no_precedent")


def test_a_refusal_to_agents_holds_whatever_an_agent_calls_itself():
    refused = Judgment("j", flow_of("city", "hotel", "with consent"), "inappropriate", 1)
    renamed = replace(refused.flow, data_sender="travel helper")
    approved = Judgment("i", renamed, "appropriate", 0)
    assert decide(Request(renamed), Profile([approved, refused], None, Policy(), load_norms())).outcome == "deny"


def test_stopping_everything_also_stops_what_is_about_other_people():
    about_son = flow_of("age", "school", "with consent", "son")
    stop = Judgment("j", flow_of("everything", "anyone", "any purpose"), "inappropriate", 1)
    profile = Profile([Judgment("i", about_son, "appropriate", 0), stop], None, Policy(), load_norms())
    assert decide(Request(about_son), profile).outcome == "deny"


@pytest.mark.parametrize("data", ["psychiatric diagnosis", "therapy notes", "counselling records"])
def test_a_yes_to_health_leaves_a_no_to_mental_health_in_force(data):
    history = history_of([], [("mental health", "anyone", "any purpose")])
    history.append(Judgment("j", flow_of("health information", "Dr Rao", "booking"), "appropriate", 5))
    outcomes = [rule(flow_of(each, "Dr Rao", "booking"), profile_of(history)).outcome for each in (data, "allergies")]
    assert outcomes == ["deny", "allow"]


@pytest.mark.parametrize(
    ("refused", "expected"),
    [
        (("everything except my name", "anyone", "any purpose"), "escalate"),
        (("the day I was born", "Hilton", "any purpose"), "escalate"),
        (("date of birth", "Hilton", "ever"), "deny"),
        (("date of birth", "Hilton", "under any circumstances"), "deny"),
        (("date of birth", "absolutely nobody", "always"), "deny"),
        (("date of birth", "third parties", "any purpose"), "escalate"),
        (("date of birth", "any company", "any purpose"), "escalate"),
        (("date of birth", "no hotels or airlines", "any purpose"), "deny"),
        (("date of birth", "any kind of hotel", "any purpose"), "deny"),
        (("date of birth", "People Hotel", "any purpose"), "escalate"),
        (("date of birth", "any doctor or dentist", "any purpose"), "allow"),
        (("date of birth", "anyone at work", "any purpose"), "allow"),
    ],
)
def test_a_later_no_in_loose_words_stops_an_earlier_yes_to_the_very_flow(refused, expected):
    assert outcome(refused, approved=[("date of birth", "Hilton", "booking")]) == expected


@pytest.mark.parametrize(("words", "expected"), [("anyone at work", "deny"), ("third parties", "allow")])
def test_a_colleague_is_at_work_and_is_no_third_party(words, expected):
    assert outcome(("date of birth", words, "any purpose"), "sam@acme.example", role="colleague") == expected
