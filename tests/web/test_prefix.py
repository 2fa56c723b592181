"""Ariel under a path: nothing that it sends to a browser leads outside."""

import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from pydantic import ValidationError

from ariel import web
from ariel.settings import Settings
from ariel.web.app import ROUTERS
from ariel.web.visits import PageRoute
from ariel_client import Ariel, Flow
from tests.support.api import flow
from tests.support.browser import chromium, follow, press
from tests.support.nginx import free_port, nginx

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

WEB = Path(web.__file__).parent
PUBLIC = "https://apps.example/tools/ariel"


class Attributes(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [(name, value or "") for name, value in attributes if name != "value"]


def test_no_source_names_an_address_in_a_way_that_would_miss_the_prefix(database_url):
    for template in (WEB / "templates").iterdir():
        text = template.read_text()
        assert not re.findall(r"""\s(?:href|src|action|formaction)\s*=(?!")|\|\s*safe|http-equiv""", text), template
        assert set(re.findall(r"""\s([a-z-]+)=["']?/""", text)) <= {"href", "src", "action", "formaction"}, template
    for asset in (WEB / "static").iterdir():
        assert not re.findall(r"""(?:["'`]|url\()/(?![>/])""", asset.read_text()), asset
    assert [each.name for each in WEB.rglob("*.py") if "set_cookie" in each.read_text()] == ["cookies.py"]
    assert all(isinstance(route, PageRoute) for router in ROUTERS for route in router.routes)


def test_every_page_that_links_lead_to_stays_under_the_prefix(replica, visitor):
    api = replica(public_url=PUBLIC)
    user = api.user()
    api.judge(user, flow("name"))
    api.decide(user, flow("name"))
    api.decide(user, flow("salary", ' href="/elsewhere'))
    person = visitor(api).sign_in(api.key("user", user_id=user))
    answers = [person.entered, visitor(api).get("/settings"), visitor(api).get("/sign-in")]
    waiting, seen = [f"{PUBLIC}/", f"{PUBLIC}/nowhere", f"{PUBLIC}/waiting"], set()
    while waiting:
        url = waiting.pop()
        # Values are left out, since a sealed search is new each time that a link to it is made.
        if (shape := re.sub("=[^&]*", "", url)) in seen:
            continue
        seen.add(shape)
        answers.append(answer := person.get(url, headers={"Accept": "text/html"}))
        assert answer.status_code == (404 if url.endswith("nowhere") else 200), url
        for name, value in Attributes(answer.text).found if "html" in answer.headers["content-type"] else ():
            if name in ("href", "src", "action", "formaction") or value.startswith("/"):
                target = urljoin(url, value).partition("#")[0]
                assert target.startswith(f"{PUBLIC}/"), (url, name, value)
                waiting += [target] if name in ("href", "src") and "skip=" not in target else []
    assert len(seen) > 15
    assert "href=&#34;/elsewhere" in person.get("/waiting").text
    answers += [person.post("/settings", mode="careful"), person.post("/sign-out")]
    redirects = {answer.headers["location"].partition("?")[0] for answer in answers if answer.is_redirect}
    assert redirects >= {"/tools/ariel/", "/tools/ariel/sign-in"}
    assert all(each.startswith("/tools/ariel/") for each in redirects)
    cookies = [each for answer in answers for each in answer.headers.get_list("set-cookie")]
    assert {each.partition("=")[0] for each in cookies} == {
        f"__Secure-ariel_{name}" for name in ("session", "visitor", "next", "signed_out")
    }
    assert all("; Path=/tools/ariel;" in each for each in cookies)


def test_the_api_describes_itself_under_the_prefix_and_still_answers_without_it(replica):
    api = replica(public_url=PUBLIC)
    assert api.call("GET", "/tools/ariel/openapi.json")["servers"] == [{"url": "/tools/ariel"}]
    assert 'url: "openapi.json"' in api.request("GET", "/tools/ariel/docs").text
    assert api.call("GET", "/.well-known/authzen-configuration/tools/ariel")["policy_decision_point"] == PUBLIC
    assert api.request("GET", "/readyz").is_success
    assert api.request("GET", "/tools/arielreadyz").status_code == 404


@pytest.mark.parametrize("path", ["//ariel", "/a b", '/"', "/../x", "/ariel?x=1", "/ariel#x"])
def test_a_path_that_cannot_be_a_prefix_is_refused(database_url, path):
    with pytest.raises(ValidationError, match="may have a path"):
        Settings(public_url=f"https://apps.example{path}")


def test_behind_nginx_an_agents_link_leads_to_an_answer(start, tmp_path):
    port = free_port()
    public = f"http://127.0.0.1:{port}/ariel"
    server = start("serve", "--no-worker", public_url=public).ready()
    documented = re.search(r"```nginx\n(.*?)```", Path("docs/deployment.md").read_text(), re.DOTALL)[1]
    passing = documented.replace("http://127.0.0.1:8000", server.url)
    stripping = passing.replace(f"{server.url};", f"{server.url}/;")
    assert stripping != passing != documented
    with chromium() as browser:
        for name, locations in {"passing": passing, "stripping": stripping}.items():
            (folder := tmp_path / name).mkdir()
            user = server.api.user(name)
            with nginx(folder, port, locations), Ariel(public, server.api.key(user_id=user), user) as agent:
                question = agent.decide(Flow(**flow("home address"))).escalation
                page = browser.new_page()
                page.goto(question.url)
                page.get_by_label("Your key").fill(server.api.key("user", user_id=user))
                press(page, "Sign in")
                assert page.url == question.url
                press(page, "Allow once")
                assert agent.decide(Flow(**flow("home address"))).decision == "allow"
                agent.decide(Flow(**flow("shoe size")))
                expect(page.locator("article")).to_contain_text("shoe size")
                follow(page, "Settings")
                press(page, "Sign out")
                assert urlsplit(page.url).path == "/ariel/sign-in"
                assert {cookie["path"] for cookie in page.context.cookies()} == {"/ariel"}
                page.close()
                assert httpx.get(f"{public}/readyz").is_success
            assert not re.findall(r'.*" (?:418|404) .*', (folder / "access.log").read_text())
