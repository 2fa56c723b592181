"""The commands, the settings and the worker."""

import json
import os

import pytest
from matplotlib.image import imread
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.community.file import read_file
from ariel.community.sheets import contributions_in
from ariel.errors import Invalid
from ariel.files.judgments import read_rows
from ariel.services.ontologies.rebuild import follow_settings
from tests.support.api import flow
from tests.support.calls import rebuild
from tests.support.community import CUSTOM, DISLIKED, LIKED, OWN, crowd, file_of, saved, sheet_of

USER = "/v1/users/u1"


def run(*arguments, **settings):
    env = {f"ARIEL_{name.upper()}": str(value) for name, value in {"embeddings": False, **settings}.items()}
    result = CliRunner().invoke(app, [*map(str, arguments)], env=env, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_it_learns_from_sheets_reports_and_shows(tmp_path):
    sheet = sheet_of(crowd() + crowd(3, LIKED, [], "yes"), tmp_path / "people.csv")
    report = run("community", "learn", sheet, sheet, "--output", tmp_path / "community.json")
    assert read_file(tmp_path / "community.json") == file_of(crowd())
    for line in ("Read 162 judgments", "from 12 people", "3 people who approved all", "81 judgments replaced"):
        assert line in report
    shown = run("community", "show", community_file=tmp_path / "community.json")
    assert "user | data: income | recipient: restaurant" in shown


def test_a_limited_judgment_in_a_sheet_is_left_out(tmp_path):
    sheet = tmp_path / "people.csv"
    limits = {"gym": ",", "hotel": "2030-01-01,", "shop": ",key-1"}
    rows = "".join(f"ann,age,{recipient},booking,yes,{limit}\n" for recipient, limit in limits.items())
    sheet.write_text(f"user,data_type,recipient,purpose,judgment,expires_at,key_id\n{rows}")
    assert [each.flow.data_recipient for each in contributions_in([sheet])] == ["gym"]


def test_a_sheet_can_come_through_a_pipe():
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write(b"data_type,recipient,purpose,judgment\nage,gym,booking,yes\n")
    with os.fdopen(reading, "rb") as pipe:
        assert [flow.data_type for flow, _, _ in read_rows(pipe)] == ["age"]


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_is_read_as_it_goes_in_any_usual_charset(charset, tmp_path):
    people = crowd(1000) + crowd(1, [("age", "Café Zoë", "booking")], [], "last")
    sheet = sheet_of(people, tmp_path / "people.csv")
    sheet.write_bytes(sheet.read_bytes().decode().encode(charset))
    assert list(contributions_in([sheet])) == people
    with sheet.open("rb") as file:
        rows = read_rows(file)
        next(rows)
        assert file.tell() < sheet.stat().st_size / 10


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("user,", "who,", "has no column for user"), (",appropriate", ",maybe", "row 2, judgment")],
)
def test_a_faulty_sheet_is_named_and_the_old_file_stays(old, new, cause, tmp_path):
    sheet, output = sheet_of(crowd(), tmp_path / "people.csv"), saved(crowd(), tmp_path / "community.json")
    sheet.write_text(sheet.read_text().replace(old, new, 1))
    with pytest.raises(Invalid, match=f"people.csv.*{cause}"):
        run("community", "learn", sheet, "--output", output)
    assert read_file(output) == file_of(crowd())


def test_only_those_who_chose_it_are_learnt_from_until_they_withdraw_or_are_erased(api, database_url, tmp_path):
    def learnt():
        run("community", "learn", "--output", output, database_url=database_url, community_file=output)
        return read_file(output)

    output = tmp_path / "community.json"
    judged = [(each, "appropriate") for each in LIKED] + [(each, "inappropriate") for each in DISLIKED]
    history = [{"flow": flow(*each), "judgment": verdict} for each, verdict in judged]
    for n in range(13):
        user = api.user(f"u{n}", **({"contribute": True} if n else {}))
        api.call("POST", f"/v1/users/{user}/judgments/import", json={"judgments": history})
        limited = {"flow": flow("age", "hotel"), "judgment": "appropriate", "expires_at": "2100-01-01T00:00:00Z"}
        api.call("POST", f"/v1/users/{user}/judgments", json=limited)
    assert learnt() == file_of(crowd(12))
    assert api.call("GET", f"{USER}/export")["user"]["settings"]["contribute"] is True
    api.call("PATCH", f"{USER}/settings", json={"contribute": False})
    api.call("DELETE", "/v1/users/u2")
    assert learnt() == file_of(crowd(10))


def test_ontologies_follow_the_file_and_the_user_s_switch(replica, tmp_path, monkeypatch):
    def state(api):
        ontology, decision = api.call("GET", f"{USER}/ontology"), api.decide("u1", flow(*CUSTOM), dry_run=True)
        return ontology["up_to_date"], ontology["community"], decision["decision"]

    def started(path):
        api = replica(community_file=path)
        follow_settings(api.runtime)
        return api

    plain = replica()
    plain.user("u1")
    for each in OWN:
        plain.judge("u1", flow(*each))
    rebuild(plain, monkeypatch)
    assert state(started(None)) == (True, None, "escalate")

    before = None
    for size in (12, 13):
        api = started(saved(crowd(size), tmp_path / f"{size}.json"))
        assert state(api) == (False, before, "escalate")
        rebuild(api, monkeypatch)
        before = file_of(crowd(size)).id
        assert state(started(tmp_path / f"{size}.json")) == (True, before, "allow")
    assert "community" in api.decide("u1", flow(*CUSTOM))["explanation"]
    assert api.items(f"{USER}/ontology/versions")[0]["community"] == before
    assert state(plain) == (True, before, "escalate")

    api.user("u1", use_community=False)
    assert state(api) == (False, before, "escalate")
    rebuild(api, monkeypatch)
    assert state(started(tmp_path / "13.json")) == (True, None, "escalate")
    api.user("u1", use_community=True)
    rebuild(api, monkeypatch)
    assert state(api) == (True, before, "allow")
    assert state(started(None)) == (False, before, "escalate")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_server_does_not_start_with_a_faulty_file(start, tmp_path):
    (tmp_path / "community.json").write_text('{"format": "ariel-community", "version": 2}')
    server = start("serve", community_file=tmp_path / "community.json")
    assert server.child.wait(120) == 1
    assert "community.json: is not a community file of version 1 (version" in server.output


def test_the_study_learns_from_other_people_only(tmp_path):
    # Each fold leaves ten others of twelve, or nine of ten: too few for any file.
    def study(size, *options):
        sheet = sheet_of(crowd(size, [*LIKED, OWN[0]]), tmp_path / "people.csv")
        draw = ("--prior", 5, "--incoming", 2, "--seeds", 1, "--mode", "balanced")
        tables = run("eval", sheet, *draw, "--study", "community", "--json", tmp_path / "found.json", *options)
        assert "least like the rest" in tables
        return json.loads((tmp_path / "found.json").read_text())["community"]

    few, enough = study(10), study(13, "--png", tmp_path / "found.png")
    assert few["with_community"]["counts"] == few["without"]["counts"]
    assert enough["with_community"]["decided"] > enough["without"]["decided"]
    assert enough["tasks_withheld"]["requests"] == enough["without"]["requests"] == 26
    assert enough["tasks_withheld"]["decided"] < enough["with_community"]["decided"]
    assert list(enough["contributors"]) == ["10"]
    assert imread(tmp_path / "found.png").size


def test_a_file_with_errands_still_opens(tmp_path):
    path = saved(crowd(), tmp_path / "community.json")
    errand = '{"subject": "user", "data": "age", "recipient": "gym", "purpose": "booking", "people": 12}'
    path.write_text(path.read_text().replace('"scores"', f'"errands": [{errand}], "scores"'))
    assert read_file(path).id == file_of(crowd()).id
