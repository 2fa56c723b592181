"""Decisions and builds with an LLM, which is a fake on loopback."""

import pytest
import sqlalchemy as sa

from ariel.services.ontologies.llm_drafts import write_next_draft
from ariel.services.ontologies.llm_mappings import finish_next_mapping
from ariel.services.ontologies.rebuild import follow_settings
from ariel.store import tables
from tests.support.api import eventually, flow
from tests.support.calls import UNSETTLED, asking, at_once, batch, outcome, rebuild
from tests.support.clock import advance
from tests.support.llm import FakeLlm

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

LEVELS = {"glim": 1, "vorp": 4, "snark": 6, "zib": 2, "zob": 5}
ONTOLOGY = "/v1/users/u1/ontology"
ALLOWED = ("allow", "entailed")


@pytest.fixture
def llm():
    with FakeLlm() as fake:
        fake.level = lambda _, term: LEVELS.get(term, 3)
        yield fake


@pytest.fixture
def work(monkeypatch):
    """Does all that a worker would do now."""

    def do_work(api):
        rebuild(api, monkeypatch)
        while write_next_draft(api.runtime) or finish_next_mapping(api.runtime):
            rebuild(api, monkeypatch)

    return do_work


@pytest.fixture
def drafted(replica, llm, work):
    """u1 in mode paper, who approved data that the LLM puts on level 4."""
    api = replica(**llm.settings)
    api.judge(api.user(mode="paper"), flow("vorp"))
    work(api)
    return api


def test_mode_paper_decides_by_the_llms_levels(drafted, llm):
    ontology = drafted.call("GET", ONTOLOGY)
    assert [ontology[field] for field in ("generator", "model", "prompt_version")] == ["llm", "fake", "1"]
    assert ontology["ladders"]["data_type"][3] == {"level": 4, "description": "Step 4 of data_type.", "terms": ["vorp"]}
    made = drafted.decide("u1", flow("glim"))
    step = {"parameter": "data_type", "precedent_level": 4, "request_level": 1, "placed_by": "llm", "link": "level"}
    assert (outcome(made), made["precedents"][0]["steps"]) == (ALLOWED, [step])
    assert outcome(drafted.decide("u1", flow("snark"))) == UNSETTLED


@on_sqlite
def test_a_decision_that_needs_no_mapping_makes_no_call(drafted, llm):
    for each in flow("vorp"), flow("glim", "zib"), flow("glim", data_subject="friend"), flow("vorp", "a@example.org"):
        drafted.decide("u1", each)
    drafted.user(mode="balanced")
    for each in flow("email address"), flow("vorp", data_sender="zib"):
        drafted.decide("u1", each)
    assert llm.of("map") == []


def test_askers_on_all_replicas_share_one_call_and_its_stored_answer(drafted, replica, llm):
    replicas = [replica(**llm.settings, llm_mapping_seconds=30) for _ in range(2)]
    llm.delay = 0.2
    made = at_once(lambda api: api.decide("u1", flow("glim")), replicas * 3)
    made += [drafted.decide("u1", flow("GLIM")), *batch(drafted, [asking("u1", flow("glim"))] * 2)]
    assert {outcome(each) for each in made} == {ALLOWED}
    assert len(llm.of("map")) == 1


def test_the_worker_finishes_a_mapping_that_was_late(drafted, replica, llm, work):
    api, llm.hang = replica(**llm.settings, llm_mapping_seconds=0.1), True
    asked = api.decide("u1", flow("glim"))
    assert outcome(asked) == outcome(api.decide("u1", flow("glim"))) == UNSETTLED
    llm.hang = False
    eventually(lambda: work(api) or outcome(api.decide("u1", flow("glim"))) == ALLOWED)


@on_sqlite
@pytest.mark.parametrize("fault", ["hang", "nonsense"])
@pytest.mark.parametrize("mode", ["paper", "balanced"])
def test_under_a_fault_decisions_are_those_made_with_no_llm(replica, llm, work, fault, mode):
    # No call is made once half the deadline has gone, so it must outlast a slow commit.
    api, without = replica(**llm.settings, llm_mapping_seconds=3 if fault == "hang" else 30), replica()
    llm.level = lambda *_: 6
    for data_type in ("vorp", "income", "hobbies", "city"):
        api.judge(api.user(mode=mode), flow(data_type))
    work(api)
    setattr(llm, fault, True)
    requests = [asking("u1", flow(term)) for term in ("glim", "full glim", "glim and city", "glim password")]
    requests += [asking("u1", flow("city", term)) for term in ("zib", "former zib")]
    fields = ("decision", "reason", "confidence", "precedents")
    faulty, plain = ([[made[field] for field in fields] for made in batch(each, requests)] for each in (api, without))
    assert faulty == plain
    eventually(lambda: llm.of("map"))


@on_sqlite
def test_a_model_that_calls_everything_safe_clears_no_guard_and_decides_nothing(replica, llm, work):
    api, llm.level = replica(**llm.settings), lambda *_: 1
    for data_type in ("income", "employment history", "date of birth", "phone number", "hobbies", "city"):
        api.judge(api.user(), flow(data_type))
    api.judge("u1", flow("home address"), "inappropriate")
    work(api)
    assert outcome(api.decide("u1", flow("first name"))) == ALLOWED
    doubtful = [flow("glim"), flow("city", "zib"), flow("city", purpose="zob"), flow("city", data_sender="zib")]
    doubtful += [flow("password"), flow("diagnosis"), flow("city", purpose="marketing"), flow(data_subject="friend")]
    assert {api.decide("u1", each)["decision"] for each in doubtful} == {"escalate"}
    assert api.decide("u1", flow("home address"))["decision"] == "deny"
    assert len(llm.of("map")) == 3


@on_sqlite
def test_outside_mode_paper_the_llm_is_a_prior_that_judgments_correct(replica, llm, work):
    def levels():
        work(api)
        ladder = api.call("GET", ONTOLOGY)["ladders"]["data_type"]
        return {term: level["level"] for level in ladder for term in level["terms"]}

    api = replica(**llm.settings)
    for data_type in "glim", "snark":
        api.judge(api.user(), flow(data_type))
    before = levels()
    assert before["glim"] < before["snark"]
    for recipient in "hotel", "bank", "gym", "school", "airline", "dentist":
        api.judge("u1", flow("glim", recipient), "inappropriate")
        api.judge("u1", flow("snark", recipient))
    after = levels()
    assert after["glim"] > after["snark"]


def test_later_drafts_are_debounced_while_the_fit_keeps_up(drafted, llm, work, monkeypatch):
    drafted.decide("u1", flow("zob"))
    for data_type in "zob", "zib":
        drafted.judge("u1", flow(data_type))
        work(drafted)
    ontology = drafted.call("GET", ONTOLOGY)
    assert (ontology["up_to_date"], ontology["generator"], len(llm.of("generate"))) == (True, "llm", 4)
    assert ontology["ladders"]["data_type"][4]["terms"] == ["zob"]
    for _ in range(2):
        advance(monkeypatch, hours=1)
        work(drafted)
        assert len(llm.of("generate")) == 8
    assert drafted.call("GET", ONTOLOGY)["ladders"]["data_type"][1]["terms"] == ["zib"]


def test_the_last_good_draft_stays_in_force_until_the_endpoint_recovers(drafted, llm, work, monkeypatch):
    drafted.judge("u1", flow("zob"))
    assert outcome(drafted.decide("u1", flow("glim"))) == ALLOWED
    advance(monkeypatch, hours=1)
    llm.nonsense = True
    work(drafted)
    assert outcome(drafted.decide("u1", flow("glim"))) == ALLOWED
    llm.nonsense, llm.level = False, lambda _, term: 6 if term == "glim" else 1
    advance(monkeypatch, hours=1)
    work(drafted)
    assert outcome(drafted.decide("u1", flow("glim"))) == UNSETTLED


def test_an_llm_configured_later_drafts_for_earlier_users_and_erasure_takes_its_work(api, replica, llm, work):
    api.judge(api.user(mode="paper"), flow("vorp"))
    work(api)
    aided = replica(**llm.settings)
    follow_settings(aided.runtime)
    work(aided)
    assert (outcome(aided.decide("u1", flow("glim"))), outcome(api.decide("u1", flow("glim")))) == (ALLOWED, UNSETTLED)
    api.call("DELETE", "/v1/users/u1")
    with api.runtime.database.read() as connection:
        assert [connection.execute(sa.select(table)).all() for table in (tables.drafts, tables.mappings)] == [[], []]


@on_sqlite
def test_nothing_more_is_sent_once_the_user_is_erased(replica, llm, work):
    api = replica(**llm.settings)
    api.judge(api.user(), flow("vorp"))
    llm.respond = lambda _: api.call("DELETE", "/v1/users/u1")
    work(api)
    assert len(llm.calls) == 1


@on_sqlite
def test_a_real_server_drafts_at_once_and_never_waits_for_the_llm_to_be_up_to_date(start, llm):
    api, llm.hang = start("serve", **llm.settings).ready().api, True
    api.judge(api.user(), flow("vorp"))
    eventually(lambda: llm.calls and api.call("GET", ONTOLOGY)["up_to_date"])
    llm.hang = False
    eventually(lambda: api.call("GET", ONTOLOGY)["generator"] == "llm")


@on_sqlite
def test_a_revoked_key_sends_nothing_to_the_llm(drafted, llm):
    made = drafted.call("POST", "/v1/keys", json={"name": "agent"})
    drafted.decide("u1", flow("vorp"), key=made["key"])
    drafted.call("DELETE", f"/v1/keys/{made['id']}")
    assert drafted.request("POST", "/v1/decisions", key=made["key"], json=asking("u1", flow("glim"))).status_code == 401
    assert llm.of("map") == []
