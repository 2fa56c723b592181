"""Rules, limits and dry runs, as a person meets them."""

import html
import re

import pytest

from tests.support.api import flow
from tests.support.checks import CARD, check
from tests.support.clock import advance
from tests.support.rules import CARDS, agent, card, rule

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def follow(person, page, label):
    [address] = re.findall(f'href="([^"]*)"[^>]*>(?:<bdi>)?{label}', page)
    return person.get(html.unescape(address)).text


def test_a_person_sees_the_rules_and_is_offered_nothing_that_they_void(api, person):
    assert "There are no rules" in follow(person, person.get("/settings").text, "See the rules")
    api.judge("u1", card("casino"), "inappropriate")
    refusal = api.decide("u1", card("casino"))
    questions = [api.decide("u1", card()), check(api, {"card": CARD, "phone": "+44 20 7946 0958"})]
    pages = [f"/questions/{each['escalation']['id']}" for each in questions]
    assert all("Allow from now on" in person.get(page).text for page in pages)

    rule(api, "ask", "<b>Cards</b>", **CARDS)
    assert re.search("&lt;b&gt;Cards.*except with.*payment processor", person.get("/rules").text, re.DOTALL)
    for page in ("/", *pages):
        text = person.get(page).text
        assert all(each in text for each in ("&lt;b&gt;Cards", "Allow once", "Refuse from now on"))
        assert not re.search("Allow from now on|From now on", text)
    assert person.get(f"{pages[0]}/always/allow").headers["location"] == pages[0]
    assert "Allow instead" not in person.get("/answers").text
    assert "This was wrong" not in person.get(f"/activity/{refusal['id']}").text
    assert person.post("/answers/add", judgment="appropriate", **card()).status_code == 422

    rule(api, **CARDS)
    for page in pages:
        text = person.get(page).text
        assert "forbids this" in text
        assert not re.search("Allow once|Just for now|Your other answers settled", text)


@pytest.mark.parametrize(("span", "hours"), [("today", 24), ("week", 168)])
def test_a_person_allows_one_agent_for_a_time(api, person, monkeypatch, span, hours):
    own = agent(api, "booker")
    question = f"/questions/{api.decide('u1', flow(), key=own['key'])['escalation']['id']}"
    notice = person.follow(person.always(question, "allow", span=span, alone="true"))
    assert re.search("You allow.*until <time.*only for <bdi>booker", notice.text, re.DOTALL)
    assert re.search("Until.*Only for <bdi>booker", person.get("/answers").text)

    advance(monkeypatch, hours=hours - 1)
    assert [api.decide("u1", flow(), key=key)["decision"] for key in (own["key"], api.key())] == ["allow", "escalate"]
    advance(monkeypatch, hours=1)
    assert api.decide("u1", flow(), key=own["key"])["decision"] == "escalate"


def test_activity_tells_dry_runs_from_real_requests(api, person):
    api.judge("u1", flow())
    api.decide("u1", flow())
    dry = api.decide("u1", flow(), dry_run=True)
    for query, badges in [("", ["Would allow", "Allowed"]), ("run=dry", ["Would allow"]), ("run=real", ["Allowed"])]:
        assert re.findall('"badge allow">(.*?)<', person.get(f"/activity?{query}").text) == badges
    assert "Ariel would have allowed this" in person.get(f"/activity/{dry['id']}").text
