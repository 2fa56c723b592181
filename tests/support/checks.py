from tests.support.api import ADMIN_KEY, flow

SAM, PURPOSE = "sam@acme.example", "move our meeting"
CARD = "4111 1111 1111 1111"
CHEMO = {"subject": "Thursday", "body": "Can we move it? I have chemo that morning."}


def body(arguments=CHEMO, **fields):
    return {"user_id": "u1", "tool": "send_email", "to": [SAM], "purpose": PURPOSE, "arguments": arguments, **fields}


def check(api, arguments=CHEMO, *, key=ADMIN_KEY, headers=None, **fields):
    return api.call("POST", "/v1/checks", key=key, headers=headers, json=body(arguments, **fields))


def to_sam(data_type):
    return flow(data_type, SAM, PURPOSE)


def question(api, made):
    return api.call("GET", f"/v1/escalations/{made['escalation']['id']}")
