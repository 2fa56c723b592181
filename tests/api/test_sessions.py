import pytest

from ariel.errors import Unauthenticated
from ariel.services.accounts import sessions
from tests.support.api import ADMIN_KEY
from tests.support.calls import at_once
from tests.support.clock import advance


def new_token(api):
    return api.call("POST", f"/v1/users/{api.user()}/links")["url"].rpartition("/sign-in/")[2]


def test_a_link_signs_in_once_however_often_it_is_looked_at(api):
    def redeem(token):
        try:
            return sessions.sign_in_by_link(api.runtime, token)
        except Unauthenticated:
            return None

    token = new_token(api)
    assert [sessions.peek_link(api.runtime, token) for _ in range(2)] == ["u1", "u1"]
    assert sessions.find_session(api.runtime, token) is None
    [secret] = filter(None, at_once(redeem, [token] * 4))
    session = sessions.find_session(api.runtime, secret)
    assert [item["id"] for item in api.items("/v1/users/u1/sessions")] == [session.id]
    api.call("DELETE", f"/v1/users/u1/sessions/{session.id}")
    assert sessions.find_session(api.runtime, secret) is None


def test_links_and_sessions_expire(api, monkeypatch):
    token, secret = new_token(api), sessions.sign_in_by_link(api.runtime, new_token(api))
    advance(monkeypatch, minutes=16)
    with pytest.raises(Unauthenticated):
        sessions.sign_in_by_link(api.runtime, token)
    assert sessions.find_session(api.runtime, secret)
    advance(monkeypatch, days=14)
    assert sessions.find_session(api.runtime, secret) is None


def test_only_a_user_key_signs_in_and_its_sessions_end_with_it(api):
    key = api.call("POST", "/v1/keys", json={"role": "user", "name": "own", "user_id": api.user()})
    for other in ADMIN_KEY, api.key(user_id="u1"):
        with pytest.raises(Unauthenticated):
            sessions.sign_in_by_key(api.runtime, other)
    secret = sessions.sign_in_by_key(api.runtime, key["key"])
    assert sessions.find_session(api.runtime, secret).user_id == "u1"
    api.call("DELETE", f"/v1/keys/{key['id']}")
    assert sessions.find_session(api.runtime, secret) is None
