import pytest

from tests.support.api import flow
from tests.support.refusals import fields, nothing_stored, problem

HEADER = "data_type,data_recipient,transmission_principle,judgment\n"
MB = 2**20

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def upload(api, content):
    return api.request("POST", "/v1/users/u1/judgments/import", content=content, headers={"Content-Type": "text/csv"})


def test_imported_judgments_decide_at_once_and_settle_questions(api):
    question = api.decide(api.user("u1"), flow("name", "Café Zoë", "booking"))["escalation"]["id"]
    rows = HEADER + "name,Café Zoë,booking,yes\nage,shop,€5 off,no\n"
    assert upload(api, rows.replace(",", ";").encode("utf-16")).json()["imported"] == 2
    assert api.call("GET", f"/v1/escalations/{question}")["status"] == "approved"
    for asked, outcome in ((flow("name", "Café Zoë", "booking"), "allow"), (flow("age", "shop", "€5 off"), "deny")):
        made = api.decide("u1", asked)
        assert (made["decision"], made["reason"]) == (outcome, "exact")


def test_the_last_judgment_of_a_flow_stands(api):
    api.judge(api.user("u1"), flow("name", "hotel", "booking"))
    assert upload(api, HEADER + "Name,hotel,booking,yes\nNAME,hotel,booking,no\n").json()["imported"] == 2
    history = api.items("/v1/users/u1/judgments?status=all")
    assert [(each["flow"]["data_type"], each["status"], each["source"]) for each in history] == [
        ("NAME", "standing", "import"),
        ("Name", "superseded", "import"),
        ("name", "superseded", "direct"),
    ]
    assert api.decide("u1", flow("name", "hotel", "booking"))["decision"] == "deny"


@one_database
def test_one_bad_row_stores_none(api):
    api.judge(api.user("u1"), flow("name", "hotel", "booking"))
    with nothing_stored(api):
        for row, field in [
            ("age,shop,offers,maybe", "row 3, judgment"),
            ("age,sh\0p,offers,no", "row 3, data_recipient"),
            ("age,shop", "row 3"),
        ]:
            assert fields(upload(api, f"{HEADER}name,hotel,booking,no\n{row}\n")) == [field]
        assert fields(upload(api, b"")) == ["file"]
        assert upload(api, HEADER).json()["imported"] == 0


@one_database
def test_an_import_has_at_most_10_mb(api):
    api.user("u1")
    rows = HEADER.replace("\n", ",notes\n") + f"name,hotel,booking,yes,{'x' * 100_000}\n" * 104
    full = (rows + "name,café,booking,yes,").encode().ljust(10 * MB, b"x")
    with nothing_stored(api):
        problem(upload(api, full + b"x"), 413)
        problem(upload(api, iter([full, b"x"])), 413)
    assert upload(api, full).json().items() >= {"imported": 105, "ignored_columns": ["notes"]}.items()
    assert api.items("/v1/users/u1/judgments")[0]["flow"]["data_recipient"] == "café"


@one_database
def test_a_user_has_at_most_50_000_standing_judgments(api):
    api.user("u1")
    rows = "".join(f"fact {n // 250},party {n % 250},booking,yes\n" for n in range(50_000))
    assert upload(api, HEADER + rows).json()["imported"] == 50_000
    one_more = {"flow": flow(), "judgment": "appropriate"}
    assert fields(api.request("POST", "/v1/users/u1/judgments", json=one_more)) == ["judgments"]
    assert fields(upload(api, HEADER + "fact 0,party 0,booking,no\nname,hotel,booking,yes\n")) == ["judgments"]
    assert api.items("/v1/users/u1/judgments?status=superseded") == []
    changed = api.judge("u1", flow("fact 0", "party 0", "booking"), "inappropriate")
    api.call("DELETE", f"/v1/users/u1/judgments/{changed['id']}")
    assert api.judge("u1", flow())["status"] == "standing"
