"""One person on a phone-sized screen, and their agent."""

import re

from playwright.sync_api import expect

from tests.support.api import flow

WIDTH, HEIGHT = 360, 740


class Phone:
    def __init__(self, browser, server, user, **options):
        self.api, self.user = server.api, server.api.user(user)
        self.agent = self.new_agent("Helper")
        self.page = browser.new_page(base_url=server.url, viewport={"width": WIDTH, "height": HEIGHT}, **options)
        self.page.goto(self.api.call("POST", f"/v1/users/{user}/links")["url"])
        self.tap("Sign in")

    def new_agent(self, name):
        return self.api.call("POST", "/v1/keys", json={"name": name, "user_id": self.user})

    def said(self, verdict, *terms, **fields):
        body = {"flow": flow(*terms), "judgment": "appropriate" if verdict == "yes" else "inappropriate", **fields}
        return self.api.call("POST", f"/v1/users/{self.user}/judgments", json=body)

    def knows(self, name, *also, **fields):
        return self.api.call("POST", f"/v1/users/{self.user}/parties", json={"name": name, "also": also, **fields})

    def asks(self, *terms, agent=None, **fields):
        return self.api.decide(self.user, flow(*terms), key=(agent or self.agent)["key"], **fields)

    def would(self, *terms, agent=None):
        return self.asks(*terms, agent=agent, dry_run=True)["decision"]

    def mails(self, body, *to, **fields):
        call = {"user_id": self.user, "tool": "send_email", "to": to, "arguments": {"body": body}, **fields}
        return self.api.call("POST", "/v1/checks", key=self.agent["key"], json=call)

    def open(self, path):
        self.page.goto(path)
        return self

    def control(self, name, at=0):
        named = re.compile(f"^{re.escape(name)}")
        return self.page.get_by_role("button", name=named).or_(self.page.get_by_role("link", name=named)).nth(at)

    def tap(self, name, at=0):
        """By the keyboard, which a new page does not ignore as it does taps."""
        with self.page.expect_navigation():
            self.control(name, at).press("Enter")
        return self

    def unfold(self):
        self.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return self

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(value)
        return self

    def choose(self, name, value):
        with self.page.expect_navigation():
            self.page.locator(f"select[name={name}]").select_option(value)
        return self

    def sees(self, *texts, within="main"):
        for text in texts:
            expect(self.page.locator(within).first).to_contain_text(text)
        return self

    def text(self, within="main"):
        return " ".join(self.page.locator(within).first.inner_text().split())

    def is_above_the_fold(self, name):
        box = self.control(name).bounding_box()
        return box["y"] + box["height"] <= HEIGHT
