"""A change of the norms, after which two terms that a user has judged apart name one thing."""

import pytest

from ariel.services.ontologies.rebuild import follow_settings
from ariel.worker.loop import working
from tests.support.api import eventually, flow
from tests.support.calls import outcome, rebuild


@pytest.fixture(scope="module")
def norms_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("norms") / "own.toml"
    path.write_text('[data_type.own]\nqa = {level = 2, aliases = ["qb"]}')
    return path


@pytest.fixture
def refusal(api):
    api.judge(api.user(), flow("qa"))
    return api.judge("u1", flow("qb"), "inappropriate")


def standing(api):
    return {judgment["id"] for judgment in api.items("/v1/users/u1/judgments")}


def ontology(api):
    return api.call("GET", "/v1/users/u1/ontology")


def test_a_worker_with_new_norms_refiles_and_rebuilds_once(api, replica, norms_file, refusal, monkeypatch):
    rebuild(api, monkeypatch)
    follow_settings(api.runtime)
    assert (ontology(api)["version"], ontology(api)["up_to_date"], len(standing(api))) == (1, True, 2)
    assert outcome(api.decide("u1", flow("qa"))) == ("allow", "exact")

    changed = replica(norms_file=norms_file)
    assert outcome(changed.decide("u1", flow("qa"))) == ("deny", "exact")
    with working(changed.runtime):
        eventually(lambda: ontology(changed)["version"] == 2)
    assert len(standing(changed)) == 2
    assert [term for level in ontology(changed)["ladders"]["data_type"] for term in level["terms"]] == ["qb"]
    follow_settings(changed.runtime)
    assert ontology(changed)["up_to_date"]


def test_revoking_does_not_revive_an_approval_filed_under_the_other_name(replica, norms_file, refusal):
    changed = replica(norms_file=norms_file)
    changed.call("DELETE", f"/v1/users/u1/judgments/{refusal['id']}")
    assert standing(changed) == set()
    assert outcome(changed.decide("u1", flow("qa"))) == ("escalate", "withdrawn")


def test_of_two_merged_judgments_the_refusal_holds_and_the_pair_is_listed(api, replica, norms_file):
    refusal, approval = api.judge(api.user(), flow("qb"), "inappropriate"), api.judge("u1", flow("qa"))
    changed = replica(norms_file=norms_file)
    changed.judge("u1", flow("age"))
    assert standing(changed) > {refusal["id"], approval["id"]}
    assert outcome(changed.decide("u1", flow("qa"))) == ("deny", "exact")
    [pair] = changed.items("/v1/users/u1/contradictions")
    assert (pair["approved"]["id"], pair["refused"]["id"]) == (approval["id"], refusal["id"])


def test_an_open_question_is_not_asked_again_under_its_new_name(api, replica, norms_file):
    asked = api.decide(api.user(), flow("qb"))
    changed = replica(norms_file=norms_file)
    changed.judge("u1", flow("age", "gym", data_subject="son"))
    assert changed.decide("u1", flow("qa"))["escalation"]["id"] == asked["escalation"]["id"]


def test_a_new_judgment_replaces_those_under_both_names(replica, norms_file, refusal):
    changed = replica(norms_file=norms_file)
    latest = changed.judge("u1", flow("qa"))
    assert standing(changed) == {latest["id"]}
    assert outcome(changed.decide("u1", flow("qb"))) == ("allow", "exact")
