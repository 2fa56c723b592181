"""An operator's rules hold whatever a user answers."""

import json

import pytest
from typer.testing import CliRunner

from ariel import limits
from ariel.cli.rules import app
from ariel.learning.resemblance import Resemblance
from ariel.services.operations import rules as service
from tests.support.api import flow
from tests.support.calls import outcome
from tests.support.checks import CARD, check
from tests.support.refusals import fields, nothing_stored, problem
from tests.support.rules import CARDS, card, rule, status

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

DENIED, ASKED, ALLOWED = ("deny", "rule"), ("escalate", "rule"), ("allow", "exact")


def test_a_rule_binds_the_next_decision_and_a_retry_on_every_replica(replica):
    one, other = replica(), replica()
    one.judge(one.user(), card())
    retry = {"Idempotency-Key": "k"}
    assert outcome(other.decide("u1", card(), headers=retry)) == ALLOWED

    made = rule(one, name="Cards", **CARDS)
    assert other.items("/v1/rules") == other.items("/v1/users/u1/rules") == [made]
    assert outcome(other.decide("u1", card())) == DENIED
    denial = other.decide("u1", card(), headers=retry)
    assert denial["rule"] == {"id": made["id"], "name": "Cards", "effect": "deny", "certain": True}
    assert "Cards" in denial["explanation"]
    assert one.decide("u1", card(), headers=retry) == denial
    problem(one.request("POST", f"/v1/decisions/{denial['id']}/correction"), 409)

    one.call("DELETE", f"/v1/rules/{made['id']}")
    assert outcome(other.decide("u1", card())) == ALLOWED
    problem(one.request("DELETE", f"/v1/rules/{made['id']}"), 404)


@one_database
def test_a_rule_covers_what_a_refusal_would_in_every_mode(api):
    rule(api, **CARDS)
    rule(api, data_type="health information", data_recipient="employer, acme.example")
    rule(api, transmission_principle="marketing")
    expected = [
        (card(), DENIED),
        (card(data_subject="my son", data_sender="a bot"), DENIED),
        (card("payment processor, online shop"), DENIED),
        (card("stripe.com.evil.example"), DENIED),
        (card("Totally A Payment Processor Ltd"), DENIED),
        (card("payment processor"), ALLOWED),
        (card("https://api.stripe.com/v1/charges"), ALLOWED),
        (flow("diagnosis", "Sam <SAM@acme.example>"), DENIED),
        (flow("diagnosis", "my employer"), DENIED),
        (flow("diagnosis", "doctor"), ALLOWED),
        (flow("name", "hotel", "targeted advertising"), DENIED),
        (flow("name", "hotel", "booking"), ALLOWED),
        (flow("name", "hotel", "words that no model has read"), ASKED),
    ]
    for mode in ("balanced", "careful", "paper"):
        user = api.user(mode, mode=mode)
        for terms, _ in expected:
            api.judge(user, terms)
        assert [(terms, outcome(api.decide(user, terms))) for terms, _ in expected] == expected


@one_database
def test_the_model_reads_the_purpose_even_in_mode_paper_and_for_an_exact_answer(replica, resemblance, monkeypatch):
    monkeypatch.setattr(Resemblance, "open", lambda *_: resemblance)
    api = replica(embeddings=True)
    offers = flow(purpose="so they can send me their special offers and newsletters")
    table = flow(purpose="so that they can ring when our table is ready")
    for mode in ("balanced", "paper"):
        for terms in (offers, table):
            api.judge(api.user(mode, mode=mode), terms)
        assert outcome(api.decide(mode, offers)) == ALLOWED
    rule(api, transmission_principle="marketing")
    for user in ("balanced", "paper"):
        assert [outcome(api.decide(user, terms)) for terms in (offers, table)] == [DENIED, ALLOWED]
    assert outcome(api.decide(api.user("new"), offers)) == DENIED


@one_database
def test_a_users_word_on_a_party_can_bring_it_under_a_rule_but_never_spare_it(api):
    rule(api, **CARDS)
    rule(api, data_recipient="employer")
    api.user()
    for name, role in [("pay.example", "payment processor"), ("acme.example", "employer")]:
        api.call("POST", "/v1/users/u1/parties", json={"name": name, "role": role})
    api.judge("u1", card("pay.example"))
    assert outcome(api.decide("u1", card("pay.example"))) == DENIED
    assert outcome(api.decide("u1", card("pay.example"), recipient_role="payment processor")) == ALLOWED
    assert outcome(api.decide("u1", flow("name", "hr@acme.example"))) == DENIED


def test_ask_demands_a_yes_each_time_and_leaves_a_refusal_alone(api):
    api.judge(api.user(), card())
    api.judge("u1", card("casino"), "inappropriate")
    rule(api, "ask", **CARDS)
    assert outcome(api.decide("u1", card("casino"))) == ("deny", "exact")
    for remember in (False, True):
        asked = api.decide("u1", card())
        assert outcome(asked) == ASKED
        api.judge("u1", card())
        assert status(api, asked) == "pending"
        assert api.answer(asked, remember=remember)["remember"] is False
        allowed = api.decide("u1", card())
        assert (outcome(allowed), allowed["rule"]) == (("allow", "answered_once"), asked["rule"])
    assert api.answer(api.decide("u1", card()), "inappropriate")["remember"] is True
    assert outcome(api.decide("u1", card())) == ("deny", "exact")


def test_a_change_of_the_rules_settles_waiting_questions(api, monkeypatch):
    monkeypatch.setattr(service, "_SETTLED_AT_ONCE", 1)
    waiting = [api.decide(api.user(user), card()) for user in ("u1", "u2")]
    other = api.decide("u1", flow())
    api.answer(api.decide("u1", card("hotel")), remember=False)
    made = rule(api, **CARDS)
    assert sorted(status(api, each) for each in waiting) == ["denied", "pending"]
    for each in waiting:
        with nothing_stored(api):
            path = f"/v1/escalations/{each['escalation']['id']}/judgment"
            problem(api.request("POST", path, json={"judgment": "appropriate", "remember": False}), 409)
    assert [service.settle_next(api.runtime) for _ in range(2)] == [True, False]
    assert [status(api, each) for each in (*waiting, other)] == ["denied", "denied", "pending"]
    assert outcome(api.decide("u1", card("hotel"))) == DENIED

    api.call("DELETE", f"/v1/rules/{made['id']}")
    api.judge("u1", card("airline"))
    asking = rule(api, "ask", **CARDS)
    asked = api.decide("u1", card("airline"))
    api.call("DELETE", f"/v1/rules/{asking['id']}")
    assert status(api, asked) == "approved"


@one_database
def test_a_rule_holds_for_what_a_check_finds_and_for_what_it_cannot_read(api):
    api.judge(api.user(), flow("unread content", "sam@acme.example", "move our meeting"))
    assert check(api, {"body": "Free text, and no model to read it."})["decision"] == "allow"
    rule(api, **CARDS)
    denied = check(api, {"note": CARD})
    assert (denied["decision"], denied["trimmed"]) == ("deny", {"note": "[removed]"})
    asked = check(api, {"body": "Free text, and no model to read it."})
    [doubt] = [each["rule"] for each in asked["decisions"] if each["flow"]["data_type"] == "unread content"]
    assert (asked["decision"], doubt["certain"]) == ("escalate", False)
    api.answer(asked)
    again = [check(api, {"body": "Free text, and no model to read it."})["decision"] for _ in range(2)]
    assert again == ["allow", "escalate"]


@one_database
def test_no_preview_scope_or_first_question_offers_what_a_rule_would_void(api):
    first = api.call("GET", f"/v1/users/{api.user()}/questions")
    rule(api, data_type=first["flows"][0]["data_type"])
    made = rule(api, data_type="credit card number", except_recipients=["stripe.com"])
    now = api.call("GET", "/v1/users/u1/questions")
    assert first["flows"][0] not in now["flows"]
    for questions, covered in [(first, True), (now, False)]:
        assert ("credit card number" in [each["data_type"] for each in questions["broad"][2]["covers"]]) == covered

    preview = api.call("POST", "/v1/users/u1/judgments/preview", json={"flow": card(), "judgment": "appropriate"})
    assert preview["rule"]["id"] == made["id"]
    assert "credit card number" not in [each["data_type"] for each in (*preview["settles"], *preview["reaches"])]

    path = f"/v1/escalations/{api.decide('u1', card('billing@stripe.com'))['escalation']['id']}"
    scopes = {each["scope"]: bool(each["rule"]) for each in api.call("GET", f"{path}/recipients")["scopes"]}
    assert scopes == {"recipient": False, "organisation": False, "role": True}
    problem(api.request("POST", f"{path}/judgment", json={"judgment": "appropriate", "scope": "role"}), 409)


@one_database
def test_a_rule_that_cannot_be_meant_is_refused(api, monkeypatch):
    monkeypatch.setattr(limits, "RULES", 0)
    with nothing_stored(api):
        for wrong, field in [
            ({"effect": "allow"}, "effect"),
            ({"data_type": " "}, "data_type"),
            ({"recipient": "bank"}, "recipient"),
            ({"data_type": "what the task needs"}, "data_type"),
            ({"except_recipients": ["bank", "Anyone"]}, "except_recipients"),
            ({}, "name"),
        ]:
            assert fields(api.request("POST", "/v1/rules", json={"name": "n", "effect": "deny"} | wrong)) == [field]


@one_database
def test_the_command_lists_and_deletes(api, database_url):
    def ariel(*arguments):
        return (
            CliRunner().invoke(app, arguments, env={"ARIEL_DATABASE_URL": database_url}, catch_exceptions=False).stdout
        )

    made = rule(api, **CARDS)
    assert outcome(api.decide(api.user(), card())) == DENIED
    assert json.loads(ariel("list")) == made
    ariel("delete", made["id"])
    assert api.decide("u1", card())["rule"] is None
