from tests.support.api import flow
from tests.support.calls import UNSETTLED, answer_once, asking, at_once, batch, outcome, pages, rebuild

PHONE, EMAIL, NAME = flow(), flow("email address"), flow("name")
ONCE = ("allow", "answered_once")


def test_a_decision_cites_the_exact_judgment_and_is_stored_as_it_was_answered(api):
    user, agent = api.user(), api.key()
    approval, refusal = api.judge(user, PHONE), api.judge(user, EMAIL, "inappropriate")
    context = {"task": "100% of 'it' \\u0000 %s \U0001f37d", "decision": "allow", "seats": [2, 10**30, 0.5, None]}
    for asked, judged, expected in [
        (PHONE, approval, "allow"),
        (flow("Phone_NUMBER", " Restaurant"), approval, "allow"),
        (EMAIL, refusal, "deny"),
    ]:
        made = api.decide(user, asked, key=agent, context=context)
        assert (outcome(made), made["confidence"], made["escalation"]) == ((expected, "exact"), 1.0, None)
        assert [precedent["judgment_id"] for precedent in made["precedents"]] == [judged["id"]]
        assert judged["flow"]["data_type"] in made["explanation"]
        assert made["flow"] == {"data_subject": "user", "data_sender": "agent"} | asked
        assert made["context"] == context
        assert api.call("GET", f"/v1/decisions/{made['id']}") == made

    assert outcome(api.decide(user, flow(data_subject="friend"))) == UNSETTLED
    assert outcome(api.decide(api.user("u2"), PHONE)) == UNSETTLED
    assert api.request("POST", "/v1/decisions", json=asking("U1", PHONE)).status_code == 404


def test_a_batch_decides_as_single_requests_would_and_stores_all_or_none(api):
    def requests_about(first, second):
        api.judge(api.user(first, mode="paper"), flow("name", "hotel", "check-in"))
        api.judge(api.user(second, mode="paper"), PHONE, "inappropriate")
        answer_once(api, first, PHONE)
        mixed = [(second, PHONE), (first, PHONE), (first, PHONE), (first, flow("name", "hotel", "check-in"))]
        return [asking(*each) for each in [*mixed, (first, PHONE)]]

    singly = [api.decide(each["user_id"], each["flow"]) for each in requests_about("u1", "u2")]
    batched = batch(api, requests_about("u3", "u4"))
    for made in singly, batched:
        assert list(map(outcome, made)) == [("deny", "exact"), ONCE, UNSETTLED, ("allow", "exact"), UNSETTLED]
        assert made[2]["escalation"] == made[4]["escalation"]

    user = api.user("u5")
    for requests, status in [
        ([], 422),
        ([asking(user, PHONE)] * 101, 422),
        ([asking(user, PHONE), asking(user, flow(" "))], 422),
        ([asking(user, PHONE), asking("unknown", PHONE)], 404),
    ]:
        assert api.request("POST", "/v1/decisions/batch", json={"requests": requests}).status_code == status
    assert api.items(f"/v1/users/{user}/decisions") == api.items(f"/v1/users/{user}/escalations") == []
    api.judge(user, PHONE)
    full = batch(api, [asking(user, PHONE)] * 100)
    assert api.items(f"/v1/users/{user}/decisions") == full[::-1]


def test_together_uses_up_one_time_answers_only_when_every_item_is_allowed(api):
    first, second = api.user(), api.user("u2")
    requests = [asking(first, PHONE), asking(second, EMAIL)]
    answer_once(api, first, PHONE)
    for _ in range(2):
        made = batch(api, requests, together=True)
        assert list(map(outcome, made)) == [ONCE, UNSETTLED]
    api.answer(made[1], remember=False)
    assert list(map(outcome, batch(api, requests, together=True))) == [ONCE, ONCE]
    made = batch(api, requests, together=True)
    assert list(map(outcome, made)) == [UNSETTLED, UNSETTLED]

    api.answer(made[0], remember=False)
    api.answer(made[1], "inappropriate")
    assert list(map(outcome, batch(api, requests, together=True))) == [ONCE, ("deny", "exact")]
    assert list(map(outcome, batch(api, requests))) == [ONCE, ("deny", "exact")]
    assert outcome(api.decide(first, PHONE)) == UNSETTLED


def test_ask_turns_only_an_entailed_deny_into_a_question(api, monkeypatch):
    judged, between = [flow("kind 1", "party 1"), flow("kind 2", "party 2")], flow("kind 1", "party 2")
    for user, judgment in [("u1", "inappropriate"), ("u2", "appropriate")]:
        api.user(user, mode="paper")
        for each in judged:
            api.judge(user, each, judgment)
    assert api.decide("u1", between)["decision"] == "escalate"
    rebuild(api, monkeypatch)

    denied = api.decide("u1", between)
    assert (outcome(denied), denied["ontology_version"]) == (("deny", "entailed"), 1)
    assert denied["votes"] == {"appropriate": 0, "inappropriate": 2}
    assert outcome(api.decide("u1", judged[0], ask=True)) == ("deny", "exact")
    assert outcome(api.decide("u2", between, ask=True)) == ("allow", "entailed")
    asked = api.decide("u1", between, ask=True)
    assert outcome(asked) == ("escalate", "asked")
    api.answer(asked)
    assert outcome(api.decide("u1", between)) == ("allow", "exact")


def test_a_key_without_evidence_reads_nothing_of_the_history(api):
    user = api.user(mode="paper")
    api.judge(user, PHONE)
    owner = api.key("user", user_id=user)
    made_by_user = api.call("POST", "/v1/keys", key=owner, json={"role": "agent", "name": "shop"})["key"]
    for key in api.key(evidence=False), made_by_user:
        retry = {"key": key, "headers": {"Idempotency-Key": "k"}}
        allowed = [api.decide(user, PHONE, **options) for options in ({"key": key}, retry, retry)]
        asked, also_allowed = batch(api, [asking(user, flow("income")), asking(user, PHONE)], key=key)
        for made in *allowed, also_allowed, asked:
            assert (made["precedents"], made["explanation"], made["votes"]) == ([], None, None)
        for made in *allowed, also_allowed:
            assert outcome(made) == ("allow", "exact")
            assert api.call("GET", f"/v1/decisions/{made['id']}", key=owner)["precedents"]
        question = f"/v1/escalations/{asked['escalation']['id']}"
        assert api.call("GET", question, key=owner)["explanation"]
        assert [api.call(method, question, key=key)["explanation"] for method in ("GET", "DELETE")] == [None, None]


def test_the_audit_log_is_paged_newest_first_and_filtered(api):
    user, path = api.user(), "/v1/users/u1/decisions"
    api.judge(user, PHONE)
    api.judge(user, EMAIL, "inappropriate")
    log = [api.decide(user, each) for each in [PHONE, EMAIL, flow(data_subject="friend")] * 2][::-1]
    foreign = api.decide(api.user("u2"), NAME)

    assert pages(api, path, limit=4) == [log[:4], log[4:]]
    assert pages(api, path, limit=3) == [log[:3], log[3:]]
    assert pages(api, path, limit=1, decision="deny") == [[log[1]], [log[4]]]
    assert pages(api, path, reason="no_precedent") == [[log[0], log[3]]]
    cursor = api.call("GET", path, params={"limit": 2})["next"]
    api.decide(user, PHONE)
    assert api.items(path, params={"cursor": cursor}) == log[2:]

    for field, value in [("cursor", "nonsense"), ("limit", 0), ("limit", 501), ("decision", "maybe")]:
        refused = api.request("GET", path, params={field: value})
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, field)
    owner = api.key("user", user_id=user)
    assert api.request("GET", f"/v1/decisions/{foreign['id']}", key=owner).status_code == 404
    assert api.request("GET", "/v1/users/unknown/decisions").status_code == 404


def test_whatever_is_acknowledged_binds_the_next_decision_on_a_warm_replica(replica):
    api, other = replica(), replica()
    user = api.user(mode="paper")
    agent = api.call("POST", "/v1/keys", json={"role": "agent", "name": "booking"})

    def decide():
        """Asks twice, so that the cache is warm for the next change."""
        first, second = (other.decide(user, PHONE, key=agent["key"]) for _ in range(2))
        assert (outcome(first), first["escalation"]) == (outcome(second), second["escalation"])
        assert other.runtime.profiles.cached(user)
        return first

    def status():
        return other.request("POST", "/v1/decisions", key=agent["key"], json=asking(user, PHONE)).status_code

    cancelled = decide()["escalation"]
    api.call("DELETE", f"/v1/escalations/{cancelled['id']}")
    assert decide()["escalation"]["id"] != cancelled["id"]
    api.answer(decide(), "inappropriate", remember=False)
    assert outcome(decide()) == ("deny", "answered_once")
    api.judge(user, PHONE)
    assert outcome(decide()) == ("allow", "exact")
    api.judge(user, PHONE, "inappropriate")
    assert outcome(decide()) == ("deny", "exact")
    approval = api.judge(user, PHONE)
    assert outcome(decide()) == ("allow", "exact")
    api.call("DELETE", f"/v1/users/{user}/judgments/{approval['id']}")
    assert outcome(decide()) == ("escalate", "withdrawn")
    api.answer(decide())
    assert outcome(decide()) == ("allow", "exact")

    api.call("DELETE", f"/v1/users/{user}")
    api.user(user)
    assert outcome(decide()) == UNSETTLED
    api.judge(user, PHONE)
    assert outcome(decide()) == ("allow", "exact")
    api.call("DELETE", f"/v1/users/{user}")
    assert status() == 404
    assert other.runtime.profiles.cached(user) is None

    api.judge(api.user(user), PHONE)
    assert outcome(decide()) == ("allow", "exact")
    api.call("DELETE", f"/v1/keys/{agent['id']}")
    assert status() == 401
    assert len(api.items(f"/v1/users/{user}/decisions")) == 2


def test_concurrent_decisions_spend_a_yes_once_ask_once_and_are_all_logged(replica):
    replicas = [replica(), replica()]
    api, user, other = replicas[0], replicas[0].user(), replicas[0].user("u2")
    question = api.decide(user, PHONE)
    for _ in range(3):
        api.answer(question, remember=False)
        made = at_once(lambda each: each.decide(user, PHONE), replicas * 4)
        assert sorted(map(outcome, made)) == [ONCE] + [UNSETTLED] * 7
        asked = [each for each in made if each["escalation"]]
        assert len({each["escalation"]["id"] for each in asked}) == 1
        question = asked[0]

    # Warm decisions share a commit, in which the stale ones must not spoil the others.
    api.judge(other, PHONE)
    api.decide(other, PHONE)
    replicas[1].judge(user, PHONE, "inappropriate")
    made = at_once(lambda each: api.decide(each, PHONE), [user, other] * 6)
    assert [each["decision"] for each in made] == ["deny", "allow"] * 6
    assert [len(api.items(f"/v1/users/{each}/decisions")) for each in (user, other)] == [1 + 24 + 6, 1 + 6]
