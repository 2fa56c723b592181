import logging
import re

import pytest

from ariel import limits
from ariel.limits import SIGN_IN_FAILURES
from ariel.records import Paging
from ariel.services.accounts import sessions
from ariel.services.accounts.access import OPERATOR
from ariel.services.judgments import contradictions, reviews
from ariel.services.ontologies.pins import list_pins
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.web.app import ROUTERS
from tests.support.api import ADMIN_KEY, eventually, flow

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

ROUTES = [(method, route.path) for router in ROUTERS for route in router.routes for method in route.methods]
PRIVATE = [(method, path) for method, path in ROUTES if not path.startswith(("/sign-in", "/oidc/"))]
FORM = {"judgment": "appropriate", "resolution": "keep", "name": "Kim Roe"}


def belongings(api, person):
    """The id of one object of each kind that u1 has, by the start of its routes."""
    api.judge("u1", flow("home address"))
    api.judge("u1", flow("city"), "inappropriate")
    api.judge("u1", flow("full SSN", "bank", "open account"))
    eventually(lambda: rebuild_next(api.runtime))
    person.post("/pins", parameter="data_type", term="calendar", level="2")
    forgotten = api.judge("u1", flow("salary", "hotel"))["id"]
    api.call("DELETE", f"/v1/users/u1/judgments/{forgotten}")
    return {
        "/forgotten": forgotten,
        "receipt": person.post("/settings/keys", name="helper").url.path.rpartition("/")[2],
        "/activity": api.decide("u1", flow("partial SSN", "bank", "open account"))["id"],
        "/questions": api.decide("u1", flow(data_subject="my son"))["escalation"]["id"],
        "/reviews": reviews.open_reviews(api.runtime, "u1").items[0].id,
        "/answers": api.judge("u1", flow("name", "hotel"))["id"],
        "/contradictions": contradictions.list_contradictions(api.runtime, "u1", Paging()).items[0].id,
        "/parties": api.call("POST", "/v1/users/u1/parties", json={"name": "Kim"})["id"],
        "/pins": list_pins(api.runtime, "u1").items[0].id,
        "/settings/keys": api.call("POST", "/v1/keys", json={"name": "agent", "user_id": "u1"})["id"],
        "/settings/sessions": sessions.list_sessions(api.runtime, "u1", Paging()).items[0].id,
    }


def filled(path, ids):
    own = ids[path.partition("/{id}")[0]] if "{id}" in path else None
    others = {"choice": "allow", "format": "csv", "version": 1, "parameter": "data_type", "number": 1}
    return path.format(id=own, token="x", receipt_id=ids["receipt"], **others)


def test_no_page_works_without_a_session(api, person, visitor):
    ids, stranger = belongings(api, person), visitor(api)
    data = FORM | {"csrf": stranger.token("/sign-in")}
    for method, path in PRIVATE:
        answer = stranger.http.request(method, filled(path, ids), data=data)
        assert (answer.status_code, answer.headers["location"].partition("?")[0]) == (303, "/sign-in"), path


def test_no_form_works_without_its_own_token(api, person, visitor):
    ids, other = belongings(api, person), visitor(api).sign_in(api.key("user", user_id="u1"))
    for path in (filled(path, ids) for method, path in ROUTES if method != "GET"):
        for token in ({}, {"csrf": other.csrf}, {"csrf": "é"}):
            answer = person.http.post(path, data=FORM | token)
            assert (answer.status_code, "form has expired" in answer.text) == (403, True), path
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert person.http.post("/sign-out", data={"csrf": person.csrf}, headers=headers).status_code == 403


def test_no_page_reaches_the_object_of_another_user(api, person, visitor):
    ids, other = belongings(api, person), visitor(api).sign_in(api.key("user", user_id=api.user("u2")))
    # In an order that leaves each object standing for the next route, and the owner's session until last.
    walk = [(method, filled(path, ids)) for method, path in PRIVATE if "{id}" in path or "{version}" in path]
    walk.sort(key=lambda each: (each[0], "sessions" in each[1], "contradictions" not in each[1], "change" in each[1]))
    for method, path in walk:
        assert other.http.request(method, path, data=FORM | {"csrf": other.csrf}).status_code == 404, path
    for method, path in walk:
        if method == "POST" and path.endswith("/remove") and "parties" in path:  # Editing gave it a new id.
            path = f"/parties/{api.items('/v1/users/u1/parties')[0]['id']}/remove"
        answer = person.http.request(method, path, data=FORM | {"csrf": person.csrf})
        # Only the question of a check has parts to leave out.
        assert answer.status_code == (200 if method == "GET" else 422 if path.endswith("/some") else 303), path


def test_pages_and_errors_are_locked_down_and_not_in_the_spec(api, person):
    ids = belongings(api, person)
    errors = {"/nowhere": 404, "/activity/%00": 404, "/activity?why=x": 404, "/activity?cursor=x": 422}
    for path, status in ({filled(path, ids): 200 for method, path in PRIVATE if method == "GET"} | errors).items():
        answer = person.get(path, headers={"Accept": "text/html"})
        assert answer.status_code == status, path
        assert re.match("default-src 'none'.*frame-ancestors 'none'", answer.headers["content-security-policy"])
        assert status == 200 or "<h1>" in answer.text
    assert not api.call("GET", "/openapi.json")["paths"].keys() & {path for _, path in ROUTES}
    assert person.get("/v1/nowhere", headers={"Accept": "text/html"}).json()["status"] == 404


def test_a_link_survives_a_preview_works_once_and_is_not_logged(api, visitor, caplog, capsys):
    caplog.set_level(logging.INFO, "ariel.request")
    url = sessions.make_link(api.runtime, OPERATOR, api.user()).url
    previewer, owner = visitor(api), visitor(api)
    late = {"csrf": previewer.token(url)}

    assert previewer.get("/").status_code == 303
    assert owner.http.post(url, data={"csrf": owner.token(url)}).status_code == 303
    assert owner.get("/").status_code == 200
    assert previewer.http.post(url, data=late).status_code == 403
    logged = capsys.readouterr().err
    assert "/sign-in/{token}" in logged and url.rpartition("/")[2] not in logged


def test_signing_in_never_leads_to_another_site(api, visitor):
    key = api.key("user", user_id=api.user())
    for wanted in ("//example.com", "/\\example.com", "https://example.com", "/activity"):
        guest = visitor(api)
        guest.http.cookies.set("ariel_next", wanted)
        assert guest.try_key(key).headers["location"] == (wanted if wanted == "/activity" else "/")


def test_cookies_are_secure_under_https_and_die_with_the_session(replica, visitor):
    api = replica(public_url="https://ariel.example")
    person = visitor(api).sign_in(api.key("user", user_id=api.user()))
    cookie = person.entered.headers.get_list("set-cookie")[0]
    assert all(part in cookie for part in ("__Host-ariel_session=", "HttpOnly", "SameSite=lax", "Secure"))

    person.post("/sign-out")

    assert person.get("/", headers={"Cookie": cookie.partition(";")[0]}).status_code == 303


def test_only_a_user_key_signs_in_and_failures_are_limited(api, visitor):
    guest, key = visitor(api), api.key("user", user_id=api.user())
    for wrong in [ADMIN_KEY, api.key("agent", user_id="u1"), *["wrong"] * (SIGN_IN_FAILURES - 3)]:
        assert guest.try_key(wrong).status_code == 403
    assert guest.try_key(key).status_code == 303
    # Previews of a dead link are no attempts.
    assert [guest.get("/sign-in/wrong").status_code for _ in range(2)] == [403, 403]
    assert guest.try_key("wrong").status_code == 403

    refused = guest.try_key(key)

    assert refused.status_code == 429
    assert 0 < int(refused.headers["retry-after"]) <= 300


def test_forms_and_uploads_are_bounded(person):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    declared = form | {"Content-Length": str(limits.JSON_BYTES + 1)}
    assert person.http.post("/answers", content=b"", headers=declared).status_code == 413
    assert person.http.post("/sign-in", content=iter([b"a" * limits.JSON_BYTES, b"a"]), headers=form).status_code == 413
    assert person.post("/answers/import", {"file": b"a" * (limits.IMPORT_BYTES + 5000)}).status_code == 413
