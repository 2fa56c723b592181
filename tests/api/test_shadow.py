"""Dry runs are marked, counted apart and summed up."""

import pytest
from prometheus_client import REGISTRY

from ariel import limits
from tests.support.api import flow
from tests.support.checks import CARD, check
from tests.support.refusals import fields
from tests.support.rules import CARDS, card, later, rule

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def tally(allow=0, deny=0, escalate=0, **names):
    return {"allow": allow, "deny": deny, "escalate": escalate, **names}


@one_database
def test_a_dry_run_through_authzen_asks_nobody_and_is_counted_apart(api):
    def counted():
        labels = {"decision": "escalate", "reason": "no_precedent"}
        return [REGISTRY.get_sample_value(f"ariel_{name}_total", labels) or 0 for name in ("decisions", "dry_runs")]

    real, before = api.decide(api.user(), flow("age")), counted()
    body = {
        "subject": {"type": "user", "id": "u1"},
        "action": {"name": "share"},
        "resource": {"type": "data_type", "id": "phone number"},
        "context": flow(dry_run=True),
    }
    dry = api.call("POST", "/access/v1/evaluation", json=body)["context"]
    assert (dry["decision"], dry["dry_run"], dry["escalation"]) == ("escalate", True, None)
    assert len(api.items("/v1/users/u1/escalations")) == 1
    assert counted() == [before[0], before[1] + 1]
    for query, shown in [("", [dry, real]), ("?dry_run=true", [dry]), ("?dry_run=false", [real])]:
        assert api.items(f"/v1/users/u1/decisions{query}") == shown


@one_database
def test_a_dry_run_is_never_reviewed(api):
    api.judge(api.user(), flow("home address"))
    for dry_run, reviews in [(True, 0), (False, 1)]:
        assert api.decide("u1", flow("city"), dry_run=dry_run)["reason"] == "implied"
        assert len(api.items("/v1/users/u1/reviews")) == reviews


def test_the_report_sums_up_the_dry_runs_alone(api, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_ITEMS", 2)
    rule(api, name="Cards", **CARDS)
    api.judge(api.user(), flow())
    api.decide("u1", flow())
    for user, terms in [("u1", flow()), ("u1", card()), (api.user("u2"), flow()), ("u2", flow())]:
        api.decide(user, terms, dry_run=True)
    check(api, {"card": CARD}, dry_run=True)

    report = api.call("GET", "/v1/shadow/report")
    assert (report["complete"], report["users"], report["distinct_questions"]) == (True, 2, 1)
    assert (report["decisions"], report["checks"]) == (tally(1, 2, 2), tally(deny=1))
    assert (report["rules"], report["agents"]) == ([tally(deny=2, name="Cards")], [tally(1, 2, 2, name="admin")])
    assert [each["name"] for each in report["reasons"]] == ["no_precedent", "rule", "exact"]
    assert report["flows"][0] == tally(1, 0, 2, **flow())

    assert api.call("GET", "/v1/shadow/report?user_id=u2")["decisions"] == tally(escalate=2)
    assert api.call("GET", "/v1/shadow/report", params={"until": later(hours=-1)})["users"] == 0
    assert fields(api.request("GET", "/v1/shadow/report", params={"since": later(hours=1)})) == ["since"]
    monkeypatch.setattr(limits, "REPORTED_DRY_RUNS", 2)
    cut = api.call("GET", "/v1/shadow/report")
    assert (cut["complete"], cut["decisions"]) == (False, tally(0, 1, 1))


def test_the_report_counts_calls_and_unknown_users_and_foretells_the_broad_answers(api):
    def dry(*data_types):
        requests = [{"user_id": "new", "flow": flow(each), "dry_run": True} for each in data_types]
        api.call("POST", "/v1/decisions/batch", json={"requests": requests})

    dry("ordinary message", "phone number")
    dry("ordinary message", "income")
    report = api.call("GET", "/v1/shadow/report")
    assert (report["users_without_answers"], report["calls"]["escalate"]) == (1, 2)
    assert report["calls_with_broad_answers"] == {"allow": 1, "deny": 0, "escalate": 1}
