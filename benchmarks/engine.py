"""The engine alone, beside Cedar holding the same judgments as policies: python benchmarks/engine.py"""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict
from statistics import median
from typing import Any

import cedarpy
from people import person

from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Flow, Judgment

SCOPE = {"principal": 'Agent::"agent"', "action": 'Action::"share"', "resource": 'User::"user"'}


def microseconds(call: Callable[[Any], object], inputs: Sequence[Any]) -> float:
    """The median of five rounds' means."""
    rounds = []
    for _ in range(5):
        started = time.perf_counter()
        for each in inputs:
            call(each)
        rounds.append((time.perf_counter() - started) / len(inputs))
    return 1e6 * median(rounds)


def policy(judgment: Judgment) -> str:
    terms = " && ".join(
        f"context.{name} == {json.dumps(term, ensure_ascii=False)}" for name, term in asdict(judgment.flow).items()
    )
    effect = "permit" if judgment.verdict == "appropriate" else "forbid"
    return f"{effect} (principal, action, resource) when {{ {terms} }};"


def row(size: int) -> str:
    history, flows = person(size, 500)
    profile = Profile(history, fit(history, load_norms()), Policy(), load_norms())
    policies, entities = (
        cedarpy.PolicySet.from_str("\n".join(map(policy, history))),
        cedarpy.Entities.from_json_str("[]"),
    )

    def by_ariel(flow: Flow) -> str:
        return decide(Request(flow), profile).outcome

    def by_cedar(flow: Flow) -> bool:
        return cedarpy.is_authorized(SCOPE | {"context": asdict(flow)}, policies, entities).allowed

    for judgment in history[:20]:
        assert by_cedar(judgment.flow) == (judgment.verdict == "appropriate")
    decided = 1 - Counter(map(by_ariel, flows))["escalate"] / len(flows)
    times = microseconds(by_ariel, flows), microseconds(by_cedar, flows[: 500 if size < 1000 else 10])
    return f"| {size:,} | {times[0]:,.0f} | {times[1]:,.0f} | {decided:.0%} |"


if __name__ == "__main__":
    print("| Judgments | Ariel (µs) | Cedar (µs) | Decided by Ariel |\n|--:|--:|--:|--:|")
    for judgments in 60, 10_000:
        print(row(judgments), flush=True)
