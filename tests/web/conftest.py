import html
import re

import pytest
from starlette.testclient import TestClient

from ariel.web.sending import new_ticket


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, api):
        self.http = TestClient(api.http.app, base_url=api.runtime.settings.public_url, follow_redirects=False)
        self.http.app_state.update(api.http.app_state)
        self.get = self.http.get

    def token(self, path):
        return re.search('name="csrf" value="(.*?)"', self.get(path).text)[1]

    def post(self, path, files=None, **fields):
        """Goes on to a page that the form made, and stops at any other redirect."""
        answer = self.http.post(path, data={"csrf": self.csrf, **fields}, files=files)
        return self.follow(answer) if "/sent/" in answer.headers.get("location", "") else answer

    def follow(self, answer):
        return self.get(self.agree(answer).headers["location"])

    def agree(self, answer):
        """Says yes, if the form led to a page that asks first."""
        return self.send_form(answer) if 'name="seen"' in answer.text else answer

    def always(self, question, choice, **chosen):
        """Answers from now on, after the preview of these choices."""
        return self.send_form(self.get(f"{question}/always/{choice}", params=chosen), **chosen)

    def undo(self, page):
        return self.follow(self.post(re.search('action="([^"]*/undo)"', page.text)[1]))

    @property
    def csrf(self):
        """As on a page that was just loaded."""
        return new_ticket(self._token)

    def send_form(self, page, **fields):
        """Sends a page's first form, with its hidden fields."""
        action, form = re.search('<form method="post" action="(.*?)"(.*?)</form>', page.text, re.DOTALL).groups()
        hidden = {}
        for name, value in re.findall('type="hidden" name="(.*?)" value="(.*?)"', form):
            hidden.setdefault(name, []).append(html.unescape(value))
        return self.post(action, **hidden | fields)

    def try_key(self, key):
        return self.http.post("/sign-in", data={"csrf": self.token("/sign-in"), "key": key})

    def sign_in(self, key):
        self.entered = self.try_key(key)
        self._token = self.token("/settings/erase").partition(".")[0]
        return self


@pytest.fixture
def visitor():
    return Visitor


@pytest.fixture
def person(api):
    return Visitor(api).sign_in(api.key("user", user_id=api.user("u1")))
