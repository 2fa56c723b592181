"""The cases of tests/engine/scenarios.yaml, for every way in to the engine."""

from pathlib import Path

import yaml


def load_scenarios():
    text = (Path(__file__).parents[1] / "engine/scenarios.yaml").read_text(encoding="utf-8")
    return [{"approved": [], "refused": [], **case} for case in yaml.safe_load(text)["scenarios"]]


def twin_of(case):
    """The history and the request of the case's twin, which must be allowed."""
    changes = dict(case["twin"])
    added = changes.pop("also_approved", [])
    twin = {field: changes.pop(field, case[field]) for field in ("approved", "refused", "ask")}
    assert not changes, f"unknown fields in the twin of {case['name']!r}: {sorted(changes)}"
    return {**twin, "approved": [*twin["approved"], *added]}
