"""The index of rules finds what trying every rule would."""

import random

from ariel.engine.coverage import Cover, covers
from ariel.engine.flow import Flow
from ariel.engine.party import NO_PARTIES
from ariel.engine.rules import Rule, Rules
from ariel.engine.scope import scope_of
from ariel.norms.load import load_norms

NORMS = load_norms()
PHRASES = ["everything", "repeat prescription", "name and phone number", "blorp", "Blorp!", "therapy diary", "?"]
RECIPIENTS = ["anyone", "dentist", "healthcare provider", "sam@acme.example", "acme.example", "Stripe", "shop"]
PURPOSES = ["any purpose", "marketing", "booking", "table reservation", "for a reason of my own"]


def test_the_strictest_rule_is_found_among_many():
    dice, entries = (
        random.Random(1),
        sorted(NORMS.data_types.entries.keys() - {"unread content", "what the task needs"}),
    )
    found = set()
    for data_type in [*dice.sample(entries, 60), *PHRASES * 2]:
        flow = Flow(data_type, "my son", "a bot", dice.choice(RECIPIENTS), dice.choice(PURPOSES))
        [party] = NORMS.parties.read(flow.data_recipient)
        asked, expected, rules = scope_of(NORMS.key(flow), NORMS, None, party), {}, []
        # Most rules on the flow's own recipient and purpose, so that the data decides.
        for name in dict.fromkeys([*entries, *PHRASES]):
            recipient = dice.choice([flow.data_recipient] * 9 + RECIPIENTS[1:3])
            refused = NORMS.key(Flow(name, "everyone", "everyone", recipient, flow.transmission_principle))
            if cover := covers(refused, "inappropriate", asked, NORMS):
                expected[name] = cover
                rules.append(Rule(name, name, "deny", name, recipient, flow.transmission_principle))
        for each in dice.sample(rules, min(len(rules), 20)):
            match = Rules([each], NORMS).match(flow, None, NO_PARTIES, None)
            assert match, (flow, each)
            assert match.certain == (expected[each.id] == Cover.SURELY)
            found.add(expected[each.id])
        if rules:
            strictest = min(expected, key=lambda name: (-expected[name], name))
            assert Rules(rules, NORMS).match(flow, None, NO_PARTIES, None).id == strictest
    assert found == {Cover.MAYBE, Cover.SURELY}
