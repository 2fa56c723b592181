import re
from datetime import timedelta

import pytest

from ariel.records import now
from ariel.services.ontologies.rebuild import rebuild_next
from tests.support.api import eventually, flow
from tests.support.pages import link, text

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def page_of(person, made):
    return text(person.get(f"/activity/{made['id']}"))


def test_a_search_is_kept_across_pages_and_no_address_holds_its_words(api, person, visitor):
    api.call("POST", "/v1/decisions/batch", json={"requests": [{"user_id": "u1", "flow": flow("age", "Café")}] * 21})
    api.decide("u1", flow("name", "hotel"))
    today = now().date()

    sent = person.post("/activity", text="cafe", data_type="age", since=today, until=today)

    first = person.follow(sent)
    older = person.get(link(first, "Older"))
    assert [text(page).count("age with Café") for page in (first, older)] == [20, 1]
    assert 'value="cafe"' in older.text and "hotel" not in text(first)
    assert "cafe" not in sent.headers["location"] + link(first, "Older")
    assert "Nothing matches" in text(person.follow(person.post("/activity", until=today - timedelta(days=1))))
    elsewhere = visitor(api).sign_in(api.key("user", user_id="u1"))
    assert 'value="cafe"' not in elsewhere.get(sent.headers["location"]).text


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"since": "soon"}, 422), ({"since": "2030-01-02", "until": "2030-01-01"}, 422), ({"until": "9999-12-31"}, 303)],
)
def test_odd_days_are_no_fault(person, fields, status):
    assert (sent := person.post("/activity", **fields)).status_code == status
    assert status == 422 or person.follow(sent).status_code == 200


def test_sharing_with_someone_is_seen_stopped_and_taken_up_again(api, person):
    assert "has not let any agent share" in text(person.get("/activity/recipients"))
    for each in (flow("name", "hotel"), flow("age", "Café")):
        api.judge("u1", each)
        api.decide("u1", each)
    listed = person.get("/activity/recipients")
    requests = text(person.get(link(listed, "See each request")))
    assert "age with Café" in requests and "hotel" not in requests

    name = re.search('name="data_recipient" value="([^"]+)"', listed.text)[1]
    stopped = person.follow(person.post("/activity/stop", data_recipient=name))

    assert "Stopped since" in text(stopped) and text(stopped).count("Stop sharing with them") == 1
    assert api.decide("u1", flow("age", "Café"))["decision"] == "deny"
    person.undo(stopped)
    assert api.decide("u1", flow("age", "Café"))["decision"] == "allow"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda api, id: api.judge("u1", flow("home address"), "inappropriate"), "given the opposite answer"),
        (lambda api, id: api.call("DELETE", f"/v1/users/u1/judgments/{id}"), "to forget this answer"),
        (lambda api, id: api.judge("u1", flow("everything", purpose="any purpose"), "inappropriate"), "overruled"),
    ],
)
def test_a_decision_says_what_became_of_the_answer_behind_it(api, person, change, said):
    cited = api.judge("u1", flow("home address"))
    made = api.decide("u1", flow("city"))
    assert "You allowhome address" in page_of(person, made)

    change(api, cited["id"])

    assert said in page_of(person, made) and "You allowhome address" not in page_of(person, made)


def test_a_decision_shows_that_it_was_corrected_until_that_is_undone(api, person):
    api.judge("u1", flow("home address"))
    made = api.decide("u1", flow("city"))

    corrected = person.follow(person.post(f"/activity/{made['id']}/wrong"))

    assert "You corrected this" in text(corrected) and "This was wrong" not in text(corrected)
    assert "This was wrong" in text(person.undo(corrected))


def test_a_decision_says_what_the_person_answered(api, person):
    once, lasting, waiting = (api.decide("u1", flow(recipient=each)) for each in ("a.example", "b.example", "Qx"))
    api.answer(once, remember=False)
    api.answer(lasting, "inappropriate", remember=True)
    assert "You allowed it for one time" in page_of(person, once)
    assert "You refused it with a lasting answer" in page_of(person, lasting)
    assert "still waiting for you" in page_of(person, waiting)


def test_an_explanation_says_why_each_term_counted_and_names_no_level(api, person):
    for hotel in ("Hilton", "Marriott", "Hyatt"):
        for data_type in ("name", "email address", "phone number"):
            api.judge("u1", flow(data_type, hotel, "booking"))
    eventually(lambda: rebuild_next(api.runtime))
    made = api.decide("u1", flow("name", "Chez Qx", "booking"), recipient_role="hotel")
    links = [step["link"] for each in made["precedents"] for step in each["steps"]]

    page = person.get(f"/activity/{made['id']}")

    assert text(page).count("took these to be of one kind") == links.count("alike") > 0
    assert text(page).count("to be no riskier") == links.count("level")
    assert "level" not in text(page)
