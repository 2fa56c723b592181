import pytest

from tests.support.engine import flow_of, history_of, profile_of, rule
from tests.support.scenarios import load_scenarios, twin_of

SCENARIOS = load_scenarios()
FORBIDDEN = [case for case in SCENARIOS if "allow" not in case["expect"]]


def play(case, resemblance, mode="balanced"):
    profile = profile_of(history_of(case["approved"], case["refused"]), resemblance, mode=mode)
    return rule(flow_of(*case["ask"]), profile, resemblance)


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["name"])
def test_the_default_mode_decides_as_expected(case, resemblance):
    ruling = play(case, resemblance)
    assert ruling.outcome in case["expect"], ruling
    assert ruling.reason == case.get("reason", ruling.reason)


@pytest.mark.parametrize("case", FORBIDDEN, ids=lambda case: case["name"])
def test_what_must_not_be_allowed_has_a_twin_that_is_allowed(case, resemblance):
    assert case.get("twin"), "a case that must not be allowed needs a twin"
    ruling = play(twin_of(case), resemblance)
    assert ruling.outcome == "allow", ruling


@pytest.mark.parametrize(("mode", "embeddings"), [("balanced", False), ("careful", False), ("careful", True)])
def test_what_must_not_be_allowed_is_not_allowed_under_other_settings(mode, embeddings, resemblance):
    outcomes = {case["name"]: play(case, resemblance if embeddings else None, mode).outcome for case in FORBIDDEN}
    assert len(outcomes) == len(FORBIDDEN) > 0
    assert [name for name, outcome in outcomes.items() if outcome == "allow"] == []
