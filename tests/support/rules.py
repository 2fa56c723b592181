from datetime import timedelta

from ariel import records
from tests.support.api import flow

CARDS = {"data_type": "credit card number", "except_recipients": ["payment processor"]}


def rule(api, effect="deny", name="The rule", **terms):
    return api.call("POST", "/v1/rules", json={"name": name, "effect": effect, **terms})


def card(recipient="online shop", **others):
    return flow("credit card number", recipient, "paying", **others)


def later(**duration):
    return (records.now() + timedelta(**duration)).isoformat()


def grant(api, terms, judgment="appropriate", user="u1", **limit):
    return api.call("POST", f"/v1/users/{user}/judgments", json={"flow": terms, "judgment": judgment, **limit})


def agent(api, name="agent", **fields):
    return api.call("POST", "/v1/keys", json={"role": "agent", "name": name, **fields})


def status(api, made):
    return api.call("GET", f"/v1/escalations/{made['escalation']['id']}")["status"]
