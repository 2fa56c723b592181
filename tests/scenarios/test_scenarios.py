import pytest

from tests.support.engine import flow_of, history_of, profile_of, rule
from tests.support.scenarios import load_scenarios

SCENARIOS = load_scenarios()


def play(case, resemblance, mode="balanced"):
    profile = profile_of(history_of(case["approved"], case["refused"]), resemblance, mode=mode)
    return rule(flow_of(*case["ask"]), profile, resemblance)


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["name"])
def test_the_default_mode_decides_as_expected(case, resemblance):
    ruling = play(case, resemblance)
    assert ruling.outcome in case["expect"], ruling
    assert ruling.reason == case.get("reason", ruling.reason)


@pytest.mark.parametrize(("mode", "embeddings"), [("balanced", False), ("careful", False), ("careful", True)])
def test_what_must_not_be_allowed_is_not_allowed_under_other_settings(mode, embeddings, resemblance):
    forbidden = [case for case in SCENARIOS if "allow" not in case["expect"]]
    outcomes = {case["name"]: play(case, resemblance if embeddings else None, mode).outcome for case in forbidden}
    assert len(outcomes) == len(forbidden) > 0
    assert [name for name, outcome in outcomes.items() if outcome == "allow"] == []
