"""An import says what it replaced and overturned."""

import pytest
from typer.testing import CliRunner

from ariel import limits
from ariel.cli.main import app
from tests.support.api import flow
from tests.support.refusals import fields, nothing_stored

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

HEADER = "What,With,For,Answer\n"
IMPORT = "/v1/users/u1/judgments/import"


def upload(api, rows, encoding="utf-8", kind="text/csv", **params):
    content = (HEADER + rows).encode(encoding)
    return api.request("POST", IMPORT, content=content, headers={"Content-Type": kind}, params=params)


def pairs(clashes):
    return [
        tuple(f"{each[side]['judgment']} {each[side]['flow']['data_type']}" for side in ("earlier", "later"))
        for each in clashes["first"]
    ]


@pytest.mark.parametrize(
    ("encoding", "options"),
    [
        ("cp1250", {"charset": "CP1250"}),
        ("cp1250", {"kind": 'text/csv; charset="windows-1250"'}),
        ("utf-16-le", {"charset": "UTF-16LE"}),
        ("utf-16", {}),
        ("utf-8", {"kind": "text/csv; charset=windows-1252"}),
        ("utf-8-sig", {}),
    ],
)
def test_unicode_and_a_named_charset_are_read(api, encoding, options):
    api.user("u1")
    assert upload(api, "age,Księgarnia Świt,offers,no", encoding, **options).is_success
    assert api.items("/v1/users/u1/judgments")[0]["flow"]["data_recipient"] == "Księgarnia Świt"


def test_a_charset_that_does_not_fit_stores_nothing(api):
    api.user("u1")
    with nothing_stored(api):
        for charset in ("punycode", "klingon"):
            assert fields(upload(api, "age,shop,offers,no", charset=charset)) == ["charset"]
        assert fields(upload(api, "age,Bücherei,offers,no", "cp850", charset="utf-8")) == ["file"]
        assert "name its charset" in upload(api, "age,Bücherei,offers,no", "cp850").text


def test_what_is_replaced_overturned_and_in_disagreement_is_told(api):
    api.judge(api.user("u1"), flow("name", "hotel", "booking"))
    api.judge("u1", flow("email address", "shop", "receipt"))
    api.judge("u1", flow("age", "hotel", "booking"), "inappropriate")
    api.judge("u1", flow("phone number", "anyone", "any purpose"), "inappropriate")
    rows = [
        "name,hotel,booking,yes",
        "Age,hotel,booking,yes",
        "phone number,hotel,booking,yes",
        "everything,shop,any purpose,no",
        "income,bank,loan,no",
        "income,bank,loan,yes",
        "shoe size,shop,fitting,yes",
    ]
    report = upload(api, "\n".join(rows)).json()

    assert (report["replaced"], report["compared_all"]) == (2, True)
    assert pairs(report["overturned"]) == [
        ("inappropriate age", "appropriate Age"),
        ("inappropriate phone number", "appropriate phone number"),
        ("appropriate email address", "inappropriate everything"),
    ]
    assert pairs(report["disagreeing"]) == [
        ("inappropriate income", "appropriate income"),
        ("inappropriate everything", "appropriate shoe size"),
    ]
    for clash in (*report["overturned"]["first"], *report["disagreeing"]["first"]):
        approval = next(each for each in clash.values() if each["judgment"] == "appropriate")
        assert api.decide("u1", approval["flow"])["decision"] == ("allow" if approval is clash["later"] else "deny")


def test_a_report_that_stops_comparing_says_so(api, monkeypatch):
    monkeypatch.setattr(limits, "COMPARED_PAIRS", 3)
    api.judge(api.user("u1"), flow("age", "shop", "offers"), "inappropriate")
    rows = "".join(f"fact {n},shop,offers,{'yes' if n % 2 else 'no'}\n" for n in range(6))
    report = upload(api, rows + "age,shop,offers,yes").json()
    assert (report["compared_all"], report["overturned"]["count"]) == (False, 1)


def test_the_command_tells_the_same(api, database_url):
    def ariel(answer, *options):
        file = f"{HEADER}age,Crêperie,offers,{answer}".encode("mac-roman" if options else "utf-8")
        arguments = ["import", "u1", "-", *options]
        return CliRunner().invoke(app, arguments, env={"ARIEL_DATABASE_URL": database_url}, input=file)

    api.user("u1")
    assert "does not know who “Crêperie” is" in ariel("no").stderr
    second = ariel("yes", "--charset", "mac-roman")
    assert second.stdout == "Imported 1 judgment.\n"
    assert second.stderr.splitlines() == [
        "Replaced 1 of the user's judgments.",
        "Overturned: the refusal of 'age' with 'Crêperie' for 'offers' "
        "gives way to the approval of 'age' with 'Crêperie' for 'offers'",
    ]
