"""The cases of tests/scenarios/scenarios.yaml, for every way in to the engine."""

from pathlib import Path

import yaml


def load_scenarios():
    text = (Path(__file__).parents[1] / "scenarios/scenarios.yaml").read_text(encoding="utf-8")
    return [{"approved": [], "refused": [], **case} for case in yaml.safe_load(text)["scenarios"]]
