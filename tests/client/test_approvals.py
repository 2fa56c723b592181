"""Ways in which approvals of an agent's calls go wrong."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from ariel_client import Ariel, Guard, Refused, StillWaiting, Unanswered
from tests.support.api import eventually, flow

CALL = {"phone": "555-0100"}


def guard_of(ariel, purpose="table reservation"):
    sends = {"phone": "phone number", "mobile": "Phone_Number", "name": "name"}
    return Guard(ariel, sends=sends, to="restaurant", purpose=purpose, not_personal=["day"], wait=0)


@pytest.fixture
def guard(person):
    return guard_of(Ariel(person.url, person.key, person.id))


def link(guard, arguments=CALL, **options):
    with pytest.raises(StillWaiting) as waiting:
        guard.check("book", arguments, **options)
    [only] = waiting.value.links
    return only


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_wait_outlives_a_restart_and_a_replay_never_gets_an_expired_question(start):
    first = start("serve", "--no-worker").ready()
    user = first.api.user()
    guard = guard_of(Ariel(first.url, first.api.key(), user))
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(guard.check, "book", CALL, wait=60)
        [question] = eventually(lambda: first.api.items(f"/v1/users/{user}/escalations"))
        first.kill()
        second = start("serve", "--no-worker", "--port", str(httpx.URL(first.url).port), escalation_seconds=1).ready()
        second.api.answer({"escalation": question}, remember=False)
        waiting.result()

    expired = link(guard, call_id="call_1")
    with pytest.raises(Unanswered, match="expired"):
        guard.check("book", CALL, call_id="call_1", wait=60)
    assert link(guard, call_id="call_1", wait=0.05) != expired
    assert second.api.items(f"/v1/users/{user}/judgments") == []


def test_a_replayed_call_asks_once_and_a_one_time_yes_is_for_it_alone(person, guard):
    call = {"phone": "555-0100", "day": {"month": 5, "date": 1}}
    assert link(guard, call, call_id="call_1") == link(guard, call, call_id="call_1")
    assert len(person.decisions()) == len(person.answer(remember=False)) == 1
    guard.check("book", call, call_id="call_1")
    link(guard, call, call_id="call_2")
    link(guard, call | {"phone": "555-0199"}, call_id="call_1")
    link(guard, call | {"day": "Friday"}, call_id="call_1")
    link(guard, call)
    guard.check("book", {"day": {"date": 1, "month": 5}, "phone": "555-0100"}, call_id="call_1")


@pytest.mark.parametrize("remember", [True, False])
def test_an_answer_after_the_time_out_counts(person, guard, remember):
    link(guard, wait=0.05)
    person.answer(remember=remember)
    guard.check("book", CALL)


def test_a_cancelled_question_is_no_refusal_and_is_asked_anew(person, guard):
    def cancel():
        [question] = eventually(person.pending)
        person.api.call("DELETE", f"/v1/escalations/{question['id']}")
        return question["url"]

    cancelled = person.meanwhile(cancel)
    with pytest.raises((Unanswered, StillWaiting)):  # The second, if the cancellation came before the wait began.
        guard.check("book", CALL, call_id="call_1", wait=1)
    assert link(guard, call_id="call_1") != cancelled.result()


def test_an_agent_cannot_approve_its_own_request(person, guard):
    link(guard)
    [question] = person.pending()
    path = f"/v1/escalations/{question['id']}/judgment"
    assert person.api.request("POST", path, key=person.key, json={"judgment": "appropriate"}).status_code == 403
    assert link(guard) == question["url"]


def test_a_refusal_outlasts_an_unrelated_approval_and_rewording(person, guard):
    person.judge(flow(), "inappropriate")
    link(guard, {"name": "Alex"})
    person.answer()
    for call in (CALL, {"mobile": "555-0100"}, CALL | {"name": "Alex"}):
        with pytest.raises(Refused):
            guard.check("book", call)
    link(guard, {"contact": "555-0100"})
    with pytest.raises((Refused, StillWaiting)):
        guard_of(guard.client, "confirming the table").check("book", CALL)


def test_a_revoked_allow_is_not_served_even_to_a_replay(person, guard):
    judgment = person.judge(flow())
    guard.check("book", CALL, call_id="call_1")
    person.api.call("DELETE", f"/v1/users/{person.id}/judgments/{judgment['id']}")
    assert link(guard, call_id="call_1") == link(guard)


def test_a_flood_of_questions_is_stopped_and_is_no_refusal(person, guard):
    with pytest.raises(StillWaiting):
        guard.check("book", {f"field{number}": "x" for number in range(100)})
    with pytest.raises(StillWaiting, match="too many open questions") as waiting:
        guard.check("book", CALL, wait=600)
    assert waiting.value.links == () and len(person.pending()) == 100
