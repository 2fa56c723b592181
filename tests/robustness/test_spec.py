"""Schemathesis holds the app to its spec. `FUZZ_EXAMPLES=50` makes the long run, on both databases."""

import os
from collections import defaultdict

import jsonschema
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from ariel.api.app import create_app
from ariel.api.examples import EXAMPLES
from ariel.services.accounts.sessions import sign_in_by_key
from tests.support.api import ADMIN_KEY, bearer, flow
from tests.support.calls import rebuild

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
SPEC = create_app().openapi()


def populate(api, monkeypatch, user="u1"):
    """Gives a new user one object of each kind. Returns their ids by kind, and keys that may use them."""
    home = f"/v1/users/{api.user(user)}"
    keys = [ADMIN_KEY, api.key("user", user_id=user), api.key(user_id=user, evidence=False)]
    question = api.decide(user, flow("age"), key=keys[2], context={"task": "dinner"})["escalation"]["id"]
    api.judge(user, flow("home address", "courier"))
    api.judge(user, flow("city", "courier"), "inappropriate")
    api.judge(user, flow("city", "landlord"), "inappropriate")
    api.call("POST", f"{home}/pins", json={"parameter": "data_type", "term": "calendar", "level": 5})
    api.decide(user, flow("home address", "landlord"))
    rebuild(api, monkeypatch)
    sign_in_by_key(api.runtime, keys[1])
    kinds = ("pins", "reviews", "contradictions", "sessions")
    ids = {kind: api.items(f"{home}/{kind}")[0]["id"] for kind in kinds}
    api.judge(user, flow("name", "hotel"))
    ids["decisions"] = api.decide(user, flow("name", "hotel"))["id"]
    ids["judgments"] = api.judge(user, flow())["id"]
    ids["versions"] = api.items(f"{home}/ontology/versions")[0]["version"]
    ids["cancelled"] = api.decide(user, flow("height"), key=keys[2])["escalation"]["id"]
    ids["keys"] = api.call("POST", "/v1/keys", json={"name": "spare", "user_id": user})["id"]
    ids["parties"] = api.call("POST", f"{home}/parties", json={"name": "Corner Deli"})["id"]
    rule = {"name": "No passwords", "effect": "deny", "data_type": "password"}
    ids["rules"] = api.call("POST", "/v1/rules", json=rule)["id"]
    return ids | {"escalations": question, "users": user}, keys


def aim(case, ids):
    """Points a generated request at objects that exist, and leaves the rest of it as generated."""
    segments = case.operation.path.split("/")
    if case.operation.label == "DELETE /v1/escalations/{id}":
        ids = ids | {"escalations": ids["cancelled"]}
    case.path_parameters = {name[1:-1]: ids[segments[n - 1]] for n, name in enumerate(segments) if "{" in name}

    def own(value):
        if isinstance(value, list):
            return [own(each) for each in value]
        if not isinstance(value, dict):
            return value
        named = "id" if value.get("type") == "user" else "user_id"
        return {name: ids["users"] if name == named else own(each) for name, each in value.items()}

    case.body = own(case.body)
    if case.operation.label == "POST /v1/checks" and isinstance(case.body, dict):
        case.body["to"] = case.body.get("to") or ["hotel"]  # The schema cannot say that it or `server` is needed.


def fuzz(api, operation, ids, keys, statuses):
    def send(case, key):
        if accepted_wait((case.query or {}).get("wait")):
            case.query["wait"] = 0.01
        request = case.as_transport_kwargs(base_url="http://testserver", headers=bearer(key))
        if isinstance(request.get("data"), str | bytes):
            request["content"] = request.pop("data")
        request.pop("cookies", None)
        request["headers"] = {name: value.encode("latin-1") for name, value in request["headers"].items()}
        answer = api.http.request(**request)
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)

    takes_input = operation.body or any(operation.iter_parameters())
    for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:

        @settings(max_examples=LONG_RUN or 2, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(operation.as_strategy(generation_mode=mode), st.sampled_from(keys))
        def run(case, key):
            send(case, key)
            aim(case, ids)
            send(case, key)

        run()


def accepted_wait(value):
    try:
        return 0 < float(value[-1] if isinstance(value, list) and value else value) <= 55
    except (TypeError, ValueError, OverflowError):
        return False


def order(operation):
    """Reading comes first, then what uses an object up, and erasure last."""
    stage = 0 if operation.method.lower() == "get" else 1 if "{id}" in operation.path else 2
    return stage + 2 * (operation.label == "DELETE /v1/users/{user}"), operation.method.lower() == "delete"


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"] if LONG_RUN else ["postgresql"], indirect=True)
def test_every_answer_is_documented_and_none_is_a_fault(replica, monkeypatch):
    api, statuses = replica(key_requests_per_minute=10**6), defaultdict(set)
    operations = [each.ok() for each in schemathesis.openapi.from_dict(SPEC).get_all_operations()]
    world = populate(api, monkeypatch)
    for operation in sorted(operations, key=order):
        fuzz(api, operation, *world, statuses[operation.label])
    # Random text makes neither a file nor the free-form items of an AuthZEN batch.
    unreached = {label for label, seen in statuses.items() if min(seen) >= 300}
    assert unreached <= {"POST /v1/users/{user}/judgments/import", "POST /access/v1/evaluations"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_response_fits_its_schema(name):
    schema = SPEC["components"]["schemas"][name]
    [example] = schema["examples"]
    jsonschema.validate(example, schema | {"components": SPEC["components"]})
    assert example.keys() == schema["properties"].keys()
