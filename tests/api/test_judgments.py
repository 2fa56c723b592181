from ariel import limits
from tests.support.api import flow
from tests.support.calls import UNSETTLED, at_once, outcome, pages

PHONE = flow()
PATH = "/v1/users/u1/judgments"


def importing(api, rows):
    lines = ["data_type,data_recipient,transmission_principle,judgment"]
    lines += [f"{data_type},restaurant,table reservation,{judgment}" for data_type, judgment in rows]
    return api.request("POST", f"{PATH}/import", content="\n".join(lines), headers={"Content-Type": "text/csv"})


def statuses(api):
    return [each["status"] for each in api.items(f"{PATH}?status=all")]


def test_judgments_are_listed_as_typed_and_the_latest_on_a_flow_stands(api):
    user = api.user()
    first = api.judge(user, PHONE)
    assert first["flow"] == PHONE | {"data_subject": "user", "data_sender": "agent"}
    others = [api.judge(user, flow(f"kind {number}")) for number in range(10)]
    latest = api.judge(user, flow("Phone_Number"), "inappropriate")
    assert (latest["flow"]["data_type"], latest["status"], latest["source"]) == ("Phone_Number", "standing", "direct")
    api.judge(api.user("u2"), PHONE)

    standing = [latest, *others[::-1]]
    assert pages(api, PATH, limit=4) == [standing[:4], standing[4:8], standing[8:]]
    assert api.items(f"{PATH}?status=superseded") == [first | {"status": "superseded"}]
    assert outcome(api.decide(user, PHONE)) == ("deny", "exact")
    assert api.request("GET", PATH, params={"cursor": "last"}).status_code == 422
    body = {"flow": PHONE, "judgment": "appropriate"}
    assert api.request("POST", "/v1/users/unknown/judgments", json=body).status_code == 404

    at_once(lambda judgment: api.judge(user, PHONE, judgment), ["appropriate", "inappropriate"] * 3)
    assert statuses(api)[:7] == ["standing"] + ["superseded"] * 6


def test_revoking_leaves_the_flow_unjudged(api):
    user = api.user()
    earlier, later = api.judge(user, PHONE), api.judge(user, PHONE, "inappropriate")
    assert api.request("DELETE", f"{PATH}/{earlier['id']}").status_code == 409
    assert api.request("DELETE", f"{PATH}/unknown").status_code == 404
    assert api.request("DELETE", f"/v1/users/{api.user('u2')}/judgments/{later['id']}").status_code == 404
    assert statuses(api) == ["standing", "superseded"]

    assert [api.request("DELETE", f"{PATH}/{later['id']}").status_code for _ in range(2)] == [204, 204]
    assert api.items(PATH) == []
    asked = api.decide(user, PHONE)
    assert outcome(asked) == UNSETTLED

    api.judge(user, PHONE)
    api.call("DELETE", f"{PATH}/{later['id']}")
    assert statuses(api) == ["standing", "revoked", "superseded"]
    assert api.call("GET", f"/v1/escalations/{asked['escalation']['id']}")["status"] == "approved"


def test_an_import_stores_all_rows_or_none_and_its_last_word_on_a_flow_stands(api):
    user = api.user()
    api.judge(user, PHONE)
    assert outcome(api.decide(user, PHONE)) == ("allow", "exact")
    rows = [("phone number", "appropriate"), ("name", "appropriate"), ("Phone Number", "inappropriate")]
    assert importing(api, [*rows, ("age", "perhaps")]).status_code == 422
    assert statuses(api) == ["standing"]
    assert importing(api, rows).json()["imported"] == 3
    assert statuses(api) == ["standing", "standing", "superseded", "superseded"]
    assert outcome(api.decide(user, PHONE)) == ("deny", "exact")


def test_the_limit_counts_standing_judgments_on_every_way_in(api, monkeypatch):
    monkeypatch.setattr(limits, "STANDING_JUDGMENTS", 3)
    user = api.user()
    asked = api.decide(user, PHONE)
    rows = [(f"kind {number}", "appropriate") for number in range(4)]
    assert importing(api, rows).status_code == 422
    assert importing(api, rows[:3] * 2).is_success
    before = api.items(f"{PATH}?status=all")

    answer = f"/v1/escalations/{asked['escalation']['id']}/judgment"
    for refused in [
        importing(api, rows[2:]),
        api.request("POST", PATH, json={"flow": PHONE, "judgment": "appropriate"}),
        api.request("POST", answer, json={"judgment": "appropriate"}),
    ]:
        assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "judgments")
    assert api.items(f"{PATH}?status=all") == before
    assert len(api.items(f"/v1/users/{user}/escalations")) == 1

    changed = api.judge(user, flow("kind 0"), "inappropriate")
    api.call("DELETE", f"{PATH}/{changed['id']}")
    assert api.answer(asked)["status"] == "approved"
