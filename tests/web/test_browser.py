import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support.api import eventually, flow
from tests.support.browser import chromium, follow, press, violations
from tests.support.process import Process, environment


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    process = Process(["serve"], environment(f"sqlite:///{folder}/ariel.db"), folder / "log")
    yield process
    process.kill()


@pytest.fixture(scope="module")
def browser(server):
    with chromium() as browser:
        server.ready()
        yield browser


@pytest.fixture
def user(server, browser, request):
    return server.api.user(request.node.name)


@pytest.fixture
def open_page(server, browser, user):
    """Signs the user in by a link, on a phone's screen. A script's error, or a breach of the policy, fails the test."""
    pages, faults = [], []

    def open_page(*, signed_in=True, **options):
        pages.append(page := browser.new_page(base_url=server.url, viewport={"width": 360, "height": 740}, **options))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        if signed_in:
            page.goto(server.api.call("POST", f"/v1/users/{user}/links")["url"])
            press(page, "Sign in")
            expect(page.locator("h1")).to_have_text("Inbox")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def test_an_agents_link_leads_through_sign_in_to_an_answer_that_ends_its_wait(server, user, open_page):
    api, page = server.api, open_page(signed_in=False, java_script_enabled=False)
    agent = api.key(user_id=user)
    question = api.decide(user, flow("home address"), key=agent)["escalation"]
    api.decide(user, flow("city"), key=agent)
    with ThreadPoolExecutor() as pool:
        waited = pool.submit(api.call, "GET", f"/v1/escalations/{question['id']}?wait=55", key=agent)
        page.goto(question["url"])
        page.get_by_label("Your key").fill(api.key("user", user_id=user))
        press(page, "Sign in")
        follow(page, "Allow from now on")
        expect(page.locator("main")).to_contain_text("any restaurant")
        expect(page.locator("main")).to_contain_text("share city with restaurant")
        assert not waited.done()
        press(page, "Allow from now on")
        assert waited.result()["status"] == "approved"
    expect(page.get_by_text("No agent is waiting for you")).to_be_visible()
    assert api.decide(user, flow("home address"), key=agent)["decision"] == "allow"


def test_new_questions_appear_and_leave_the_focused_choice_in_place(server, user, open_page):
    _, withdrawn = (server.api.decide(user, flow(each))["escalation"] for each in ("name", "salary"))
    page = open_page()
    choice = page.get_by_role("button", name="Allow once").nth(1)
    choice.focus()
    place = choice.bounding_box()

    server.api.call("DELETE", f"/v1/escalations/{withdrawn['id']}")
    server.api.decide(user, flow("shoe size"))

    expect(page.locator("article")).to_contain_text(["No longer waiting", "name", "shoe size"])
    assert choice.bounding_box() == place
    page.keyboard.press("Enter")
    expect(page.get_by_text("Allowed for one time")).to_be_visible()
    assert [server.api.decide(user, flow("name"))["decision"] for _ in range(2)] == ["allow", "escalate"]


def test_correcting_a_decision(server, user, open_page):
    server.api.judge(user, flow("home address"))
    assert server.api.decide(user, flow("city"))["decision"] == "allow"
    page = open_page()
    follow(page, "Activity")
    follow(page, "city with restaurant")
    expect(page.locator("figure")).to_contain_text("Your answer: home address")
    press(page, "This was wrong")
    expect(page.get_by_text("Corrected. Ariel")).to_be_visible()
    assert server.api.decide(user, flow("city"))["decision"] == "deny"


def test_pinning(server, user, open_page):
    server.api.judge(user, flow("name"))
    eventually(lambda: server.api.call("GET", f"/v1/users/{user}/ontology")["version"])
    page = open_page()
    follow(page, "My answers")
    follow(page, "Advanced")
    page.get_by_text("Pin something").click()
    page.get_by_label("Name").fill("name")
    page.locator("select[name=level]").select_option("6")
    press(page, "Pin")
    expect(page.locator(".ladder").first.locator("li").last).to_contain_text("name pinned")
    assert server.api.call("GET", f"/v1/users/{user}/ontology")["ladders"]["data_type"][5]["terms"] == ["name"]


def test_onboarding_then_erasure(server, user, open_page):
    page = open_page()
    follow(page, "Get started")
    for question in "nothing personal", "on this computer", "what it needs":
        expect(page.locator("main")).to_contain_text(question)
        page.get_by_role("button", name="Yes, allow these").press("Enter")
    expect(page.locator("main")).to_contain_text("for marketing")
    press(page, "No, ask me")
    press(page, "Yes, refuse these")
    for left in range(6, 0, -1):
        expect(page.get_by_text(f"{left} to go")).to_be_visible()
        page.get_by_role("button", name="Allow" if left % 2 else "Refuse").press("Enter")
    expect(page.get_by_text("That is all for now")).to_be_visible()
    assert len(server.api.items(f"/v1/users/{user}/judgments?status=standing")) == 10

    follow(page, "Settings")
    follow(page, "Erase everything")
    page.get_by_label("to confirm").fill("erase")
    press(page, "Erase everything")
    expect(page.get_by_text("about you is erased")).to_be_visible()
    assert server.api.request("GET", f"/v1/users/{user}").status_code == 404


def test_every_page_passes_axe_and_fits_a_phone(server, user, open_page):
    api = server.api
    api.judge(user, flow("home address"))
    api.judge(user, flow("postcode"), "inappropriate")
    api.judge(user, flow("full SSN", "bank", "open account"))
    version = eventually(lambda: api.call("GET", f"/v1/users/{user}/ontology")["version"])
    allowed = api.decide(user, flow("partial SSN", "bank", "open account"))
    asked = api.decide(user, flow("x" * 500), key=api.key(user_id=user), context={"task": "Book a table"})
    question = f"/questions/{asked['escalation']['id']}"
    link = api.call("POST", f"/v1/users/{user}/links")["url"]
    coloured = ["/", "/activity", f"/activity/{allowed['id']}", "/settings"]
    others = [question, f"{question}/always/allow", "/start", "/answers", "/contradictions", "/ladders", link]
    api.call("POST", f"/v1/users/{user}/parties", json={"name": "Kim", "also": ["kim@firm.example"], "role": "friend"})
    mail = api.decide(user, flow(recipient="jo@firm.example, https://bit.ly/aB3x"), recipient_role="colleague")
    others += [
        "/parties",
        "/pins",
        "/forgotten",
        *(f"/questions/{mail['escalation']['id']}/{to}" for to in ("who", "always/allow")),
    ]
    others += ["/ladders/versions", f"/ladders/versions/{version}", "/ladders/data_type/3", "/settings/erase"]
    page = open_page()
    for path in [*coloured, *others, "/sign-in", "/nowhere"]:
        assert page.goto(path).ok == (path != "/nowhere")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert not re.search(r"\b(flow|judgment|ontology|escalat|precedent)", page.inner_text("main"), re.I), path
        for scheme in ("dark", "light") if path in coloured else ("light",):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == [], (path, scheme)


def test_an_answer_is_limited_and_a_rule_is_shown(server, user, open_page):
    api, page = server.api, open_page()
    page.goto(api.decide(user, flow(recipient="help@klm.com"))["escalation"]["url"])
    follow(page, "Allow from now on")
    page.get_by_label("How long").select_option("week")
    expect(page.locator("h1")).to_have_text("Allow for a week?")
    page.get_by_label("Asked by").select_option("true")
    expect(page.locator(".effect")).to_contain_text("only for admin")
    assert violations(page) == []
    press(page, "Allow for a week")
    follow(page, "My answers")
    expect(page.get_by_text("Only for admin")).to_be_visible()

    rule = {"name": "Ask about blorps", "effect": "ask", "data_type": "blorp", "data_recipient": "blorp.example"}
    api.call("POST", "/v1/rules", json=rule)
    page.goto(api.decide(user, flow("blorp", "blorp.example"))["escalation"]["url"])
    page.get_by_role("link", name="rule", exact=True).click()
    expect(page.get_by_text("Asks each time")).to_be_visible()
    assert violations(page) == []
