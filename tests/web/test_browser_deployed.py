"""A phone, and Ariel as it is deployed: on PostgreSQL behind HTTPS, with an LLM and a webhook."""

import re
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect

from ariel.store.tables import metadata
from tests.support.api import eventually, flow
from tests.support.browser import chromium, follow, press, violations
from tests.support.llm import FakeLlm
from tests.support.nginx import free_port, nginx
from tests.support.process import Process, environment
from tests.support.webhook import receiving

CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem"
TLS = """
listen 127.0.0.1:{port} ssl;
ssl_certificate certificate.pem;
ssl_certificate_key key.pem;
location ~ ^/(?!started) {{ proxy_pass {ariel}; }}
"""


@pytest.fixture(scope="module")
def site(cluster, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("deployed"), free_port()
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    with ExitStack() as stack:
        database, llm, hook, browser = map(
            stack.enter_context, (cluster.database(), FakeLlm(), receiving(), chromium())
        )
        url = f"https://127.0.0.1:{port}"
        server = Process(
            ["serve"], environment(database, public_url=url, **llm.settings, **hook.settings), folder / "log"
        )
        stack.callback(server.kill)
        stack.enter_context(nginx(folder, free_port(), TLS.format(port=port, ariel=server.ready().url)))
        yield SimpleNamespace(api=server.api, url=url, database=database, llm=llm, hook=hook, browser=browser)


@pytest.fixture
def user(site, request):
    return site.api.user(request.node.name[:40])


@pytest.fixture
def page(site):
    context = site.browser.new_context(
        base_url=site.url, ignore_https_errors=True, viewport={"width": 360, "height": 640}
    )
    faults = []
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context.new_page()
    context.close()
    assert not faults


def link(site, user):
    return site.api.call("POST", f"/v1/users/{user}/links")["url"]


def sign_in(site, user, page):
    page.goto(link(site, user))
    press(page, "Sign in")
    expect(page.locator("h1")).to_have_text("Inbox")


def test_two_taps_over_a_slow_line_sign_in_and_make_one_key(site, user, page):
    page.goto(link(site, user))
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    slow = {"offline": False, "latency": 1000, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
    line.send("Network.emulateNetworkConditions", slow)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))

    def tap_twice(name):
        # From inside the page, since the driver waits for a page that is on its way.
        page.get_by_role("button", name=name).evaluate(
            "button => [0, 400].map(ms => setTimeout(() => button.click(), ms))"
        )

    tap_twice("Sign in")

    expect(page.locator("h1")).to_have_text("Inbox")
    assert len(posts) == 2
    cookies = {each["name"]: each["secure"] and each["httpOnly"] for each in page.context.cookies()}
    assert cookies == {"__Host-ariel_visitor": True, "__Host-ariel_session": True}

    page.goto("/settings")
    form = page.locator('form[action="/settings/keys"]')
    form.evaluate("form => { form.closest('details')?.setAttribute('open', ''); form.elements.name.value = 'helper' }")
    tap_twice(form.locator("button").inner_text())
    expect(page.locator("code").first).to_contain_text("ariel_")
    key = page.locator("code").first.inner_text()
    page.reload()
    expect(page.locator("code").first).to_have_text(key)
    assert (len(posts), [each["name"] for each in site.api.items("/v1/keys")].count("helper")) == (4, 1)


def test_a_tap_on_a_page_that_has_only_just_appeared_does_nothing(site, user, page):
    for each in ("salary", "name"):
        site.api.decide(user, flow(each))
    sign_in(site, user, page)
    press(page, "Allow once")
    expect(page.locator(".notice")).to_contain_text("name with restaurant")
    assert violations(page) == []
    # The page's animations stand still, so that the test does not depend on its own speed.
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.reload()
    page.get_by_role("button", name="Allow once").evaluate("button => button.scrollIntoView({block: 'center'})")
    box = page.get_by_role("button", name="Allow once").bounding_box()
    place = box["x"] + 20, box["y"] + 20

    page.mouse.click(*place)

    page.wait_for_timeout(500)
    assert len(site.api.items(f"/v1/users/{user}/escalations")) == 1
    animations.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.wait_for_function("() => !document.getAnimations().length")
    page.mouse.click(*place)
    expect(page.locator(".notice")).to_contain_text("salary with restaurant")
    press(page, "Undo")
    expect(page.locator(".notice")).to_contain_text("Undone")
    assert site.api.decide(user, flow("salary"))["decision"] == "escalate"


def test_a_new_question_is_never_hidden_by_a_dead_one_and_all_are_counted(site, user, page):
    dead = site.api.decide(user, flow("salary"), context={"task": "long " * 50})["escalation"]
    sign_in(site, user, page)
    site.api.call("DELETE", f"/v1/escalations/{dead['id']}")
    expect(page.get_by_role("button", name="Allow once")).to_be_disabled()

    site.api.decide(user, flow("shoe size"), context={"task": "long " * 50})

    expect(page.locator("article")).to_have_text([re.compile("shoe size")])
    expect(page.locator("article h2")).to_be_in_viewport()
    site.api.call(
        "POST",
        "/v1/decisions/batch",
        json={"requests": [{"user_id": user, "flow": flow(f"fact {n}")} for n in range(22)]},
    )
    expect(page).to_have_title("(23) Inbox · Ariel")
    follow(page, "A new question is waiting")
    expect(page.locator("article h2").nth(1)).to_be_in_viewport()
    expect(page.locator("#news")).to_have_class("bar unseen")


def test_the_inbox_says_when_it_has_no_connection_or_is_anothers(site, user, page):
    sign_in(site, user, page)
    nobody, trouble = page.get_by_text("No agent is waiting"), page.get_by_text("Ariel cannot be reached")
    page.route("**/waiting", lambda route: route.abort())
    expect(trouble).to_be_visible()
    expect(nobody).to_be_hidden()
    page.unroute("**/waiting")
    expect(nobody).to_be_visible()
    expect(trouble).to_be_hidden()

    site.api.decide(site.api.user("someone else"), flow("shoe size"))
    sign_in(site, "someone else", page.context.new_page())

    expect(page.locator("article")).to_contain_text("shoe size")
    assert "someone else" in page.inner_text("footer") and "signed in anew" in page.inner_text(".notice")


def test_ladders_by_an_llm_are_shown_and_erased_with_the_rest(site, page):
    api, user = site.api, site.api.user("canary")
    api.judge(user, flow("canary colour"))
    eventually(lambda: api.call("GET", f"/v1/users/{user}/ontology")["generator"] == "llm", 60)
    sign_in(site, user, page)
    page.goto("/ladders")
    expect(page.locator("main")).to_contain_text("Step 3 of data_type")
    expect(page.locator("main")).to_contain_text("canary colour")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    # A webhook that fails leaves its event in the queue.
    site.hook.replies += [(500, {})] * 100
    api.decide(user, flow("canary song", "canary party"))
    eventually(lambda: any(b"canary" in body for body, _ in site.hook.received))
    assert {"drafts", "jobs", "judgments"} <= tables_with_canaries(site)

    page.goto("/settings/erase")
    page.get_by_label("to confirm").fill("erase")
    press(page, "Erase everything")

    expect(page.get_by_text("about you is erased")).to_be_visible()
    assert tables_with_canaries(site) == set()


def tables_with_canaries(site):
    with psycopg.connect(site.database) as connection:
        search = "SELECT 1 FROM {} AS each WHERE each::text LIKE '%canary%'"
        return {name for name in metadata.tables if connection.execute(search.format(name)).fetchone()}
