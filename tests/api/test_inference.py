"""Decisions that rest on the norms, the ladders and the embedding model."""

import pytest

from ariel.learning.resemblance import Resemblance
from tests.support.api import flow
from tests.support.calls import UNSETTLED, outcome, rebuild

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

SHARED = ("income", "employment history", "date of birth", "phone number", "email address", "hobbies")
ENTAILED = ("allow", "entailed")


def to_landlord(data_type):
    return flow(data_type, "landlord", "rental application")


def approve_much(api):
    user = api.user()
    return [api.judge(user, to_landlord(data_type)) for data_type in SHARED]


def placed_by(decision):
    return {(step["parameter"], step["placed_by"]) for each in decision["precedents"] for step in each["steps"]}


def terms(ontology):
    return {term for level in ontology["ladders"]["data_type"] for term in level["terms"]}


def test_the_papers_example_works_after_one_judgment_with_no_ontology(api):
    whole, part = (flow(data, "bank", "open an account") for data in ("SSN", "last four digits of SSN"))
    approval = api.judge(api.user("u1"), whole)
    made = api.decide("u1", part)
    assert (outcome(made), made["ontology_version"]) == (("allow", "implied"), None)
    assert [precedent["judgment_id"] for precedent in made["precedents"]] == [approval["id"]]
    assert placed_by(made) == {("data_type", "norms")}

    api.judge(api.user("u2"), part)
    assert api.decide("u2", whole)["decision"] == "escalate"
    api.judge("u2", part, "inappropriate")
    assert outcome(api.decide("u2", whole)) == ("deny", "implied")


@on_sqlite
def test_each_step_says_how_its_term_was_placed(replica, resemblance, monkeypatch):
    monkeypatch.setattr(Resemblance, "open", lambda *_: resemblance)  # The real model, loaded once for all tests.
    api, without = replica(embeddings=True), replica()
    approve_much(api)
    api.judge("u1", to_landlord("criminal record"))
    api.judge("u1", flow("city", "spouse", "emergency"))
    rebuild(api, monkeypatch)
    for term, by in [
        ("city", "history"),
        ("shoe size", "norms"),
        ("qx resume", "words"),
        ("tunes I enjoy", "resemblance"),
    ]:
        assert placed_by(api.decide("u1", to_landlord(term))) == {("data_type", by)}
    assert outcome(without.decide("u1", to_landlord("tunes I enjoy"))) == UNSETTLED


def test_a_withdrawn_approval_binds_before_the_worker_runs(api, monkeypatch):
    asked, approvals = to_landlord("country"), approve_much(api)
    for withdraw in [
        lambda: api.call("DELETE", f"/v1/users/u1/judgments/{approvals[-1]['id']}"),
        lambda: api.judge("u1", to_landlord(SHARED[0]), "inappropriate"),
    ]:
        rebuild(api, monkeypatch)
        assert outcome(api.decide("u1", asked)) == ENTAILED
        withdraw()
        api.judge("u1", to_landlord("occupation"))
        assert outcome(api.decide("u1", asked)) == ("escalate", "outdated_ontology")
        assert outcome(api.decide("u1", to_landlord("phone number"))) == ("allow", "exact")
    rebuild(api, monkeypatch)
    assert outcome(api.decide("u1", asked)) == ENTAILED


@on_sqlite
def test_without_the_model_the_server_warns_and_decides_on_the_norms(start, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    server = start("serve", "--no-worker", embeddings=True, model_folder=tmp_path / "empty").ready()
    [warning] = [line for line in server.output.splitlines() if "embedding model cannot be loaded" in line]
    assert "warning" in warning.lower()
    server.api.judge(server.api.user(), to_landlord("full name"))
    assert outcome(server.api.decide("u1", to_landlord("first name"))) == ("allow", "implied")
    assert outcome(server.api.decide("u1", to_landlord("tunes I enjoy"))) == UNSETTLED


@on_sqlite
def test_each_subject_has_ladders_of_its_own(api, monkeypatch):
    def ontology(path="", **params):
        return api.call("GET", f"/v1/users/u1/ontology{path}", params=params)

    for data_type, subject in [("grades", "my son"), ("age", "son"), ("hobbies", "sister")]:
        api.judge(api.user(), flow(data_type, data_subject=subject))
    rebuild(api, monkeypatch)
    assert ontology()["data_subject"] == "son"

    api.judge("u1", flow("city"))
    rebuild(api, monkeypatch)
    assert (ontology()["data_subjects"], terms(ontology())) == (["sister", "son", "user"], {"city"})
    assert terms(ontology(data_subject="My Son")) == {"grades", "age"}
    assert terms(ontology("/versions/1", data_subject="sister")) == {"hobbies"}
    assert terms(ontology(data_subject="friend")) == set()
    assert api.request("GET", "/v1/users/u1/ontology", params={"data_subject": " "}).status_code == 422
