import re

import pytest
from starlette.testclient import TestClient


class Visitor:
    """A browser without JavaScript."""

    def __init__(self, api):
        self.http = TestClient(api.http.app, base_url=api.runtime.settings.public_url, follow_redirects=False)
        self.http.app_state.update(api.http.app_state)
        self.get = self.http.get

    def token(self, path):
        return re.search('name="csrf" value="(.*?)"', self.get(path).text)[1]

    def post(self, path, files=None, **fields):
        return self.http.post(path, data={"csrf": self.csrf, **fields}, files=files)

    def try_key(self, key):
        return self.http.post("/sign-in", data={"csrf": self.token("/sign-in"), "key": key})

    def sign_in(self, key):
        self.entered = self.try_key(key)
        self.csrf = self.token("/settings/erase")
        return self


@pytest.fixture
def visitor():
    return Visitor


@pytest.fixture
def person(api):
    return Visitor(api).sign_in(api.key("user", user_id=api.user("u1")))
