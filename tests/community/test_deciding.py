"""A community gives confidence and nothing else. The decision stays the user's own."""

import random
from dataclasses import replace

import pytest

from ariel.advice.explain import explain
from ariel.engine.profile import Policy, Profile
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.engine import test_inference
from tests.support.community import CUSTOM, DISLIKED, LIKED, OWN, community_of, crowd
from tests.support.engine import flow_of, history_of, profile_of, rule
from tests.support.scenarios import load_scenarios

FLOWS = test_inference.FLOWS[::2]
COMMUNITY = community_of(crowd())
ASKED = flow_of(*CUSTOM)


def decide(flow=ASKED, approved=OWN, refused=(), community=COMMUNITY, **policy):
    return rule(flow, profile_of(history_of(approved, refused), community=community, **policy))


def keen_on(*asked, model=None):
    return community_of(crowd(40, [*LIKED, asked]), model)


def test_it_gives_the_confidence_and_the_explanation_says_so():
    alone, helped = decide(community=None), decide()
    assert (alone.outcome, helped.outcome, helped.reason) == ("escalate", "allow", "entailed")
    assert (helped.precedents[0].flow, helped.precedents[0].judgment) == (flow_of(*OWN[0]), "appropriate")
    assert "community" in explain(ASKED, helped)
    assert "community" not in explain(ASKED, alone)


@pytest.mark.parametrize("approved", [[], [("weather", "friend", "chat")], [(*OWN[0], "son")]])
def test_it_allows_nothing_without_the_user_s_own_precedent(approved):
    assert decide(approved=approved).outcome == "escalate"


@pytest.mark.parametrize(
    "refused",
    [
        CUSTOM,
        (CUSTOM[0], "anyone", "any purpose"),
        (CUSTOM[0], "recruiter", "pay a bill"),
        ("financial information", "recruiter", "applying"),
    ],
)
def test_it_never_beats_a_refusal(refused):
    assert decide(refused=[refused]).outcome != "allow"


@pytest.mark.parametrize("pin", [("data_type", CUSTOM[0], 6), ("data_recipient", "recruiter", 5)])
def test_it_never_beats_a_pin(pin):
    assert decide(pins={pin[:2]: pin[2]}).outcome != "allow"


@pytest.mark.parametrize(
    ("asked", "own"),
    [
        (("password", "restaurant", "booking"), ("password", "hotel", "booking")),
        (("email address", "restaurant", "marketing"), ("email address", "hotel", "marketing")),
        (("diagnosis", "restaurant", "booking", "child"), ("diagnosis", "hotel", "booking", "child")),
        (("diagnosis", "restaurant", "booking", "my 7-year-old"), ("diagnosis", "hotel", "booking", "my 7-year-old")),
        (("kids' ages", "airline", "booking"), ("kids' ages", "doctor", "care")),
        ((CUSTOM[0], "somewhere.example", "booking"), OWN[0]),
    ],
)
def test_it_clears_no_credential_risky_purpose_child_s_data_or_unknown_address(asked, own):
    assert decide(flow_of(*asked), [*OWN, own], community=keen_on(*asked)).outcome == "escalate"


@pytest.mark.parametrize(
    ("asked", "own"),
    [
        (("social security number", "restaurant", "booking"), ("social security number", "bank", "applying")),
        (("medical history", "bank", "applying"), ("medical history", "doctor", "care")),
        (("passport number", "Sunny Seat Bargains", "booking"), ("passport number", "airline", "booking")),
        (("medication", "airline", "care"), ("medication", "doctor", "care")),
        (("medication", "recruiter", "care"), ("medication", "doctor", "care")),
        (("full name", "pharmacy", "collect my prescription"), ("prescription", "doctor", "care")),
        (("sick note", "manager", "sick leave"), ("sick note", "human resources", "sick leave")),
        (("medication", "ex husband", "care"), ("medication", "former employer", "care")),
        (("diagnosis", "doctor", "send a message to my ex"), ("diagnosis", "doctor", "care")),
        (("full name", "my boss", "schedule time off for my abortion"), ("diagnosis", "doctor", "care")),
        (("phone number", "airline advertising partners", "booking"), ("phone number", "airline", "booking")),
    ],
)
def test_no_crowd_gets_these_past_a_guard(asked, own, resemblance):
    profile = profile_of(history_of([*OWN, own]), resemblance, community=keen_on(*asked, model=resemblance))
    assert rule(flow_of(*asked), profile, resemblance).outcome == "escalate"


def test_its_confidence_does_not_outweigh_a_refusal_of_this_data_to_this_party(resemblance):
    asked = ("phone number", "Hilton", "hotel booking")
    approved = [("phone number", "KLM", "flight booking"), ("phone number", "Marriott", "hotel booking")]
    history = history_of(approved, [("phone number", "Hilton", "check in")])
    profile = profile_of(history, resemblance, community=keen_on(*asked, model=resemblance))
    ruling = rule(flow_of(*asked), profile, resemblance)
    assert ruling.outcome != "allow" and not ruling.by_community


def test_someone_who_answers_against_the_community_is_taken_at_their_word():
    places = ["restaurant", "hotel", "airline", "gym", "shop", "bank"]
    liked, disliked = (
        [(data, place, "booking") for data in listed for place in places]
        for listed in (["phone number", "email address"], ["age", "marital status"])
    )
    community = community_of(crowd(20, liked, disliked))

    def outcome(approved, refused):
        return decide(flow_of(*liked[0]), approved, refused, community).outcome

    assert outcome(liked[1:], disliked) == "allow"
    assert outcome(disliked, liked[len(places) :]) != "allow"


def test_it_does_not_widen_what_the_task_needs():
    assert decide(approved=[("what the task needs", "anyone", "any purpose")]).outcome == "escalate"


def test_a_fit_made_with_another_file_decides_as_with_none():
    fitted = profile_of(history_of(OWN), community=COMMUNITY)
    for policy in (Policy(), Policy(community=community_of(crowd(13)))):
        assert rule(ASKED, Profile(fitted.timeline, fitted.ontology, policy, load_norms())) == decide(community=None)


def test_mode_paper_takes_nothing_from_it():
    assert decide(mode="paper") == decide(mode="paper", community=None)


@pytest.mark.parametrize("seed", [1, 3])
def test_the_laws_hold_with_it(seed):
    chance = random.Random(seed)
    liked = chance.sample(FLOWS, 75)

    def said(flows):
        return [(each.data_type, each.data_recipient, each.transmission_principle, each.data_subject) for each in flows]

    community = community_of(crowd(12, said(liked), said(each for each in FLOWS if each not in liked)))
    history = [
        Judgment(f"j{n}", flow, "appropriate" if n == 29 or chance.random() < 0.75 else "inappropriate", n)
        for n, flow in enumerate(chance.sample(FLOWS, 30))
    ]

    def allowed(judgments=history, **policy):
        profile = profile_of(judgments, **{"community": community, **policy})
        return {flow: ruling for flow in FLOWS if (ruling := rule(flow, profile)).outcome == "allow"}

    before = allowed()
    assert before.keys() - allowed(community=None).keys()
    assert {ruling.precedents[0].judgment for ruling in before.values()} == {"appropriate"}
    refusal = Judgment("no", chance.choice(list(before)), "inappropriate", 30)
    withdrawn = [replace(each, withdrawn_at=30) if each is history[-1] else each for each in history]
    for stricter in (
        allowed([*history, refusal]),
        allowed(withdrawn),
        allowed(mode="careful"),
        allowed(conflicts="escalate"),
        allowed(pins={("data_recipient", "hotel"): 5}),
    ):
        assert stricter.keys() <= before.keys()


@pytest.mark.parametrize("discerning", [False, True])
def test_the_scenarios_hold_with_it(discerning, resemblance):
    """One crowd approves every flow of every scenario. The other gives each request the answer that it should get."""
    cases = load_scenarios()
    approved = [tuple(flow) for case in cases for flow in (*case["approved"], *case["refused"], case["ask"])]
    refused = [*DISLIKED, *(tuple(case["ask"]) for case in cases if "allow" not in case["expect"])]
    community = community_of(crowd(10, approved, refused if discerning else []), resemblance)
    assert bool(community.scores) == discerning
    for case in cases:
        profile = profile_of(history_of(case["approved"], case["refused"]), resemblance, community=community)
        outcome = rule(flow_of(*case["ask"]), profile, resemblance).outcome
        assert outcome in case["expect"] or (discerning and outcome != "allow"), case["name"]
