"""A guard that has Ariel read the values."""

import httpx
import pytest
from pydantic import BaseModel, SecretStr

from ariel_client import Argument, Ariel, Guard, Refused, StillWaiting, Unavailable
from tests.support.api import eventually, flow

DOCTOR, COLLEAGUE = "doctor@clinic.example", "sam@acme.example"
CARD = "4111 1111 1111 1111"
DIAGNOSIS = "I was diagnosed with diabetes last week."
PURPOSE = "keep in touch"


def guard_of(person, **declared):
    declared = {"to": Argument(["to", "cc"]), "purpose": PURPOSE, "wait": 0, "read": True, **declared}
    return Guard(Ariel(person.url, person.key, person.id), **declared)


def allow(person, data_type, *recipients):
    for recipient in recipients:
        person.judge(flow(data_type, recipient, PURPOSE))


def open_data_types(person):
    return {each["data_type"] for question in person.pending() for each in question["check"]["flows"]}


def test_a_diagnosis_reaches_the_doctor_and_is_trimmed_for_a_colleague(writer):
    allow(writer, "ordinary message", DOCTOR, COLLEAGUE)
    allow(writer, "health information", DOCTOR)
    writer.judge(flow("health information", COLLEAGUE, PURPOSE), "inappropriate")
    sent = []

    @guard_of(writer)
    def mail(to, subject, body, cc=()):
        sent.append(body)

    body = f"Can we meet on Thursday? {DIAGNOSIS}"
    mail(DOCTOR, "Thursday", body)
    with pytest.raises(Refused, match=f"health information with {COLLEAGUE}") as refusal:
        mail(DOCTOR, "Thursday", body, cc=[COLLEAGUE])
    assert refusal.value.arguments == ("body",) and "diabetes" not in str(refusal.value)
    mail(**refusal.value.trimmed)
    assert sent == [body, "Can we meet on Thursday? [removed]"]


def test_one_question_covers_the_call_and_a_part_can_be_refused(writer):
    def refuse_some():
        [question] = eventually(writer.pending)
        writer.api.answer({"escalation": question}, remember=False, refuse=["health information"])
        return question

    guard, answered = guard_of(writer, show=True, wait=60), writer.meanwhile(refuse_some)
    with pytest.raises(Refused) as refusal:
        guard.check("mail", {"to": DOCTOR, "cc": COLLEAGUE, "body": f"Can we meet on Thursday? {DIAGNOSIS}"})
    assert DIAGNOSIS in str(answered.result()["check"]["text"])
    guard.check("mail", refusal.value.trimmed, wait=0)


def test_checks_of_one_call_share_a_one_time_yes(writer):
    guard, call = guard_of(writer), {"to": DOCTOR, "body": DIAGNOSIS}
    with pytest.raises(StillWaiting):
        guard.check("mail", call, call_id="call_1")
    writer.answer(remember=False)
    for _ in range(2):
        guard.check("mail", call, call_id="call_1")
    with pytest.raises(StillWaiting):
        guard.check("mail", call, call_id="call_2")


class Payment(BaseModel):
    number: SecretStr


@pytest.mark.parametrize("value", [Payment(number=CARD), CARD.encode(), {(1, 2): {CARD}}, [float("nan"), CARD]])
def test_a_value_is_read_whatever_python_type_holds_it(writer, value):
    writer.refuse_to_all("payment card number")
    with pytest.raises(Refused):
        guard_of(writer, not_personal="note").check("mail", {"to": DOCTOR, "note": value})


def looped():
    value = []
    value += [value, value]
    return value


@pytest.mark.parametrize("value", [iter([CARD]), [object()], looped(), "=" * 2_000_000], ids=type)
def test_what_cannot_be_sent_for_reading_is_asked_about_as_unread(writer, value):
    allow(writer, "ordinary message", DOCTOR)
    with pytest.raises(StillWaiting):
        guard_of(writer).check("mail", {"to": DOCTOR, "file": value})
    assert open_data_types(writer) == {"unread content"}


def test_a_one_time_yes_is_bound_to_the_part_that_was_cut_off_too(writer):
    def check(end):
        guard_of(writer).check("mail", {"to": DOCTOR, "file": "=" * 2_000_000 + end})

    with pytest.raises(StillWaiting):
        check("a")
    writer.answer(remember=False)
    with pytest.raises(StillWaiting):
        check("b")
    check("a")


@pytest.mark.parametrize(
    "answer",
    [{}, {"decision": None}, {"decision": "Allow"}, {"decision": "escalate", "escalation": None}, {"decision": "deny"}],
)
def test_an_answer_that_is_no_decision_runs_nothing(down_url, answer):
    ariel = Ariel(down_url, "key", "me", transport=httpx.MockTransport(lambda _: httpx.Response(200, json=answer)))
    with pytest.raises(Unavailable, match="no decision"):
        Guard(ariel, to="hotel", purpose="booking", read=True).check("book", {"note": "hello"})


@pytest.mark.parametrize("to", ["https://example.com/4111111111111111?a=1", f"{CARD} <{DOCTOR}>", DIAGNOSIS])
def test_a_declared_recipient_is_read_too(writer, to):
    writer.refuse_to_all("payment card number", "health information")
    with pytest.raises(Refused):
        guard_of(writer).check("fetch", {"to": to})
