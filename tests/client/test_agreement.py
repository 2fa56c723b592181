"""Every scenario gets one decision through the engine, REST, a batch, AuthZEN and the client."""

from collections import defaultdict
from dataclasses import asdict

from ariel_client import Ariel, Flow
from tests.support.api import ADMIN_KEY, eventually
from tests.support.calls import asking, batch, by_authzen
from tests.support.engine import flow_of, history_of, profile_of, rule
from tests.support.scenarios import load_scenarios


def test_every_way_in_gives_the_engines_decision(server):
    api, asked = server.api, defaultdict(list)
    for case in load_scenarios():
        asked[tuple(history_of(case["approved"], case["refused"]))].append(flow_of(*case["ask"]))
    users = {api.user(f"agreement-{number}"): history for number, history in enumerate(asked)}
    for user, history in users.items():
        rows = [{"flow": asdict(judgment.flow), "judgment": judgment.verdict} for judgment in history]
        api.call("POST", f"/v1/users/{user}/judgments/import", json={"judgments": rows})

    seen = set()
    with Ariel(server.url, ADMIN_KEY) as client:
        for user, history in users.items():
            eventually(lambda user=user: api.call("GET", f"/v1/users/{user}/ontology")["up_to_date"])
            profile, flows = profile_of(history), [asdict(flow) for flow in asked[history]]
            expected = [(r.outcome, r.reason, r.confidence) for r in (rule(flow, profile) for flow in asked[history])]
            ways = {
                "REST": [api.decide(user, flow) for flow in flows],
                "batch": batch(api, [asking(user, flow) for flow in flows]),
                "AuthZEN": by_authzen(api, user, flows),
                "client": [asdict(client.decide(Flow(**flow), user_id=user)) for flow in flows],
            }
            for way, made in ways.items():
                assert [(each["decision"], each["reason"], each["confidence"]) for each in made] == expected, way
            seen |= {outcome for outcome, _, _ in expected}
    assert seen == {"allow", "deny", "escalate"}
