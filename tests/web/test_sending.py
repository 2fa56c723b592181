"""Every form is safe to send twice."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ariel import limits
from ariel.services.accounts import sessions
from ariel.services.accounts.access import OPERATOR
from ariel.services.operations.retention import forget_expired
from ariel.web import settings
from tests.support.api import flow
from tests.support.clock import advance
from tests.support.pages import text
from tests.web.test_guards import FORM, PRIVATE, belongings, filled

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def stored(api):
    with api.runtime.database.read() as connection:
        return connection.exec_driver_sql("SELECT sealed FROM receipts WHERE user_id IS NOT NULL").scalars().all()


def agent_keys(api):
    return [key for key in api.items("/v1/keys") if key["role"] == "agent"]


@sqlite_only
def test_every_form_redirects_and_a_second_sending_changes_nothing(api, person):
    ids, worked = belongings(api, person), set()
    fields = FORM | flow("shoe size") | {"name": "Sam", "parameter": "data_type", "term": "name", "level": "6"}
    paths = sorted(
        (path for method, path in PRIVATE if method == "POST"), key=lambda path: "/contradictions" not in path
    )
    for path in (path for path in paths if path != "/sign-out" and "sessions" not in path):
        data = fields | {"csrf": person.csrf}
        first = person.http.post(filled(path, ids), data=data)
        if first.status_code >= 400:
            continue
        then = api.call("GET", "/v1/users/u1/export") | {"exported_at": None}
        second = person.http.post(filled(path, ids), data=data)
        assert (first.status_code, second.status_code) == (303, 303), path
        assert second.headers["location"] == first.headers["location"], path
        assert api.call("GET", "/v1/users/u1/export") | {"exported_at": None} == then, path
        worked.add(path)
    assert worked >= {"/contradictions/{id}", "/pins/{id}/remove", "/reviews/{id}", "/settings/keys", "/parties"}


def test_a_second_tap_on_another_replica_waits_for_the_first(api, replica, person, visitor, monkeypatch):
    elsewhere, data = visitor(replica()), {"csrf": person.csrf, "name": "helper"}
    elsewhere.http.cookies = person.http.cookies
    begun, release, create_key = threading.Event(), threading.Event(), settings.create_key

    def slowly(*arguments):
        begun.set()
        release.wait(30)
        return create_key(*arguments)

    monkeypatch.setattr(settings, "create_key", slowly)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(person.http.post, "/settings/keys", data=data)
        begun.wait(30)
        second = pool.submit(elsewhere.http.post, "/settings/keys", data=data)
        with pytest.raises(TimeoutError):
            second.result(0.5)
        release.set()
    assert first.result().headers["location"] == second.result().headers["location"]
    assert len(agent_keys(api)) == 1


@sqlite_only
def test_a_new_keys_page_can_be_reloaded_by_its_session_alone_and_for_a_while(api, person, visitor, monkeypatch):
    made = person.post("/settings/keys", name="helper")
    key = re.search("ariel_[0-9a-f]{64}", made.text)[0]
    assert key in person.get(made.url).text
    assert len(agent_keys(api)) == 1
    assert stored(api) and not any(key.encode() in sealed for sealed in stored(api))
    assert visitor(api).sign_in(api.key("user", user_id="u1")).get(made.url).status_code == 410

    advance(monkeypatch, seconds=limits.RECEIPT.total_seconds())

    assert person.get(made.url).status_code == 410
    forget_expired(api.runtime)
    assert stored(api) == []


@sqlite_only
def test_the_same_form_on_a_fresh_page_is_a_new_sending(api, person, monkeypatch):
    monkeypatch.setattr(limits, "RECEIPTS", 2)
    for _ in range(3):
        person.post("/settings/keys", csrf=person.token("/settings"), name="helper")
    assert (len(agent_keys(api)), len(stored(api))) == (3, 2)


def test_only_the_last_large_page_is_kept(api, person):
    for turn in range(2):
        person.post("/answers/import", {"file": b"What,With,For,Answer\na,b,c,no" + b"\n" * (2**20 + turn)})
    assert len(stored(api)) == 1


@sqlite_only
def test_a_refused_form_can_be_sent_again(api, person, monkeypatch):
    data = {"csrf": person.csrf, "name": "helper"}
    with monkeypatch.context() as patch:
        patch.setattr(limits, "OWN_KEYS", 0)
        assert person.http.post("/settings/keys", data=data).status_code == 422
    assert person.http.post("/settings/keys", data=data).status_code == 303


def test_two_taps_on_a_links_button_sign_in_once(api, replica, visitor):
    url = sessions.make_link(api.runtime, OPERATOR, api.user()).url
    owner, second_tap = visitor(api), visitor(replica())
    data = {"csrf": owner.token(url)}
    second_tap.http.cookies.update(owner.http.cookies)

    owner.http.post(url, data=data)  # The browser drops this response, with its cookie.
    second_tap.http.post(url, data=data)

    assert second_tap.get("/").status_code == 200
    assert second_tap.http.cookies["ariel_session"] == owner.http.cookies["ariel_session"]
    stranger = visitor(api)
    assert stranger.http.post(url, data=data).status_code == 403


@pytest.mark.parametrize(("path", "said"), [("/sign-out", "Signed out"), ("/settings/erase", "is erased")])
def test_a_form_that_ends_the_session_says_the_same_twice(person, path, said):
    data = {"csrf": person.csrf, "confirm": "erase"}
    for _ in range(2):
        assert said in text(person.http.post(path, data=data, follow_redirects=True))


@sqlite_only
def test_an_answer_after_the_session_ended_says_so_and_leads_back_to_its_question(api, person):
    question = f"/questions/{api.decide('u1', flow())['escalation']['id']}"
    person.post("/sign-out")

    assert "that was not saved" in text(person.follow(person.post(question, judgment="appropriate")))

    assert person.try_key(api.key("user", user_id="u1")).headers["location"] == question


@sqlite_only
def test_signing_in_never_leads_to_a_part_of_a_page(api, visitor):
    guest = visitor(api)
    guest.get("/waiting")
    assert guest.try_key(api.key("user", user_id=api.user())).headers["location"] == "/"
