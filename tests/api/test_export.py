import json

import pytest
from typer.testing import CliRunner

from ariel.cli.main import app
from ariel.errors import NotFound
from ariel.records import new_id, now
from ariel.records.judgments import Review
from ariel.services.accounts import sessions
from ariel.services.judgments import import_export
from ariel.services.ontologies import rebuild
from ariel.store import reviews
from ariel.terms.flow import Flow
from tests.support.api import eventually, flow
from tests.support.refusals import fields, problem, stored

EXPORTS = ("judgments/export", "judgments/export?format=json", "export")

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def standing(api, user):
    return [(each["flow"], each["judgment"]) for each in api.items(f"/v1/users/{user}/judgments")]


def add_history(api):
    api.judge(api.user("u1"), flow("name"))
    api.judge("u1", flow("=1+1", ' "Zoë"\r\n', "'+44"))
    api.judge("u1", flow("Name"), "inappropriate")
    api.call("DELETE", f"/v1/users/u1/judgments/{api.judge('u1', flow('age'))['id']}")


def add_many(api, count):
    entries = [{"flow": flow(f"fact {number}"), "judgment": "appropriate"} for number in range(count)]
    api.call("POST", f"/v1/users/{api.user('u1')}/judgments/import", json={"judgments": entries})


def test_each_export_gives_another_user_the_same_standing_judgments(api):
    add_history(api)
    for number, path in enumerate(EXPORTS):
        file, copy = api.request("GET", f"/v1/users/u1/{path}"), api.user(f"copy{number}")
        assert file.headers["content-disposition"].startswith("attachment;")
        headers = {"Content-Type": file.headers["content-type"]}
        result = api.call("POST", f"/v1/users/{copy}/judgments/import", content=file.content, headers=headers)
        assert (result["imported"], result["ignored_columns"]) == (2, [])
        assert standing(api, copy) == standing(api, "u1")
        problem(api.request("GET", f"/v1/users/nobody/{path}"), 404)
    assert fields(api.request("GET", "/v1/users/u1/judgments/export?format=xlsx")) != []


def test_everything_is_all_of_one_users_data_and_no_secret(api):
    add_history(api)
    eventually(lambda: rebuild.rebuild_next(api.runtime))
    secrets = []
    for user in ("u1", api.user("other-person")):
        key = api.key("user", user_id=user)
        secrets += [key, sessions.sign_in_by_key(api.runtime, key)]
        api.call("POST", f"/v1/users/{user}/pins", json={"parameter": "data_type", "term": user, "level": 1})
        made = api.decide(user, flow("diary", user, "research"))
        review = Review(new_id(), "open", made["id"], "agent", Flow(**made["flow"]), "allow", 0.9, now())
        with api.runtime.database.write() as connection:
            reviews.add(connection, user, review, "digest")
    api.judge("other-person", flow("other-person"))

    answer = api.request("GET", "/v1/users/u1/export", key=secrets[0])
    document = answer.json()
    assert document["user"]["settings"]["mode"] == "balanced"
    assert [each.pop("position") for each in document["judgments"]] == [1, 2, 3, 4]
    assert [bool(each.pop("revoked_at_position")) for each in document["judgments"]].count(True) == 1
    assert document["judgments"] == api.items("/v1/users/u1/judgments?status=all")[::-1]
    for name in ("pins", "escalations", "decisions", "sessions", "reviews"):
        assert document[name] == api.items(f"/v1/users/u1/{name}") != []
    assert [key["role"] for key in document["keys"]] == ["user"]
    assert "Zoë" in str(document["ontology_versions"][0]["document"])
    assert not [text for text in (*secrets, "other-person") if text in answer.text]
    rows = stored(api)
    assert not [
        word for row in rows["keys"] + rows["sessions"] for word in row.split("'") if word[40:] and word in answer.text
    ]


@one_database
def test_a_long_export_holds_no_connection_and_fails_if_the_user_is_erased(api):
    add_many(api, 501)
    entries = api.call("GET", "/v1/users/u1/judgments/export?format=json")["judgments"]
    assert [each["flow"]["data_type"] for each in entries] == [f"fact {number}" for number in range(501)]
    chunks = import_export.export_everything(api.runtime, "u1")
    assert any(b"fact 499" in chunk for chunk in chunks)
    assert api.runtime.database.engine.pool.checkedout() == 0
    api.call("DELETE", "/v1/users/u1")
    with pytest.raises(NotFound):
        list(chunks)


@one_database
def test_the_commands_work_on_the_database(api, database_url, tmp_path):
    def ariel(*arguments, **options):
        return CliRunner().invoke(app, arguments, env={"ARIEL_DATABASE_URL": database_url}, **options)

    add_history(api)
    (tmp_path / "u1.csv").write_bytes(ariel("export", "u1").stdout_bytes)
    assert ariel("import", api.user("u2"), str(tmp_path / "u1.csv")).stdout == "Imported 2 judgments.\n"
    assert standing(api, "u2") == standing(api, "u1")
    piped = ariel("import", "u2", "-", input="data_type,recipient,purpose,judgment,Notes\nage,shop,c,no,x")
    assert (piped.stdout, piped.stderr) == ("Imported 1 judgment.\n", "Ignored columns: 'Notes'\n")
    assert len(json.loads(ariel("export", "u1", "--format", "everything").stdout)["judgments"]) == 4
    missing = ariel("export", "nobody")
    assert (type(missing.exception), missing.stdout) == (NotFound, "")
