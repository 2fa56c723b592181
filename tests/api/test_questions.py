from dataclasses import asdict
from unittest.mock import ANY

import pytest

from ariel.learning.questions import domains
from tests.support.api import flow

PATH = "/v1/users/u1/questions"
ONE_DATABASE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def offered(domain):
    return [asdict(each) for each in domains()[domain].flows]


@ONE_DATABASE
def test_only_the_user_and_an_admin_see_the_questions(api):
    own, other = (api.key("user", user_id=api.user(user)) for user in ("u1", "u2"))
    statuses = [api.request("GET", PATH, key=key).status_code for key in (None, other, api.key(), own)]
    assert statuses == [401, 404, 403, 200]
    assert api.request("GET", "/v1/users/nobody/questions").status_code == 404


def test_ten_answers_end_the_questions_and_a_revocation_brings_one_back(api):
    user, asked = api.user(), []
    for remaining in range(10, 0, -1):
        found = api.call("GET", PATH)
        assert found["remaining"] == len(found["flows"]) == remaining
        assert all(each in offered("general") and each not in asked for each in found["flows"])
        # Now and then the first is skipped.
        asked.append(found["flows"][-1 if remaining % 3 == 0 else 0])
        last = api.judge(user, asked[-1], "appropriate" if remaining % 2 else "inappropriate")
    assert api.call("GET", PATH) == {"flows": [], "remaining": 0, "broad": ANY}
    extra = api.judge(user, flow("shoe size"))
    assert api.call("GET", PATH) == {"flows": [], "remaining": 0, "broad": ANY}
    for judgment in (last, extra):
        api.call("DELETE", f"/v1/users/u1/judgments/{judgment['id']}")
    assert len(api.call("GET", PATH)["flows"]) == 1


@ONE_DATABASE
def test_the_questions_follow_the_domain_and_asking_stores_nothing(api):
    for text, domain in (("Hotels & flights", "travel"), ("our clinic", "health"), ("beekeeping", "general")):
        api.call("PUT", "/v1/users/u1", json={"domain": text})
        found = api.call("GET", PATH)
        assert found == api.call("GET", PATH)
        assert [each in offered(domain) for each in found["flows"]] == [True] * 10
    assert [api.items(f"/v1/users/u1/{kind}") for kind in ("judgments", "decisions", "escalations")] == [[], [], []]


@ONE_DATABASE
def test_a_broad_answer_covers_its_examples_and_not_the_others(replica):
    api = replica(embeddings=True)
    api.user()
    offered = api.call("GET", PATH)["broad"]
    assert len(offered) == 5
    for number, broad in enumerate(offered):
        user = api.user(f"u{number}")
        api.judge(user, broad["flow"], broad["judgment"])
        assert broad not in api.call("GET", f"/v1/users/{user}/questions")["broad"]
        assert {api.decide(user, each)["reason"] for each in broad["covers"]} == {"implied"}
        others = {api.decide(user, each)["reason"] for each in broad["does_not_cover"]}
        assert not others & {"implied", "refused_before"}
