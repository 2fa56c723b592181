from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from ariel.services.escalations.close import expire
from tests.support.api import eventually, flow
from tests.support.calls import UNSETTLED, answer_once, asking, at_once, batch, outcome, pages
from tests.support.clock import advance

PHONE, EMAIL = flow(), flow("email address")
INBOX, JUDGMENTS = "/v1/users/u1/escalations", "/v1/users/u1/judgments"


def path_of(decision):
    return f"/v1/escalations/{decision['escalation']['id']}"


def answering(api, decision, judgment="appropriate", **fields):
    return api.request("POST", f"{path_of(decision)}/judgment", json={"judgment": judgment, **fields}).status_code


def test_identical_questions_from_one_key_are_one_escalation(replica):
    api, other = replica(escalation_url="https://platform.example/ask/{id}"), replica()
    user, agent, rival = api.user(), api.key(), api.key()
    asked = api.decide(user, PHONE, key=agent, context={"task": "dinner"})
    link = asked["escalation"]
    assert link["url"] == f"https://platform.example/ask/{link['id']}"
    for each in api, api, other:
        assert each.decide(user, flow("Phone-Number"), key=agent, context={"task": "lunch"})["escalation"] == link

    question = api.call("GET", path_of(asked), key=agent)
    assert (question["status"], question["flow"], question["context"]) == ("pending", asked["flow"], {"task": "dinner"})
    lifetime = datetime.fromisoformat(link["expires_at"]) - datetime.fromisoformat(question["created_at"])
    assert lifetime == timedelta(hours=24)

    later = [api.decide(user, EMAIL, key=agent), api.decide(user, PHONE, key=rival)]
    assert api.decide(api.user("u2"), PHONE, key=agent)["escalation"]["id"] != link["id"]
    ids = [each["escalation"]["id"] for each in (asked, *later)]
    assert [[each["id"] for each in page] for page in pages(api, INBOX, limit=2)] == [[ids[2], ids[1]], [ids[0]]]
    assert [api.request(method, path_of(asked), key=rival).status_code for method in ("GET", "DELETE")] == [404, 404]


def test_a_remembered_answer_is_a_judgment_and_a_different_second_answer_is_a_conflict(api):
    agent, rival = api.key(), api.key()
    for user, judgment, opposite, status, decision in [
        ("u1", "appropriate", "inappropriate", "approved", "allow"),
        ("u2", "inappropriate", "appropriate", "denied", "deny"),
    ]:
        api.user(user)
        asked, also, unrelated = (
            api.decide(user, each, key=key) for each, key in [(PHONE, agent), (PHONE, rival), (EMAIL, agent)]
        )
        own_answer = api.request("POST", f"{path_of(asked)}/judgment", key=agent, json={"judgment": judgment})
        assert own_answer.status_code == 403
        answered = api.answer(asked, judgment)
        assert (answered["status"], answered["remember"]) == (status, True)
        assert api.answer(asked, judgment) == answered
        assert [answering(api, asked, opposite), answering(api, asked, judgment, remember=False)] == [409, 409]
        assert api.request("DELETE", path_of(asked)).status_code == 409

        [stored] = api.items(f"/v1/users/{user}/judgments?status=all")
        assert (stored["flow"], stored["judgment"], stored["source"]) == (asked["flow"], judgment, "answer")
        assert [api.call("GET", path_of(each))["status"] for each in (also, unrelated)] == [status, "pending"]
        assert [outcome(api.decide(user, PHONE, key=key)) for key in (agent, agent, rival)] == [(decision, "exact")] * 3

    contested = api.decide(api.user("u3"), PHONE)
    statuses = at_once(lambda judgment: answering(api, contested, judgment), ["appropriate", "inappropriate"] * 2)
    assert statuses in ([200, 409] * 2, [409, 200] * 2)
    assert len(api.items("/v1/users/u3/judgments?status=all")) == 1


def test_a_one_time_answer_is_for_one_agent_and_flow_and_lapses(api, monkeypatch):
    user, agent = api.user(), api.key()
    asked = api.decide(user, PHONE, key=agent)
    api.answer(asked, remember=False)
    assert outcome(api.decide(user, PHONE, key=api.key())) == UNSETTLED
    assert outcome(api.decide(user, EMAIL, key=agent)) == UNSETTLED
    assert outcome(api.decide(user, flow("PHONE number"), key=agent)) == ("allow", "answered_once")
    assert answering(api, asked, remember=False) == 200
    assert outcome(api.decide(user, PHONE, key=agent)) == UNSETTLED

    answer_once(api, user, PHONE, "inappropriate", key=agent)
    answer_once(api, user, EMAIL, key=agent)
    advance(monkeypatch, minutes=14)
    for ask in False, True, False:
        assert outcome(api.decide(user, PHONE, key=agent, ask=ask)) == ("deny", "answered_once")
    advance(monkeypatch, minutes=1)
    assert [outcome(api.decide(user, each, key=agent)) for each in (PHONE, EMAIL)] == [UNSETTLED] * 2
    assert api.items(f"{JUDGMENTS}?status=all") == []

    for once, later, decision in [("appropriate", "inappropriate", "deny"), ("inappropriate", "appropriate", "allow")]:
        answer_once(api, user, PHONE, once, key=agent)
        judged = api.judge(user, PHONE, later)
        assert outcome(api.decide(user, PHONE, key=agent)) == (decision, "exact")
        api.call("DELETE", f"{JUDGMENTS}/{judged['id']}")
        assert api.decide(user, PHONE, key=agent)["decision"] == "escalate"


def test_a_long_poll_ends_with_a_change_on_any_replica_or_when_its_time_is_up(replica, monkeypatch):
    api, other = replica(), replica()
    user = api.user()
    asked = [api.decide(user, flow(f"kind {number}")) for number in range(3)]
    assert other.call("GET", path_of(asked[0]), params={"wait": 0.05})["status"] == "pending"
    for wait in 55.1, -1, "nan", "soon":
        assert other.request("GET", path_of(asked[0]), params={"wait": wait}).status_code == 422

    watcher = other.http.app_state["watcher"]
    with ThreadPoolExecutor(3) as pool:
        polls = [pool.submit(other.call, "GET", path_of(each), params={"wait": 55}) for each in asked]
        eventually(lambda: len(watcher._waiting) == 3)
        api.answer(asked[0])
        assert polls[0].result(30)["status"] == "approved"
        assert not any(poll.done() for poll in polls[1:])
        api.call("DELETE", path_of(asked[1]))
        assert polls[1].result(30)["status"] == "cancelled"
        advance(monkeypatch, hours=24)
        assert polls[2].result(30)["status"] == "expired"
        assert pool.submit(other.call, "GET", f"{path_of(asked[0])}?wait=55").result(30)["status"] == "approved"


def test_cancellation_and_expiry_close_a_question_and_leave_no_judgment(api, monkeypatch):
    user, agent = api.user(), api.key()
    cancelled = api.decide(user, PHONE, key=agent)
    assert [api.call("DELETE", path_of(cancelled), key=agent)["status"] for _ in range(2)] == ["cancelled"] * 2
    expired = api.decide(user, PHONE, key=agent)
    advance(monkeypatch, hours=23, minutes=59)
    expire(api.runtime)
    assert api.decide(user, PHONE, key=agent)["escalation"] == expired["escalation"]
    advance(monkeypatch, minutes=1)
    pending = api.decide(user, PHONE, key=agent)

    # The same holds before and after the worker marks it.
    for _ in range(2):
        for status, asked in [("cancelled", cancelled), ("expired", expired), ("pending", pending)]:
            [listed] = api.items(INBOX, params={"status": status})
            assert (listed["id"], listed["status"]) == (asked["escalation"]["id"], status)
        assert [answering(api, cancelled), answering(api, expired)] == [409, 409]
        assert api.request("DELETE", path_of(expired)).status_code == 409
        expire(api.runtime)
    assert api.call("GET", path_of(expired))["resolved_at"]
    assert api.items(f"{JUDGMENTS}?status=all") == []


def test_an_agent_has_at_most_a_hundred_questions_pending_with_one_user(api):
    user, agent = api.user(), api.key()
    flows = [flow(f"kind {number}") for number in range(102)]
    first = api.decide(user, flows[0], key=agent)
    made = batch(api, [asking(user, each) for each in flows[1:101]], key=agent)
    assert list(map(outcome, made)) == [UNSETTLED] * 99 + [("deny", "too_many_escalations")]
    assert made[-1]["escalation"] is None
    assert api.call("GET", f"/v1/decisions/{made[-1]['id']}") == made[-1]
    assert len(api.items(INBOX, params={"limit": 500})) == 100
    assert api.items(f"{JUDGMENTS}?status=all") == []

    assert api.decide(user, flows[0], key=agent)["escalation"] == first["escalation"]
    assert outcome(api.decide(user, flows[100], key=api.key())) == UNSETTLED
    assert outcome(api.decide(api.user("u2"), flows[100], key=agent)) == UNSETTLED
    api.call("DELETE", path_of(first), key=agent)
    racing = at_once(lambda each: outcome(api.decide(user, each, key=agent)), flows[100:])
    assert sorted(racing) == [("deny", "too_many_escalations"), UNSETTLED]
