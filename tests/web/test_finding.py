"""Searching answers, skipping questions, ladders, and telling keys apart."""

import html
import json
import re

import pytest

from ariel.services.ontologies.rebuild import rebuild_next
from tests.support.api import eventually, flow
from tests.support.pages import link, text

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def attribute(page, pattern):
    return html.unescape(re.search(pattern, page.text)[1])


def pins(api):
    return [(pin["parameter"], pin["term"], pin["level"]) for pin in api.items("/v1/users/u1/pins")]


def test_a_search_finds_words_that_are_shown_whatever_their_accents(api, person):
    for each in (
        flow("age"),
        flow("name", "Café Żabka"),
        flow("message", "東京病院"),
        flow("city", data_subject="son"),
    ):
        api.judge("u1", each)
    wanted = {"age": ["age"], "cafe zab": ["name"], "病院": ["message"], "son": ["city"], "user": [], "%": []}
    for words, data_types in wanted.items():
        found = api.call("POST", "/v1/users/u1/judgments/search", json={"text": words})
        assert ([each["flow"]["data_type"] for each in found["items"]], found["total"]) == (data_types, len(data_types))


def test_a_change_keeps_the_search_and_the_page(api, person):
    api.judge("u1", flow("name", "hotel"))
    for number in range(22):
        api.judge("u1", flow("name", f"shop{number}.example"))
    sent = person.post("/answers", text="shop")
    second = person.get(link(person.follow(sent), "Older"))
    assert "shop" not in sent.headers["location"] and "21 to 22 of 22 answers" in text(second)
    assert "1 to 20 of 22" in text(person.get(link(second, "Newer")))

    changed = person.follow(person.post(attribute(second, r'action="([^"]*/change.*?)"'), judgment="inappropriate"))
    assert "21 to 22 of 22" in text(changed)
    for left in ("21 to 21 of 21 answers", "20 answers with those words"):
        changed = person.follow(person.post(attribute(changed, r'formaction="([^"]*/forget\?.*?)"')))
        assert left in text(changed) and 'value="shop"' in changed.text


def test_an_approval_that_a_refusal_has_ended_is_not_shown_as_allowed(api, person):
    api.judge("u1", flow("name"))
    api.judge("u1", flow("everything", purpose="any purpose"), "inappropriate")
    assert "Overruled name with" in (page := text(person.get("/answers"))) and "You allow " not in page


@pytest.mark.parametrize("subject", ["yourself", "You", "myself"])
def test_a_refusal_about_yourself_holds(api, person, subject):
    person.post("/answers/add", judgment="inappropriate", **flow(data_subject=subject))
    assert api.decide("u1", flow())["decision"] == "deny"


def test_skipping_neither_ends_the_questions_nor_brings_one_back(api, person):
    page, seen = person.get("/start"), []
    while "That is all for now" not in text(page):
        seen.append(attribute(page, 'name="flow" value="(.*?)"'))
        if "No, ask me" in page.text:
            page = person.follow(person.post("/start/decline", flow=seen[-1]))
        elif len(seen) <= 8 or len(seen) % 4 == 0:
            page = person.get(link(page, "Skip this one"))
        else:
            action = attribute(page, 'action="(/start.*?)"')
            page = person.follow(person.post(action, flow=seen[-1], judgment="appropriate"))
    assert len(seen) == len(set(seen))
    assert len(api.items("/v1/users/u1/judgments")) == 10


def test_a_term_is_tapped_to_pin_it_and_no_caption_names_a_term(api, person):
    api.judge("u1", flow("home address", "dentist", "treatment"))
    eventually(lambda: rebuild_next(api.runtime))
    ladders = person.get("/ladders")
    assert text(ladders).count("home address") == 1 and "secondary use" not in text(ladders)
    assert '<button class="chip" name="term" value="home address">' in ladders.text

    choice = person.post("/pins/choose", parameter="data_type", term="home address", level="4")

    assert "4 Somewhat risky (where it is now)" in text(choice) and not pins(api)
    person.post("/pins", parameter="data_type", term="home address", level="6", sure="yes")
    assert pins(api) == [("data_type", "home address", 6)]


@pytest.mark.parametrize(
    ("parameter", "term", "meant"),
    [
        ("data_type", "home adress", "home address under “What is shared”"),
        ("data_recipient", "home address", "home address under “What is shared”"),
        ("data_sender", "advertiser", "advertiser under “Who gets it”"),
        ("transmission_principle", "qxz", "Use it as I typed it"),
    ],
)
def test_a_pin_that_would_hold_nothing_is_asked_about(api, person, parameter, term, meant):
    assert meant in text(person.post("/pins", parameter=parameter, term=term, level="6"))
    assert not pins(api)


def test_a_pin_of_something_that_ariel_has_met_is_not_asked_about(api, person):
    api.decide("u1", flow("qxz"))
    for parameter, term in (("data_type", "QXZ"), ("data_recipient", "ads.example"), ("data_recipient", "Amazon")):
        person.post("/pins", parameter=parameter, term=term, level="6")
    assert len(pins(api)) == 3


def test_compare_shows_every_subject_and_takes_no_pin_for_a_move(api, person):
    api.judge("u1", flow("name"))
    person.post("/pins", parameter="data_type", term="name", level="6")
    eventually(lambda: rebuild_next(api.runtime))
    assert "Nothing has moved" in text(person.get("/ladders/versions/1"))

    api.judge("u1", flow("grades", data_subject="my son"))
    assert "still working" in text(person.get("/ladders/versions/1"))
    eventually(lambda: rebuild_next(api.runtime))

    assert "What is shared, about son gradesnew, at" in text(person.get("/ladders/versions/1"))


def test_the_key_page_has_all_that_an_mcp_client_needs(api, person):
    page = person.post("/settings/keys", name='my "notes"')
    [server] = json.loads(attribute(page, '(?s)<code class="config">(.*?)</code>'))["mcpServers"].values()
    settings = server["env"]
    assert [server["command"], *server["args"][:2]] == ["ariel-mcp", "--read", "--"]
    assert settings["ARIEL_URL"] == api.runtime.settings.public_url
    assert api.decide(settings["ARIEL_USER_ID"], flow(), key=settings["ARIEL_KEY"])["agent"] == 'my "notes"'


def test_keys_of_one_name_are_told_apart(api, person):
    keys = [api.key(user_id="u1", name="helper") for _ in range(2)]
    api.decide("u1", flow(), key=keys[0])
    for key in keys:
        assert f"helper, ending in {key[-4:]}" in text(person.get("/settings"))
        assert f"helper (key ending {key[-4:]})" in text(person.get("/activity"))


def test_a_person_lists_and_revokes_their_own_sign_in_keys_and_no_other(api, person):
    spare, foreign = api.key("user", user_id="u1", name="spare"), api.key("user", user_id=api.user("u2"))
    newer, in_use = (key["id"] for key in api.items("/v1/keys?role=user", key=spare))
    assert api.items("/v1/keys", key=spare) == api.items("/v1/keys?role=admin", key=spare) == []
    assert api.request("DELETE", f"/v1/keys/{newer}", key=foreign).status_code == 404
    assert text(person.get("/settings")).count("Revoke") == 2

    assert "no longer works" in text(person.follow(person.post(f"/settings/keys/{newer}/revoke")))
    assert api.request("GET", "/v1/users/u1", key=spare).status_code == 401
    assert "are signed out" in text(person.follow(person.post(f"/settings/keys/{in_use}/revoke")))
    assert person.get("/").headers["location"] == "/sign-in"


def test_sessions_are_told_apart_by_their_browsers(api, person, visitor):
    for agent in (
        "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Mobile/15E148 Safari/604.1",
        "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/126.0.0.0 Safari/537.36 Edg/126.0.0.0",
    ):
        other = visitor(api)
        other.http.headers["User-Agent"] = agent
        other.sign_in(api.key("user", user_id="u1"))
    assert re.search("Edge on Windows .* Safari on iPhone .* A browser This one", text(person.get("/settings")))
