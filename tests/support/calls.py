"""Steps that the tests of decisions, escalations and retries share."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from ariel import records
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.store import receipts
from tests.support.api import ADMIN_KEY
from tests.support.clock import advance

UNSETTLED = ("escalate", "no_precedent")


def outcome(decision):
    return decision["decision"], decision["reason"]


def asking(user, flow, **fields):
    return {"user_id": user, "flow": flow, **fields}


def batch(api, requests, *, key=ADMIN_KEY, headers=None, **fields):
    body = {"requests": requests, **fields}
    return api.call("POST", "/v1/decisions/batch", key=key, headers=headers, json=body)["decisions"]


def answer_once(api, user, flow, judgment="appropriate", *, key=ADMIN_KEY):
    return api.answer(api.decide(user, flow, key=key), judgment, remember=False)


def pages(api, path, **params):
    found = [api.call("GET", path, params=params)]
    while cursor := found[-1]["next"]:
        found.append(api.call("GET", path, params=params | {"cursor": cursor}))
    return [page["items"] for page in found]


def rebuild(api, monkeypatch):
    """Does the worker's builds, once the histories have been quiet for long enough."""
    advance(monkeypatch, seconds=10)
    while rebuild_next(api.runtime):
        pass


def add_party_and_receipt(api, user):
    """A receipt is what a form on the pages leaves behind."""
    api.call(
        "POST", f"/v1/users/{user}/parties", json={"name": "Corner Deli", "also": ["deli.example"], "role": "cafe"}
    )
    with api.runtime.database.write() as connection:
        receipts.claim(connection, f"of {user}", records.now() + timedelta(hours=1))
        receipts.finish(connection, f"of {user}", user, b"sealed")


def at_once(function, arguments):
    """Calls the function with each argument, on threads that start together."""
    barrier = threading.Barrier(len(arguments))

    def call(argument):
        barrier.wait()
        return function(argument)

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(call, arguments))


def by_authzen(api, user, flows):
    items = [{"resource": {"type": "data_type", "id": flow["data_type"]}, "context": flow} for flow in flows]
    body = {"subject": {"type": "user", "id": user}, "action": {"name": "share"}, "evaluations": items}
    answers = api.call("POST", "/access/v1/evaluations", json=body)["evaluations"]
    assert all(answer["decision"] == (answer["context"]["decision"] == "allow") for answer in answers)
    return [answer["context"] for answer in answers]
