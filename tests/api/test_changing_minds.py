"""The weekly sample, corrections, and a simulated person who turns strict."""

import itertools
import random

import pytest

from ariel.advice.mind_change import Reviewed, find_mind_change
from ariel.ladders.timeline import RECONFIRMATIONS
from tests.support.api import flow
from tests.support.calls import asking, batch, outcome, rebuild
from tests.support.clock import advance

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

DATA = ("hobbies", "city", "first name", "email address", "phone number", "date of birth")
RECIPIENTS = ("friend", "colleague", "hotel", "shop", "gym")
FLOWS = [flow(*terms) for terms in itertools.product(DATA, RECIPIENTS, ("booking", "research", "customer support"))]
random.Random(0).shuffle(FLOWS)
JUDGED, ASKED = FLOWS[:40], FLOWS[40:]
REVIEWS, PAUSE = "/v1/users/u1/reviews", "/v1/users/u1/reconfirmation"


def strictly(each):
    return "appropriate" if each["data_recipient"] == "friend" else "inappropriate"


def decide_all(api, flows=ASKED):
    return batch(api, [asking("u1", each) for each in flows])


def wrong_allows(api):
    return sum(made["decision"] == "allow" and strictly(made["flow"]) == "inappropriate" for made in decide_all(api))


@pytest.fixture
def lenient(api, monkeypatch):
    api.user()
    for each in JUDGED:
        api.judge("u1", each)
    rebuild(api, monkeypatch)
    return api


def answer_reviews(api, judge):
    for review in api.items(REVIEWS):
        api.call("POST", f"{REVIEWS}/{review['id']}/judgment", json={"judgment": judge(review["flow"])})


def test_at_most_five_distinct_inferred_decisions_a_week_are_sampled_from_both_kinds(lenient, monkeypatch):
    lenient.judge("u1", flow("city", "advertiser", "spam"), "inappropriate")
    denied = [flow(data, "advertiser", "spam") for data in ("home address", "postcode")]
    for _ in range(2):
        decide_all(lenient, [*ASKED[:20], *denied, *JUDGED[:5]])
    pending = lenient.items("/v1/users/u1/escalations")
    first = lenient.items(REVIEWS)
    assert sorted(review["decision"] for review in first) == ["allow"] * 3 + ["deny"] * 2
    assert (lenient.items(REVIEWS), lenient.items("/v1/users/u1/escalations")) == (first, pending)
    lenient.judge("u1", first[0]["flow"])
    assert lenient.items(REVIEWS) == first[1:]
    stale = lenient.request("POST", f"{REVIEWS}/{first[0]['id']}/judgment", json={"judgment": "inappropriate"})
    assert stale.status_code == 409
    advance(monkeypatch, days=7)
    flows = {tuple(review["flow"].values()) for review in first + lenient.items(REVIEWS)}
    assert len(flows) == 10
    assert not flows & {tuple(made["flow"].values()) for made in decide_all(lenient, JUDGED)}


def test_a_person_who_turns_strict_is_asked_until_they_reconfirm_and_then_followed(lenient, monkeypatch):
    before = wrong_allows(lenient)
    assert before > 30
    for _ in range(3):
        answer_reviews(lenient, strictly)
        if lenient.call("GET", PAUSE)["paused"]:
            break
        advance(monkeypatch, days=7)
    assert wrong_allows(lenient) == 0
    assert outcome(lenient.decide("u1", JUDGED[0])) == ("allow", "exact")
    pause = lenient.call("GET", PAUSE)
    assert 0 < len(pause["flows"]) == pause["remaining"] <= RECONFIRMATIONS
    for each in pause["flows"]:
        lenient.judge("u1", each, strictly(each))
    assert wrong_allows(lenient) == 0
    rebuild(lenient, monkeypatch)
    assert lenient.call("GET", PAUSE) == {"paused": False, "remaining": 0, "flows": []}
    # Forty older approvals stand against about ten newer judgments.
    assert wrong_allows(lenient) <= before / 10
    assert "reconfirming" not in {made["reason"] for made in decide_all(lenient)}


@on_sqlite
def test_a_person_who_agrees_is_not_paused(lenient):
    decide_all(lenient)
    answer_reviews(lenient, lambda _: "appropriate")
    assert (lenient.call("GET", PAUSE)["paused"], lenient.items(REVIEWS)) == (False, [])


@on_sqlite
def test_a_correction_records_the_opposite_and_many_pause_inferred_allows(lenient):
    allows = [made for made in decide_all(lenient, ASKED[:20]) if made["decision"] == "allow"]
    paused = []
    for made in allows[:8]:
        assert lenient.call("POST", f"/v1/decisions/{made['id']}/correction")["judgment"] == "inappropriate"
        assert outcome(lenient.decide("u1", made["flow"])) == ("deny", "exact")
        paused.append(lenient.call("GET", PAUSE)["paused"])
    assert (paused[2], paused[-1]) == (False, True)
    asked = lenient.decide("u1", flow("password"))
    assert lenient.request("POST", f"/v1/decisions/{asked['id']}/correction").status_code == 409


@pytest.mark.parametrize("confidence", [0.78, 0.9, 0.97])
def test_errors_at_the_predicted_rate_rarely_look_like_a_turn(confidence):
    chance = random.Random(0)
    samples = [
        [Reviewed(confidence, n if chance.random() > confidence else None) for n in range(10)] for _ in range(1000)
    ]
    assert sum(find_mind_change(checks, 10) is not None for checks in samples) <= 20
    assert find_mind_change([Reviewed(confidence, n) for n in range(4, 8)], 10).after == 3
