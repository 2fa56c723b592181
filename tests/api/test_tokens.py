"""A real provider's access tokens on the API. test_access.py walks every route with them."""

import json
import time
from base64 import urlsafe_b64encode

import pytest
from joserfc.jwk import OctKey

from ariel.errors import Invalid
from ariel.services.accounts import provider as provider_module
from ariel.settings import load_settings
from tests.support.api import flow
from tests.support.clock import advance
from tests.support.oidc import AUDIENCE, Provider, new_key
from tests.support.refusals import nothing_stored, problem

one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def read(api, token, user="u1"):
    return api.request("GET", f"/v1/users/{user}", key=token)


def encoded(value):
    return urlsafe_b64encode(json.dumps(value).encode()).decode().rstrip("=")


def test_a_user_is_made_on_first_sight_only_if_the_operator_says_so(replica, provider):
    token, closed = provider.token("u1"), replica(**provider.settings)
    with nothing_stored(closed):
        assert "not a user" in problem(read(closed, token), 403)["detail"]
    assert read(replica(**provider.settings, oidc_create_users=True), token).json()["id"] == "u1"
    assert read(closed, token).is_success


@one_database
def test_an_agent_cannot_answer_with_a_token_that_its_user_gave_it_for_something_else(replica, provider):
    api = replica(**provider.settings, oidc_create_users=True)
    question = api.decide(api.user("u1"), flow())["escalation"]["id"]

    def answer(token):
        return api.request("POST", f"/v1/escalations/{question}/judgment", key=token, json={"judgment": "appropriate"})

    with nothing_stored(api):
        for token, status, cause in [
            (provider.token("u1", audience="https://calendar.example"), 401, "'aud'"),
            (provider.token("u1", scope="calendar"), 403, "scope 'ariel'"),
            (provider.tokens("u1")["id_token"], 401, "'aud'"),
            (provider.machine_token(), 403, "a program"),
            (provider.signed(act={"sub": "agent"}), 403, "a program"),
        ]:
            assert cause in problem(answer(token), status)["detail"]
    assert answer(provider.token("u1")).json()["status"] == "approved"


@one_database
def test_each_check_of_a_token_refuses_on_its_own(replica, provider):
    api = replica(**provider.settings, oidc_create_users=True)
    head, body, signature = provider.signed().split(".")
    refused = {
        401: [
            provider.signed(iss=f"{provider.url}/"),
            provider.signed(aud=f"{AUDIENCE}/more"),
            provider.signed(exp=int(time.time()) - 60),
            provider.signed(nbf=int(time.time()) + 3000),
            provider.signed(cnf={"jkt": "thumbprint"}),
            *(provider.signed(**{claim: None}) for claim in ("iss", "aud", "sub", "exp")),
            provider.signed(new_key()),
            provider.signed(OctKey.import_key(provider.key.as_dict()["n"]), "HS256"),
            f"{encoded({'alg': 'none'})}.{body}.",
            f"{head}.{provider.signed(sub='u2').split('.')[1]}.{signature}",
            *(f"{encoded(odd)}.{body}.{signature}" for odd in ([], ["alg"], "alg", {}, {"alg": []}, 1)),
            f"{encoded({'alg': 'ES256', 'kid': provider.key.kid})}.{body}.{signature}",
            f"{encoded({'alg': 'RS256', 'crit': 1})}.{body}.{signature}",
            "..",
            "a.b.c",
        ],
        403: [
            *(provider.signed(scope=scope) for scope in (None, "ariel:read", "not-ariel", {"ariel": 1})),
            *(provider.signed(sub=name) for name in ("acme/ann", "..", "x" * 201)),
        ],
    }
    with nothing_stored(api):
        for status, tokens in refused.items():
            for token in tokens:
                problem(read(api, token), status)
    for claims in ({}, {"aud": ["other", AUDIENCE]}, {"scope": None, "scp": ["ariel"]}, {"scope": "email ariel"}):
        assert read(api, provider.signed(**claims)).is_success


@one_database
def test_a_token_ends_on_time_and_is_no_key(replica, provider, monkeypatch):
    api, token = replica(**provider.settings), provider.token("u1")
    assert read(api, token, api.user("u1")).is_success
    problem(read(replica(**provider.settings | {"oidc_audience": None}), token), 401)
    advance(monkeypatch, minutes=61)
    assert "'exp'" in problem(read(api, token), 401)["detail"]


@one_database
def test_a_users_tokens_share_one_rate(replica, provider):
    api = replica(**provider.settings, oidc_create_users=True, key_requests_per_minute=1)
    assert [read(api, provider.signed(jti=each)).status_code for each in "ab"] == [200, 429]
    assert read(api, provider.signed(sub="u2"), "u2").is_success


@one_database
def test_keys_are_followed_through_a_rotation_and_an_outage_fails_closed(replica, monkeypatch):
    with Provider() as provider:
        api = replica(**provider.settings, oidc_create_users=True)
        old_key, next_key, old = provider.key, new_key(), provider.token("u1")
        assert read(api, old).is_success

        provider.stop()
        monkeypatch.setattr(provider_module, "_PAUSE_SECONDS", 300)
        assert read(api, old).is_success
        unknown = f"{encoded({'alg': 'RS256', 'kid': 'unknown'})}.{old.partition('.')[2]}"
        problem(read(api, unknown), 401)  # Not 503: so soon after a fetch, the provider is not asked.
        monkeypatch.setattr(provider_module, "_PAUSE_SECONDS", 0)
        problem(read(api, unknown), 503)
        with monkeypatch.context() as later:
            later.setattr(provider_module, "_TRUST_SECONDS", 0)
            problem(read(api, old), 503)
            assert read(api, api.key("user", user_id="u1")).is_success

        provider.start(next_key, old_key)
        new = provider.token("u1")
        assert [read(api, token).status_code for token in (new, old)] == [200, 200]

        provider.stop()
        provider.start(next_key)
        monkeypatch.setattr(provider_module, "_TRUST_SECONDS", 0)
        assert [read(api, token).status_code for token in (new, old)] == [200, 401]


@one_database
def test_a_provider_that_goes_by_another_name_is_not_used(replica, provider, caplog):
    api = replica(**provider.settings | {"oidc_issuer": f"{provider.url}/"}, oidc_create_users=True)
    problem(read(api, provider.signed(iss=f"{provider.url}/")), 503)
    assert any(f"calls itself {provider.url}," in str(getattr(each, "fields", "")) for each in caplog.records)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"ISSUER": "http://id.example", "CLIENT_ID": "a"}, "ARIEL_OIDC_ISSUER: must be an https"),
        ({"ISSUER": "https://id.example"}, "ARIEL_OIDC_AUDIENCE: .*ARIEL_OIDC_CLIENT_ID"),
        ({"CLIENT_ID": "a"}, "ARIEL_OIDC_CLIENT_ID: needs ARIEL_OIDC_ISSUER"),
        ({"AUDIENCE": "a"}, "ARIEL_OIDC_AUDIENCE: needs ARIEL_OIDC_ISSUER"),
        ({"ISSUER": "https://id.example", "AUDIENCE": "a", "SCOPE": "openid"}, "ARIEL_OIDC_SCOPE: must be one scope"),
        ({"ISSUER": "https://id.example", "AUDIENCE": "a", "SCOPE": "a b"}, "ARIEL_OIDC_SCOPE: must be one scope"),
    ],
)
def test_settings_that_cannot_be_safe_stop_the_start(monkeypatch, variables, message):
    for name, value in variables.items():
        monkeypatch.setenv(f"ARIEL_OIDC_{name}", value)
    with pytest.raises(Invalid, match=message):
        load_settings()


@one_database
def test_only_a_listed_clients_access_token_is_a_persons(replica, provider):
    api = replica(**provider.settings | {"oidc_token_clients": None}, oidc_create_users=True)
    assert read(api, provider.signed()).is_success
    assert "ARIEL_OIDC_TOKEN_CLIENTS" in problem(read(api, provider.token("u1")), 403)["detail"]
    for claims, status in [
        ({"azp": None}, 403),
        ({"azp": "helper", "client_id": "helper"}, 403),  # Keycloak's service account, or a token on someone's behalf.
        ({"azp": None, "appid": "agent"}, 403),
        ({"cid": "agent"}, 403),
        ({"sub": "ariel@clients"}, 403),
        ({"idtyp": "app"}, 403),
        ({"typ": "ID"}, 401),
        ({"header": {"typ": "id_token+jwt"}}, 401),
    ]:
        problem(read(api, provider.signed(**claims)), status)
    assert read(api, provider.signed(azp=None, cid="ariel", typ="Bearer", header={"typ": "at+jwt"})).is_success


@one_database
def test_an_access_token_may_name_its_person_in_another_claim_than_an_id_token_does(replica, provider):
    api = replica(**provider.settings, oidc_token_user_claim="uid", oidc_create_users=True)
    assert read(api, provider.signed(sub="kim@acme.example", uid="u1")).json()["id"] == "u1"
