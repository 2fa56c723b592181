import pytest

from tests.support.api import flow
from tests.support.calls import pages, rebuild

PATH = "/v1/users/u1/contradictions"


def found(api):
    return {(each["kind"], each["parameter"], each["refused"]["flow"][each["parameter"]]) for each in api.items(PATH)}


def test_only_pairs_that_cannot_both_hold_are_listed(api, monkeypatch):
    user = api.user()
    api.judge(user, flow("home address", "courier", "delivery"))
    api.judge(user, flow("medical history", "advertiser", "research"))
    for refused in [
        flow("city", "courier", "delivery"),
        flow("postcode", "courier", "delivery"),
        flow("medical history", "doctor", "research"),
        flow("password", "courier", "delivery"),
        flow("city", "courier", "marketing"),
        flow("city", "courier", "delivery", data_subject="friend"),
    ]:
        api.judge(user, refused, "inappropriate")
    parts = {("part_refused", "data_type", part) for part in ("city", "postcode")}
    assert found(api) == {*parts, ("reversed", "data_recipient", "doctor")}
    rebuild(api, monkeypatch)
    assert found(api) == {*parts, ("reversed", "data_recipient", "doctor")}
    assert pages(api, PATH, limit=1) == [[item] for item in api.items(PATH)]


@pytest.mark.parametrize(
    ("resolution", "decisions"),
    [("keep", ["deny", "deny"]), ("allow_both", ["allow", "allow"]), ("refuse_both", ["deny", "deny"])],
)
def test_a_contradiction_is_settled_or_kept_once(api, resolution, decisions):
    flows = flow("home address"), flow("city")
    for each, judgment in zip(flows, ("appropriate", "inappropriate"), strict=True):
        api.judge(api.user(), each, judgment)
    path = f"{PATH}/{api.items(PATH)[0]['id']}/resolution"
    assert [api.request("POST", path, json={"resolution": resolution}).status_code for _ in range(2)] == [204, 404]
    assert (api.items(PATH), [api.decide("u1", each)["decision"] for each in flows]) == ([], decisions)
