from urllib.parse import quote

import pytest

from tests.support.api import flow
from tests.support.refusals import fields, nothing_stored

IDS = ["ann@example.com", "auth0|42", "a b", "a+b", "50%", "who?", "#1", "Zoë", "李", "a\\b", "...", "export"]


def test_every_user_is_listed_once_whatever_the_id(api):
    assert api.call("GET", "/v1/users") == {"items": [], "next": None}
    made = [api.call("PUT", f"/v1/users/{quote(each, safe='')}") for each in IDS]
    found, page = [], {"next": None}
    for _ in range(3):
        page = api.call("GET", "/v1/users", params={"limit": 4} | ({"cursor": page["next"]} if found else {}))
        found += page["items"]
        api.call("DELETE", f"/v1/users/{quote(found[-1]['id'], safe='')}")
    assert page["next"] is None
    assert sorted(found, key=lambda user: user["id"]) == sorted(made, key=lambda user: user["id"])
    assert {user["id"] for user in found} == set(IDS)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_an_id_with_a_slash_is_refused_with_its_cause_and_reaches_nobody_else(api):
    judgment = api.judge(api.user("ann"), flow())
    with nothing_stored(api):
        for method, user in [
            ("PUT", "acme/ann"),
            ("GET", "ann/settings"),
            ("DELETE", f"ann/judgments/{judgment['id']}"),
        ]:
            answer = api.request(method, f"/v1/users/{quote(user, safe='')}")
            assert fields(answer) == ["user"]
            assert "must not hold '/'" in answer.json()["detail"]
        answer = api.request("POST", "/v1/decisions", json={"user_id": "acme/ann", "flow": flow()})
        assert "must not hold '/'" in answer.json()["detail"]
