"""Signing in to the pages through a real provider."""

import httpx
import pytest
from playwright.sync_api import expect

from ariel.services.accounts.sign_on import Attempt
from tests.support.api import flow
from tests.support.browser import chromium, follow, press, violations
from tests.support.clock import advance
from tests.support.nginx import free_port
from tests.support.oidc import Provider
from tests.support.refusals import nothing_stored

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def way_back(provider, person, name="u1", **changes):
    """The address at which the provider returns the person to Ariel."""
    there = httpx.URL(person.get("/oidc/start").headers["location"]).copy_merge_params(changes)
    return httpx.URL(provider.sign_in(there, name))


def signed_in(person):
    return person.get("/settings").status_code == 200


def test_a_sign_in_can_end_on_another_replica_and_lasts_twelve_hours(replica, provider, visitor, monkeypatch):
    first, second = (visitor(replica(**provider.settings, oidc_create_users=True)) for _ in range(2))
    back = way_back(provider, first)
    second.http.cookies = first.http.cookies
    assert second.get(str(back)).headers["location"] == "/"
    assert "Signed in as <bdi>u1</bdi>" in second.get("/settings").text
    assert first.get(str(back)).status_code == 403, "a code works once"
    advance(monkeypatch, hours=12)
    assert not signed_in(second)


@one_database
def test_after_signing_out_the_provider_is_asked_to_prompt(replica, provider, visitor):
    person = visitor(replica(**provider.settings, oidc_create_users=True))

    def prompt():
        return httpx.URL(person.get("/oidc/start").headers["location"]).params.get("prompt")

    assert prompt() is None
    person.get(str(way_back(provider, person)))
    person.http.post("/sign-out", data={"csrf": person.token("/settings")})
    assert prompt() == "login"
    person.get(str(way_back(provider, person)))
    assert signed_in(person)


@one_database
def test_a_client_without_a_secret_works_and_a_wrong_secret_does_not(replica, provider, visitor):
    for changes, works in [
        ({"oidc_client_id": "public", "oidc_client_secret": None}, True),
        ({"oidc_client_secret": "x"}, False),
    ]:
        person = visitor(replica(**provider.settings | changes, oidc_create_users=True))
        person.get(str(way_back(provider, person)))
        assert signed_in(person) == works


@one_database
def test_an_answer_that_is_not_of_this_browsers_own_attempt_signs_nobody_in(replica, provider, visitor):
    api = replica(**provider.settings, oidc_create_users=True)
    person, other = visitor(api), visitor(api)
    no_secret = {name: Attempt("").value(name) for name in ("state", "nonce")}

    def refused(browser, url):
        answer = browser.get(str(url))
        return answer.status_code == 403 and "did not work" in answer.text and not signed_in(browser)

    with nothing_stored(api):
        others = way_back(provider, other)
        assert refused(person, others)
        assert refused(person, way_back(provider, other, **no_secret))
        assert refused(person, way_back(provider, person).copy_set_param("code", others.params["code"]))
        assert refused(person, way_back(provider, person).copy_set_param("state", "é"))
        assert refused(person, way_back(provider, person).copy_set_param("iss", "https://other.example"))
        assert refused(person, way_back(provider, person).copy_remove_param("iss"))
        assert refused(person, way_back(provider, person, nonce="another"))
        assert refused(person, way_back(provider, person, name=""))
        assert person.try_key(provider.token("u1")).status_code == 403


@one_database
def test_users_can_go_by_a_verified_email_address_and_must_exist(replica, provider, visitor):
    api = replica(**provider.settings, oidc_user_claim="email")
    for name in ("ann", "unverified"):
        api.user(f"{name}@example.com")
    for name in ("stranger", "unverified", "ann"):
        person = visitor(api)
        answer = person.get(str(way_back(provider, person, name)))
        assert signed_in(person) == (name == "ann") != ("cannot use Ariel" in answer.text)
    assert len(api.items("/v1/users/ann@example.com/sessions")) == 1


@one_database
def test_without_a_provider_that_answers_the_page_says_so_and_keys_still_work(replica, provider, visitor):
    api = replica(**provider.settings | {"oidc_issuer": f"{provider.url}/no-such-realm"})
    answer = visitor(api).get("/oidc/start")
    assert (answer.status_code, "cannot be reached" in answer.text) == (503, True)
    assert signed_in(visitor(api).sign_in(api.key("user", user_id=api.user())))


@one_database
def test_without_a_client_id_the_pages_offer_no_sign_on(replica, provider, visitor):
    for settings in ({}, provider.settings | {"oidc_client_id": None, "oidc_client_secret": None}):
        person = visitor(replica(**settings))
        assert "/oidc/" not in person.get("/sign-in").text
        assert [person.get(path).status_code for path in ("/oidc/start", "/oidc/callback?code=a")] == [404, 404]


@one_database
def test_in_a_browser_an_agents_link_leads_through_the_provider_to_the_question(start):
    # Another host name than the provider's, so that the browser treats the way back as cross-site.
    public = f"http://localhost:{(port := free_port())}/ariel"
    with Provider(f"{public}/oidc/callback") as provider, chromium() as browser:
        server = start("serve", "--port", str(port), "--no-worker", public_url=public, **provider.settings).ready()
        question = server.api.decide(server.api.user("ann"), flow())["escalation"]
        page = browser.new_page()
        page.goto(question["url"])
        assert violations(page) == []
        follow(page, "Sign in with your account")
        page.get_by_label("Name").fill("ann")
        press(page, "Continue")
        expect(page).to_have_url(question["url"])
        press(page, "Allow once")
        expect(page.get_by_text("Allowed for one time")).to_be_visible()
        assert server.api.decide("ann", flow())["decision"] == "allow"
        press(page, "Sign out")
        page.goto(f"{public}/settings")
        expect(page.locator("h1")).to_have_text("Sign in")
    assert "code=" not in server.output
