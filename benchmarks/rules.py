"""What 1,000 rules add to a decision, in CPU time: python benchmarks/rules.py"""

import random
import time
from collections.abc import Sequence
from statistics import median

from people import person

from ariel.engine.decide import decide
from ariel.engine.match import Statements
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.engine.statement import Rule, of_rule
from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Flow


def generated_rules(count: int = 1000) -> list[Rule]:
    """Half are on a domain. Of the others, most are on data to a role, and some on data alone or for a purpose."""
    norms, dice = load_norms(), random.Random(0)
    data_types, roles, purposes = (
        sorted(name for name, entry in each.entries.items() if entry.topic != "any")
        for each in (norms.data_types, norms.roles, norms.purposes)
    )

    def rule(number: int) -> Rule:
        data, role, name = dice.choice(data_types), dice.choice(roles), f"rule {number}"
        if number % 2:
            return Rule(name, name, "deny", data_recipient=f"blocked-{number}.example")
        if number % 50 == 0:
            return Rule(name, name, "ask", data, except_recipients=(role,))
        if number % 10 == 0:
            return Rule(name, name, "deny", data, transmission_principle=dice.choice(purposes))
        return Rule(name, name, "deny", data, role)

    return [rule(number) for number in range(count)]


def microseconds(flows: Sequence[Flow], profile: Profile, rules: Statements) -> float:
    started = time.process_time()
    for flow in flows:
        decide(Request(flow, rules=rules), profile)
    return 1e6 * (time.process_time() - started) / len(flows)


if __name__ == "__main__":
    norms, (history, flows) = load_norms(), person(60, 2000)
    profile, typed = Profile(history, fit(history, norms), Policy(), norms), generated_rules()
    microseconds(flows, profile, Statements(of_rule(each, norms) for each in typed))  # Reads each term once.
    none, started = Statements(), time.process_time()
    rules = Statements(of_rule(each, norms) for each in typed)
    print(f"Indexing them: {1e3 * (time.process_time() - started):.0f} ms")
    # In short turns, so that a machine's changing pace affects all three alike.
    turns = [
        [microseconds(flows[start : start + 50], profile, used) for used in (none, rules, rules)]
        for start in range(0, len(flows), 50)
    ]
    for name, times in zip(["No rules", "A new flow", "A flow seen before"], zip(*turns, strict=True), strict=True):
        print(f"{name}: {median(times):.0f} µs")
    bound = sum(decide(Request(flow, rules=rules), profile).reason == "rule" for flow in flows)
    print(f"Decided by a rule: {bound / len(flows):.0%}")
