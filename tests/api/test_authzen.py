import pytest

from tests.support.api import flow
from tests.support.refusals import nothing_stored, problem

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ONE, MANY = "/access/v1/evaluation", "/access/v1/evaluations"
TERMS = {"data_recipient": "restaurant", "transmission_principle": "table reservation"}


def about(data_type):
    return {"resource": {"type": "data_type", "id": data_type}}


ASK = {"subject": {"type": "user", "id": "u1"}, "action": {"name": "share"}, "context": TERMS, **about("name")}


@pytest.fixture
def judged(api):
    api.judge(api.user(), flow("name"))
    api.judge("u1", flow("income"), "inappropriate")
    return api


@pytest.mark.parametrize("path", [ONE, MANY])
def test_only_an_allow_is_true_and_an_escalation_can_be_answered(judged, path):
    def ask(data_type):
        return judged.call("POST", path, json=ASK | about(data_type) | {"unknown": 1, "context": TERMS | {"ip": "x"}})

    answers = [ask(data_type) for data_type in ("name", "income", "diagnosis")]
    outcomes = [(each["decision"], each["context"]["decision"]) for each in answers]
    assert outcomes == [(True, "allow"), (False, "deny"), (False, "escalate")]
    judged.answer(answers[2]["context"], remember=False)
    assert [ask("diagnosis")["decision"] for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("semantic", "expected"),
    [("execute_all", [True, False, True]), ("deny_on_first_deny", [True, False]), ("permit_on_first_permit", [True])],
)
def test_a_batch_ends_with_the_item_that_stops_it_and_decides_no_more(judged, semantic, expected):
    body = ASK | {"evaluations": [{}, about("income"), {}], "options": {"evaluations_semantic": semantic}}
    assert [each["decision"] for each in judged.call("POST", MANY, json=body)["evaluations"]] == expected
    assert len(judged.items("/v1/users/u1/decisions")) == len(expected)


def test_a_bad_item_fails_alone_and_an_items_object_replaces_the_whole_default(judged):
    judged.user("u2")
    items = [{"context": {"data_recipient": "restaurant"}}, {"subject": {"type": "user", "id": "u2"}}, {}, 7]
    answer = judged.call("POST", MANY, key=judged.key(user_id="u1", evidence=False), json=ASK | {"evaluations": items})
    first, second, third, fourth = answer["evaluations"]
    assert (fourth["decision"], fourth["context"]["error"]["status"]) == (False, 400)
    assert [(each["decision"], each["context"]["error"]["status"]) for each in (first, second)] == [
        (False, 400),
        (False, 404),
    ]
    assert "context.transmission_principle" in first["context"]["error"]["message"]
    assert (third["decision"], third["context"]["precedents"]) == (True, [])
    assert len(judged.items("/v1/users/u1/decisions")) == 1


@pytest.mark.parametrize("path", [ONE, MANY])
def test_a_bad_request_is_400_and_gets_its_request_id_back(judged, path):
    bodies = [{name: value for name, value in ASK.items() if name != missing} for missing in ASK]
    attempts = [{"json": body} for body in (*bodies, [], ASK | about(" "), ASK | {"action": {"name": "read"}})]
    attempts += [{"content": "{", "headers": {"Content-Type": kind}} for kind in ("application/json", "text/plain")]
    with nothing_stored(judged):
        for attempt in attempts:
            answer = judged.request(
                "POST", path, **attempt | {"headers": {"X-Request-ID": "a b", **attempt.get("headers", {})}}
            )
            assert (problem(answer, 400)["code"], answer.headers["x-request-id"]) == ("malformed", "a b")


def test_the_metadata_comes_from_the_public_url_and_not_the_host_header(replica):
    api = replica(public_url="https://ariel.example/")
    assert api.call("GET", "/.well-known/authzen-configuration", key=None, headers={"Host": "other.example"}) == {
        "policy_decision_point": "https://ariel.example",
        "access_evaluation_endpoint": f"https://ariel.example{ONE}",
        "access_evaluations_endpoint": f"https://ariel.example{MANY}",
    }
