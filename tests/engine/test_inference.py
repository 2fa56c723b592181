"""What holds in every mode, for any history, with the built-in norms and fitted ladders."""

from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.advice.explain import explain
from ariel.engine.profile import Mode, Policy, Profile
from ariel.engine.ruling import Guard
from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of, rule

NORMS = load_norms()
MODES = get_args(Mode)
DATA_TYPES = ("first name", "full name", "city", "ssn", "last four digits of ssn", "diagnosis", "city and age", "qx")
RECIPIENTS = ("doctor", "hotel", "advertiser", "qr.example")
PURPOSES = ("booking", "marketing", "with notice")
SUBJECTS = ("user", "son")
FLOWS = [flow_of(d, r, p, s) for d in DATA_TYPES for r in RECIPIENTS for p in PURPOSES for s in SUBJECTS]
WHOLES = {
    "first name": ["full name", "first name and city", "qx, first name"],
    "last four digits of ssn": ["social security number", "age and ssn"],
    "age": ["date of birth", "city, dob"],
    "qx": ["qx and city"],
}

law = settings(max_examples=25)


@st.composite
def histories(draw):
    """Of people who mostly agree, mostly refuse or do both, since each reaches other steps of a decision."""
    random, agreeing = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.9, 0.6, 0.3]))
    return [
        Judgment(f"j{n}", flow, "appropriate" if random.random() < agreeing else "inappropriate", n)
        for n, flow in enumerate(random.choices(FLOWS, k=draw(st.integers(4, 60))))
    ]


def profiles(history, **policy):
    ontology = fit(history, NORMS)
    return {mode: Profile(history, ontology, Policy(mode, **policy), NORMS) for mode in MODES}


def rulings(history, flows=FLOWS[::5], **policy):
    """By mode and flow. A fit costs more than a decision, so each history is asked about many flows."""
    return {(mode, flow): rule(flow, each) for mode, each in profiles(history, **policy).items() for flow in flows}


def refusing(history, flow):
    return [*history, Judgment("refusal", flow, "inappropriate", len(history))]


def aliases(parameter, term):
    vocabulary = NORMS.of[parameter]
    known = sorted(alias for alias, name in vocabulary.aliases.items() if name == vocabulary.name(term))
    return st.sampled_from([term.upper(), *known])


@law
@given(histories(), st.randoms(use_true_random=True))
def test_the_order_of_the_history_does_not_matter(history, random):
    assert rulings(random.sample(history, len(history))) == rulings(history)


@law
@given(histories(), st.integers(1, 4))
def test_a_repeated_judgment_does_not_count_twice(history, step):
    # Each repeat comes straight after its original, since a later approval of a whole may rightly outrank a refusal.
    spaced = [replace(judgment, position=2 * judgment.position) for judgment in history]
    repeats = [replace(judgment, position=judgment.position + 1) for judgment in spaced[::step]]
    assert rulings(spaced + repeats) == rulings(spaced)


@law
@given(histories(), st.sampled_from(FLOWS))
def test_an_exact_refusal_always_wins(history, flow):
    for ruling in rulings(refusing(history, flow), [flow]).values():
        assert (ruling.outcome, ruling.reason, ruling.precedents[0].judgment_id) == ("deny", "exact", "refusal")


@law
@given(histories(), st.sampled_from(FLOWS), st.data())
def test_a_refused_flow_is_never_allowed_under_an_alias(history, flow, data):
    renamed = replace(flow, **{each: data.draw(aliases(each, getattr(flow, each))) for each in NORMS.of})
    approved_before = [*history, Judgment("approval", renamed, "appropriate", len(history))]
    assert {ruling.outcome for ruling in rulings(refusing(approved_before, flow), [renamed]).values()} == {"deny"}


@law
@given(histories(), st.sampled_from(FLOWS), st.sampled_from(sorted(WHOLES)))
def test_a_refused_flow_is_never_inferred_as_part_of_something_larger(history, flow, part):
    larger = [replace(flow, data_type=whole) for whole in WHOLES[part]]
    for ruling in rulings(refusing(history, replace(flow, data_type=part)), larger).values():
        assert ruling.outcome != "allow"


@law
@given(histories())
def test_a_guard_can_only_turn_an_allow_into_a_question(history):
    unguarded = rulings(history, guards=False)
    for asked, ruling in rulings(history).items():
        if ruling != unguarded[asked]:
            assert ruling.outcome == "escalate"
            assert ruling.confidence == unguarded[asked].confidence
            # Without guards, the profile before the last refusals may still hold the allow back.
            assert unguarded[asked].reason in ("entailed", "low_confidence")
            assert unguarded[asked].outcome != "deny"


@law
@given(histories(), st.sampled_from(SUBJECTS))
def test_a_judgment_about_another_subject_never_counts(history, subject):
    own = [judgment for judgment in history if judgment.flow.data_subject == subject]
    asked = [flow for flow in FLOWS if flow.data_subject == subject][::5]
    assert fit(history, NORMS).attitudes.get(subject) == fit(own, NORMS).attitudes.get(subject)
    assert rulings(history, asked) == rulings(own, asked)


@law
@given(histories())
def test_careful_allows_nothing_that_balanced_does_not(history):
    by_mode = profiles(history)
    for flow in FLOWS:
        if rule(flow, by_mode["careful"]).outcome == "allow":
            assert rule(flow, by_mode["balanced"]).outcome == "allow"


@law
@given(histories())
def test_every_allow_and_deny_cites_a_precedent_that_agrees(history):
    judged = {judgment.id: (judgment.flow, judgment.verdict) for judgment in history}
    for (_, flow), ruling in rulings(history).items():
        assert explain(flow, ruling)
        assert (ruling.reason in ("exact", "implied", "entailed")) == (ruling.outcome != "escalate")
        if ruling.outcome != "escalate":
            first = ruling.precedents[0]
            assert judged[first.judgment_id] == (first.flow, first.judgment)
            assert (first.judgment == "appropriate") == (ruling.outcome == "allow")


@law
@given(histories())
def test_opposed_precedents_become_a_question_for_a_user_who_wants_that(history):
    strict = rulings(history, conflicts="escalate")
    for asked, ruling in rulings(history).items():
        if ruling.votes.appropriate and ruling.votes.inappropriate:
            assert (strict[asked].outcome, strict[asked].reason) in {
                ("escalate", "conflict"),
                ("escalate", "refused_before"),
            }
        elif strict[asked] != ruling:
            # They were opposed just after the last approval, and getting stricter opens nothing.
            assert (ruling.outcome, strict[asked]) == ("allow", ruling.as_question("low_confidence"))


@pytest.mark.parametrize("mode", MODES)
def test_these_histories_reach_the_cases_that_the_laws_are_about(mode):
    seen = set()

    @settings(max_examples=15)
    @given(histories())
    def collect(history):
        profile = Profile(history, fit(history, NORMS), Policy(mode), NORMS)
        for ruling in (rule(flow, profile) for flow in FLOWS):
            seen.add("guarded" if ruling.reason in get_args(Guard) else f"{ruling.outcome} {ruling.reason}")
            if ruling.reason == "entailed" and ruling.votes.appropriate and ruling.votes.inappropriate:
                seen.add("outvoted")

    collect()
    assert seen >= {"allow entailed", "deny entailed", "outvoted"}
    assert mode == "paper" or seen >= {"allow implied", "deny implied", "guarded"}
