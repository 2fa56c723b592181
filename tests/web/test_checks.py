import pytest

from tests.support.checks import CARD, CHEMO, SAM, check, question

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def api(reading_replica):
    return reading_replica()


def test_one_card_shows_the_whole_call_as_text(api, person):
    made = check(api, {"body": f"<b>Pay</b> with {CARD}"}, to=[SAM, "kim@other.example"], show=True)
    page = person.get("/").text
    assert page.count("<article") == 1
    assert all(each in page for each in ("send an email", SAM, "kim@other.example", "ending 1111", "&lt;b&gt;Pay"))
    person.post(f"/questions/{made['escalation']['id']}", judgment="appropriate")
    closed = person.get(f"/questions/{made['escalation']['id']}").text
    assert "send an email" in closed
    assert "Pay" not in closed


def test_what_was_found_is_marked_and_can_be_called_a_misreading(api, person):
    made = check(api, {"body": "See you soon. I have chemo on Thursday."}, show=True)
    page = person.get("/").text
    assert "See you soon. <mark>I have chemo on Thursday" in page
    assert 'name="data_type" value="health information">That is not' in page
    person.agree(person.post(f"/questions/{made['escalation']['id']}/misread", data_type="health information"))
    assert question(api, made)["status"] == "approved"
    assert api.items("/v1/users/u1/judgments") == []


def test_some_of_it_is_refused_once(api, person):
    made = check(api)
    path = f"/questions/{made['escalation']['id']}/some"
    assert 'name="refuse" value="0"' in person.get("/").text
    assert person.post(path, lasting="no").status_code == person.post(path, refuse="7").status_code == 422
    person.post(path, refuse="0", lasting="no")
    asked = question(api, made)
    assert (asked["remember"], asked["check"]["refused"]) == (False, ["health information"])


def test_some_of_it_is_refused_from_now_on_after_a_preview(api, person):
    path = f"/questions/{check(api)['escalation']['id']}"
    page = person.get(person.post(f"{path}/some", refuse="0", lasting="yes").headers["location"]).text
    assert all(each in page for each in (">Refuse</span>", ">Allow</span>", 'type="hidden" name="refuse" value="0"'))
    person.always(path, "allow", refuse="0")
    judged = {each["flow"]["data_type"]: each["judgment"] for each in api.items("/v1/users/u1/judgments")}
    assert judged == {"health information": "inappropriate", "ordinary message": "appropriate"}


def test_a_check_is_one_entry_in_activity(api, person):
    made = check(api, CHEMO, dry_run=True)
    page = person.get("/activity").text
    assert (page.count('class="badge'), page.count("· Dry run")) == (1, 1)
    for each in made["decisions"]:
        assert "send an email" in person.get(f"/activity/{each['id']}").text
