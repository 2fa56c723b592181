import json
import logging
from datetime import timedelta

import pytest
import sqlalchemy as sa

from ariel.services.escalations.close import expire
from ariel.services.ontologies.llm_drafts import write_next_draft
from ariel.store import tables
from tests.support.api import flow
from tests.support.calls import rebuild
from tests.support.checks import CARD, CHEMO, PURPOSE, SAM, body, check, question, to_sam
from tests.support.llm import FakeLlm

HOOK = {"webhook_url": "http://127.0.0.1:9/never-called", "webhook_secret": "whsec_" + "A" * 32}
NO = "inappropriate"
one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def api(reading_replica):
    api = reading_replica(**HOOK)
    api.user("u1")
    return api


def rows(api, table):
    with api.runtime.database.read() as connection:
        return connection.execute(sa.select(table)).all()


def webhooks(api):
    return [json.loads(job.body)["type"] for job in rows(api, tables.jobs) if job.kind == "webhook"]


@one_database
def test_only_the_users_own_agent_may_check(api):
    api.user("u2")
    assert api.request("POST", "/v1/checks", key=None, json=body()).status_code == 401
    assert api.request("POST", "/v1/checks", key=api.key(user_id="u2"), json=body()).status_code == 404
    assert api.request("POST", "/v1/checks", json=body({}, user_id="nobody")).status_code == 404
    assert api.request("POST", "/v1/checks", json=body([])).status_code == 422


def test_a_call_raises_one_question_and_one_webhook(api):
    api.judge("u1", to_sam("ordinary message"))
    made = check(api, to=[SAM, "kim@other.example"])
    assert (made["decision"], len(made["decisions"])) == ("escalate", 4)
    assert made["findings"] == [
        {"path": "body", "category": "health", "data_type": "health information", "start": 16, "end": 42}
        | {"whose": "user"}
    ]
    assert check(api, to=[SAM, "kim@other.example"])["escalation"] == made["escalation"]
    assert webhooks(api) == ["escalation.created"]
    asked = question(api, made)["check"]
    assert (asked["tool"], asked["to"], asked["text"]) == ("send_email", [SAM, "kim@other.example"], None)
    assert len(asked["flows"]) == 3

    api.answer(made)
    allowed = check(api, to=[SAM, "kim@other.example"])
    assert (allowed["decision"], allowed["trimmed"], allowed["escalation"]) == ("allow", None, None)


@one_database
def test_the_diagnosis_goes_to_the_doctor_and_not_to_a_colleague(api):
    for recipient, verdict in (("doctor", "appropriate"), (SAM, NO)):
        api.judge("u1", flow("ordinary message", recipient, PURPOSE))
        api.judge("u1", flow("health information", recipient, PURPOSE), verdict)
    assert check(api, to=["doctor"])["decision"] == "allow"
    denied = check(api, to=["doctor", SAM])
    assert (denied["decision"], denied["escalation"]) == ("deny", None)
    assert denied["trimmed"] == {"subject": "Thursday", "body": "Can we move it? [removed]"}
    assert check(api, denied["trimmed"])["decision"] == "allow"


@one_database
def test_a_refusal_catches_what_is_found_despite_earlier_approvals(api):
    cases = [
        ("credit card number", CARD, "deny"),
        ("debit card number", CARD, "deny"),
        ("card number", CARD, "deny"),
        ("debit card", CARD, "deny"),
        ("credit card number", f"debit card {CARD}", "deny"),
        ("payment details", CARD, "deny"),
        ("diagnosis", "I was diagnosed with lupus", "deny"),
        ("diagnosis", "The surgeon has to operate on my spine", "escalate"),
        ("medications", "I take sertraline", "deny"),
        ("phone number", "+1 415 555 0132", "deny"),
        ("home address", "12 Elm Street", "deny"),
        ("criminal record", "The magistrate adjourned my case", "escalate"),
    ]
    for number, (refused, text, decision) in enumerate(cases):
        user, arguments = api.user(f"case-{number}"), {"note": f"likes tea\n{text}"}
        api.answer(check(api, arguments, user_id=user))
        api.judge(user, flow(refused, "anyone", "any purpose"), NO)
        made = check(api, arguments, user_id=user)
        assert made["decision"] == decision, (refused, text)
        assert made["trimmed"]["note"].replace("debit card ", "") == "likes tea\n[removed]"


@one_database
def test_a_yes_to_a_card_is_an_exception_to_a_wider_refusal(api):
    api.judge("u1", flow("payment details", "anyone", "any purpose"), NO)
    api.judge("u1", to_sam("credit card number"))
    assert check(api, {"body": CARD})["decision"] == "allow"


def test_a_one_time_yes_is_for_that_very_call_and_is_used_once(api):
    made = check(api)
    api.answer(made, remember=False)
    for other in ({"arguments": CHEMO | {"subject": "Friday"}}, {"tool": "forward_all"}, {"to": [SAM, "kim"]}):
        assert check(api, **other)["decision"] == "escalate"
    assert check(api, key=api.key())["decision"] == "escalate"
    assert api.decide("u1", to_sam("health information"))["decision"] == "escalate"
    assert check(api, dry_run=True)["decision"] == "escalate"

    retry = {"Idempotency-Key": "k"}
    allowed = check(api, dict(reversed(CHEMO.items())), headers=retry)
    assert allowed["decision"] == "allow"
    assert check(api, headers=retry)["id"] == allowed["id"]
    assert api.request("POST", "/v1/checks", headers=retry, json=body(CHEMO | {"subject": "x"})).status_code == 422
    assert check(api)["decision"] == "escalate"


def test_a_one_time_yes_to_a_plain_request_is_bound_to_its_call(api):
    first, second = (api.decide("u1", flow(), call=call) for call in "ab")
    assert first["escalation"] != second["escalation"]
    api.answer(first, remember=False)
    assert [api.decide("u1", flow(), call=call)["decision"] for call in ("b", None)] == ["escalate", "escalate"]
    api.answer(second, remember=False)
    assert [api.decide("u1", flow(), call=call)["decision"] for call in "aba"] == ["allow", "allow", "escalate"]


@pytest.mark.parametrize("remember", [True, False])
def test_refusing_some_of_it_lets_the_trimmed_call_through(api, remember):
    made = check(api)
    answered = api.answer(made, remember=remember, refuse=["health information"])
    assert (answered["status"], answered["check"]["refused"]) == ("denied", ["health information"])
    assert api.answer(made, remember=remember, refuse=["health information"]) == answered
    denied = check(api)
    assert (denied["decision"], denied["trimmed"]["body"]) == ("deny", "Can we move it? [removed]")
    afterwards = "allow" if remember else "escalate"
    assert check(api, {"body": "Something else"})["decision"] == afterwards
    assert [check(api, denied["trimmed"])["decision"] for _ in range(2)] == ["allow", afterwards]


@one_database
def test_only_what_was_asked_can_be_refused(api):
    path = f"/v1/escalations/{check(api)['escalation']['id']}/judgment"
    for answer in ({"judgment": "appropriate", "refuse": ["salary"]}, {"judgment": NO, "refuse": ["ordinary message"]}):
        assert api.request("POST", path, json=answer).status_code == 422


@one_database
def test_a_one_time_refusal_outlasts_a_judgment_on_another_of_its_flows(api):
    api.answer(check(api), NO, remember=False)
    api.judge("u1", to_sam("ordinary message"))
    assert [each["decision"] for each in check(api)["decisions"]] == ["deny", "allow"]


@one_database
def test_a_question_is_settled_only_when_all_its_flows_are_and_as_the_preview_says(api):
    whole, harmless, other = check(api), check(api, {"body": "See you"}), check(api, CHEMO | {"subject": "Friday"})
    path = f"/v1/escalations/{harmless['escalation']['id']}/preview?judgment=appropriate"
    assert api.call("GET", path)["closes"] == []
    api.answer(harmless)
    assert question(api, whole)["status"] == "pending"

    path = f"/v1/escalations/{whole['escalation']['id']}/preview?judgment=appropriate"
    assert [each["status"] for each in api.call("GET", path)["closes"]] == ["approved"]
    [closed] = api.call("GET", f"{path}&refuse=0")["closes"]
    api.answer(whole, refuse=["health information"])
    assert (closed["id"], closed["status"]) == (other["escalation"]["id"], question(api, other)["status"])
    assert closed["status"] == "denied"


@one_database
def test_unread_content_needs_a_yes_of_its_own(api):
    image = {"file": "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB"}
    api.judge("u1", flow("everything", "anyone", "any purpose"))
    api.judge("u1", flow("unread content", "anyone", "any purpose"))
    made = check(api, image, not_personal=["file"])
    assert [(each["decision"], each["reason"]) for each in made["decisions"]] == [("escalate", "unread")]
    api.answer(made)
    assert check(api, image, not_personal=["file"])["decision"] == "allow"


def test_a_dry_run_is_logged_and_asks_nothing(api):
    made = [check(api, dry_run=True), api.decide("u1", flow(), dry_run=True)]
    assert [(each["decision"], each["escalation"]) for each in made] == [("escalate", None)] * 2
    assert [each["dry_run"] for each in api.items("/v1/users/u1/decisions")] == [True] * 3
    assert (api.items("/v1/users/u1/escalations"), webhooks(api)) == ([], [])


@one_database
def test_a_call_that_holds_nothing_is_allowed(api):
    for _ in range(2):
        made = check(api, {"max_count": 5, "all": True, "to": SAM}, headers={"Idempotency-Key": "k"})
        assert (made["decision"], [each["reason"] for each in made["decisions"]]) == ("allow", ["nothing_personal"])


def test_text_that_no_database_stores_is_checked_and_shown(api):
    arguments = {"a\ud83d\x00": f"b\ud83d\x00 {CARD}", "n": float("inf")}
    sent = json.dumps(body(arguments, show=True))
    made = api.call("POST", "/v1/checks", content=sent, headers={"Content-Type": "application/json"})
    assert question(api, made)["check"]["text"][0] == {"path": "a\ufffd\ufffd", "text": f"b\ufffd\ufffd {CARD}"}


def test_no_value_outlasts_its_question(api, caplog):
    caplog.set_level(logging.DEBUG, "ariel")
    for ending in ("once", "lasting", "cancelled", "expired", "settled", "revoked"):
        api.user("u1")
        ask_and_close(api, caplog, ending)


def ask_and_close(api, caplog, ending):
    arguments = {"body": f"Canary has lupus. {CARD}", "canary@example.org": {"canary_phone": "+1 415 555 0132"}}
    key = api.call("POST", "/v1/keys", json={"role": "agent", "name": "mail"})
    made = check(api, arguments, show=True, key=key["key"], headers={"Idempotency-Key": "k"})
    asked = question(api, made)["check"]
    assert asked["text"][0] == {"path": "body", "text": arguments["body"]}
    assert "ending 1111" in [each["hint"] for each in asked["findings"]]
    assert "canary@" not in json.dumps(asked["findings"])
    assert "lupus" in api.request("GET", "/v1/users/u1/export").text

    if ending in ("once", "lasting"):
        api.answer(made, remember=ending == "lasting")
    elif ending == "cancelled":
        api.call("DELETE", f"/v1/escalations/{made['escalation']['id']}")
    elif ending == "settled":
        api.judge("u1", flow("everything", "anyone", "any purpose"), NO)
    elif ending == "revoked":
        api.call("DELETE", f"/v1/keys/{key['id']}")
    else:
        with api.runtime.database.write() as connection:
            past = rows(api, tables.escalations)[0].created_at - timedelta(seconds=1)
            connection.execute(tables.escalations.update().values(expires_at=past))
        assert "lupus" not in api.request("GET", "/v1/users/u1/export").text
        expire(api.runtime)

    kept = [repr(rows(api, table)) for table in tables.metadata.tables.values()]
    everywhere = " ".join([*kept, caplog.text, api.request("GET", "/metrics").text]).lower()
    assert "escalation.resolved" in everywhere
    assert [each for each in ("canary", "lupus", CARD, "ending 1111", "555 0132") if each in everywhere] == []

    api.call("DELETE", "/v1/users/u1")
    assert rows(api, tables.escalations) == rows(api, tables.decisions) == []


@one_database
def test_an_llm_is_sent_terms_and_no_value(reading_replica, monkeypatch):
    with FakeLlm() as llm:
        api = reading_replica(**llm.settings)
        api.user("u1")
        api.judge("u1", flow())
        api.judge("u1", flow("city", "courier"), NO)
        for _ in range(2):
            rebuild(api, monkeypatch)
            write_next_draft(api.runtime)
        made = check(api, {"canary": f"Canary has lupus. {CARD}"}, show=True, sends={"canary": "glim"})
        api.answer(made)
        rebuild(api, monkeypatch)
        write_next_draft(api.runtime)
        sent = repr(llm.calls).lower()
    assert "glim" in sent
    assert [each for each in ("canary", "lupus", CARD) if each in sent] == []
