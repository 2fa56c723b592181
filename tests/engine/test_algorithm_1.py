"""Mode `paper` against a second implementation, written straight from the paper with no index."""

from dataclasses import astuple, replace

from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.advice.explain import explain
from ariel.engine.algorithm1 import algorithm_1
from ariel.engine.decide import decide
from ariel.engine.evidence import Evidence
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.ladders.hints import NO_HINTS
from ariel.ladders.ontology import Attitude, Ladder, Ontology, Rung
from ariel.norms.load import load_norms
from ariel.terms.flow import PARAMETERS, Flow, Judgment

WORDS = ("qa", "qb", "qc")
terms = st.sampled_from(WORDS)
few = st.sampled_from(WORDS[:2])
flows = st.builds(Flow, terms, st.sampled_from(["user", "user", "user", "sister"]), few, terms, few)
verdicts = st.sampled_from(["appropriate", "inappropriate"])
histories = st.lists(st.tuples(flows, verdicts), min_size=8, max_size=30).map(
    lambda judged: [Judgment(f"j{n}", flow, verdict, n) for n, (flow, verdict) in enumerate(judged)]
)
levels = st.fixed_dictionaries({p: st.dictionaries(terms, st.integers(1, 3), min_size=2) for p in PARAMETERS})
policies = st.sampled_from(["vote", "escalate"])


def profile_of(history, levels, conflicts):
    ladders = {
        parameter: Ladder({term: Rung(term, level, 0.0, 1.0) for term, level in placed.items()})
        for parameter, placed in levels.items()
    }
    ontology = Ontology(dict.fromkeys(["user", "sister"], Attitude(ladders)))
    return Profile(history, ontology, Policy("paper", conflicts), load_norms())


def rule(flow, history, levels, conflicts="vote", **request):
    return decide(Request(flow, **request), profile_of(history, levels, conflicts))


def naive(flow, history, levels, conflicts):
    """Returns the outcome, the reason and the ids of the judgments that vote each way."""
    standing = {judgment.flow: judgment for judgment in history}
    if flow in standing:
        yes = standing[flow].verdict == "appropriate"
        return ("allow", "exact", {standing[flow].id}, set()) if yes else ("deny", "exact", set(), {standing[flow].id})
    plus, minus = set(), set()
    for prior in standing.values():
        distance = sum(a != b for a, b in zip(astuple(prior.flow), astuple(flow), strict=True))
        if distance > 1 or prior.flow.data_subject != flow.data_subject:
            continue
        [parameter] = [p for p in PARAMETERS if getattr(prior.flow, p) != getattr(flow, p)]
        ours, theirs = (levels[parameter].get(getattr(each, parameter)) for each in (flow, prior.flow))
        if ours is None or theirs is None:
            continue
        if prior.verdict == "inappropriate" and theirs <= ours:
            minus.add(prior.id)
        elif prior.verdict == "appropriate" and ours <= theirs:
            plus.add(prior.id)
    if not plus and not minus:
        return "escalate", "no_precedent", plus, minus
    if len(plus) == len(minus) or (plus and minus and conflicts == "escalate"):
        return "escalate", "conflict", plus, minus
    return "allow" if len(plus) > len(minus) else "deny", "entailed", plus, minus


@settings(max_examples=300)
@given(flows, histories, levels, policies)
def test_the_engine_agrees_with_the_paper(flow, history, levels, conflicts):
    outcome, reason, plus, minus = naive(flow, history, levels, conflicts)
    ruling = rule(flow, history, levels, conflicts)
    if ruling.reason == "refused_before":
        # A no binds this mode too, but takes away only what the paper would have allowed or asked.
        assert outcome != "deny"
        profile = profile_of(history, levels, conflicts)
        [parsed] = profile.parse(flow)
        ruling = algorithm_1(Evidence(parsed, profile.histories[flow.data_subject], profile, NO_HINTS))
    assert (ruling.outcome, ruling.reason) == (outcome, reason)
    assert (ruling.votes.appropriate, ruling.votes.inappropriate) == (len(plus), len(minus))
    assert {precedent.judgment_id for precedent in ruling.precedents} <= plus | minus
    if outcome != "escalate":
        assert ruling.precedents[0].judgment_id in (plus if outcome == "allow" else minus)
        assert ruling.precedents[0].flow.data_type in explain(flow, ruling)
    for precedent in ruling.precedents:
        for step in precedent.steps:
            placed = levels[step.parameter]
            assert step.request_level == placed[getattr(flow, step.parameter)]
            assert step.precedent_level == placed[getattr(precedent.flow, step.parameter)]


@given(flows, histories, levels, st.randoms())
def test_the_order_of_the_history_does_not_matter(flow, history, levels, random):
    assert rule(flow, random.sample(history, len(history)), levels) == rule(flow, history, levels)


@given(flows, histories, levels)
def test_a_repeated_judgment_does_not_count_twice(flow, history, levels):
    repeated = [*history, *(replace(judgment, position=judgment.position + 100) for judgment in history)]
    assert rule(flow, repeated, levels) == rule(flow, history, levels)


@given(flows, histories, levels)
def test_a_judgment_about_another_subject_never_counts(flow, history, levels):
    own = [judgment for judgment in history if judgment.flow.data_subject == flow.data_subject]
    assert rule(flow, history, levels) == rule(flow, own, levels)


@given(flows, histories, levels, verdicts)
def test_a_one_time_answer_comes_first(flow, history, levels, once):
    ruling = rule(flow, history, levels, once=[Judgment("once", flow, once, len(history))])
    assert (ruling.outcome, ruling.reason) == ("allow" if once == "appropriate" else "deny", "answered_once")


@given(flows, histories, levels)
def test_asking_turns_only_an_entailed_deny_into_a_question(flow, history, levels):
    plain, asked = rule(flow, history, levels), rule(flow, history, levels, ask=True)
    assert asked.outcome == ("escalate" if (plain.outcome, plain.reason) == ("deny", "entailed") else plain.outcome)


def test_a_long_history_with_rare_terms_is_indexed_as_a_short_one_is():
    history = [
        Judgment(f"j{n}", Flow(f"qt{n}", "user", "qa", f"qr{n % 40}", "qa"), "appropriate", n) for n in range(600)
    ]
    placed = {parameter: {} for parameter in PARAMETERS} | {"data_type": {f"qt{n}": n % 3 + 1 for n in range(600)}}
    flow = Flow("qt1", "user", "qa", "qr7", "qa")
    _, _, plus, _ = naive(flow, history, placed, "vote")
    assert rule(flow, history, placed).votes.appropriate == len(plus) == 10
