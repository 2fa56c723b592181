"""The calls that most tests make, on an API in this process or in another."""

import time

ADMIN_KEY = "the-admin-key-of-the-tests"


def flow(data_type="phone number", recipient="restaurant", purpose="table reservation", **others):
    return {"data_type": data_type, "data_recipient": recipient, "transmission_principle": purpose, **others}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def eventually(check, seconds=30):
    """Returns the first true result. The deadline only ends a hang: it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


class Api:
    def __init__(self, http):
        self.http = http

    def request(self, method, path, *, key=ADMIN_KEY, headers=None, **options):
        return self.http.request(method, path, headers=(bearer(key) if key else {}) | (headers or {}), **options)

    def call(self, method, path, **options):
        """The JSON of an answer that must be a success."""
        answer = self.request(method, path, **options)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def user(self, user="u1", **settings):
        self.call("PUT", f"/v1/users/{user}", json={})
        if settings:
            self.call("PATCH", f"/v1/users/{user}/settings", json=settings)
        return user

    def key(self, role="agent", **fields):
        return self.call("POST", "/v1/keys", json={"role": role, "name": role, **fields})["key"]

    def judge(self, user, flow, judgment="appropriate"):
        return self.call("POST", f"/v1/users/{user}/judgments", json={"flow": flow, "judgment": judgment})

    def decide(self, user, flow, *, key=ADMIN_KEY, headers=None, **fields):
        body = {"user_id": user, "flow": flow, **fields}
        return self.call("POST", "/v1/decisions", key=key, headers=headers, json=body)

    def answer(self, decision, judgment="appropriate", **fields):
        path = f"/v1/escalations/{decision['escalation']['id']}/judgment"
        return self.call("POST", path, json={"judgment": judgment, **fields})

    def items(self, path, **options):
        return self.call("GET", path, **options)["items"]
