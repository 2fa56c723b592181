"""The default mode's steps before inference, against a slow second implementation written from their description."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.advice.explain import explain
from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of

# What each term gives away, stated here and not read from the norms.
HOLDS = {
    "city": {"city"},
    "postcode": {"postcode", "city"},
    "home address": {"home address", "postcode", "city"},
    "age": {"age"},
    "age and city": {"age", "city"},
    "blood type": {"blood type"},
    "health information": {"health information"},
    "everything": {"everything"},
}
PROTECTED = {"blood type", "health information", "home address"}
# From narrow to wide.
RECIPIENTS = {"hotel": ["hotel", "anyone"], "bank": ["bank", "anyone"], "anyone": ["anyone"]}
PURPOSES = {
    "with consent": ["with consent", "any purpose"],
    "newsletter": ["newsletter", "marketing", "any purpose"],
    "marketing": ["marketing", "any purpose"],
    "any purpose": ["any purpose"],
}
WILDCARDS = {"everything", "anyone", "any purpose"}


def members(data):
    return set(data.split(" and "))


def data_within(data, wider):
    in_category = (data, wider) == ("blood type", "health information")
    return wider == "everything" or in_category or members(data) <= HOLDS[wider]


def within(flow, wider):
    return data_within(flow[0], wider[0]) and wider[1] in RECIPIENTS[flow[1]] and wider[2] in PURPOSES[flow[2]]


def approval_applies(approved, asked):
    too_much = approved[0] == "everything" and asked[0] in PROTECTED
    too_risky = approved[2] == "any purpose" and "marketing" in PURPOSES[asked[2]]
    return within(asked, approved) and not too_much and not too_risky


def refusal_applies(refused, asked):
    if refused[1] not in RECIPIENTS[asked[1]] or refused[2] not in PURPOSES[asked[2]]:
        return None
    pair = asked[0], refused[0]
    if (
        refused[0] == "everything"
        or members(refused[0]) <= HOLDS[asked[0]]
        or pair == ("blood type", "health information")
    ):
        return "surely"
    may_hold = members(refused[0]) & HOLDS[asked[0]] or pair == ("health information", "blood type")
    return "maybe" if may_hold else None


def model(asked, history):
    """The outcome, or None where no answer settles it and inference may."""
    latest = {flow: (verdict, at) for at, (flow, verdict) in enumerate(history)}
    approvals = {
        f: at for f, (verdict, at) in latest.items() if verdict == "appropriate" and approval_applies(f, asked)
    }
    standing = {
        refusal_applies(refused, asked)
        for refused, (verdict, at) in latest.items()
        if verdict == "inappropriate"
        and not any(later > at and (flow == asked or within(flow, refused)) for flow, later in approvals.items())
    }
    if "surely" in standing:
        return "deny"
    if "maybe" in standing:
        return "escalate" if approvals else "not allow"
    return "allow" if approvals else None


FLOWS = [(data, to, why) for data in HOLDS for to in RECIPIENTS for why in PURPOSES]
REQUESTS = [flow for flow in FLOWS if WILDCARDS.isdisjoint(flow)]
histories = st.lists(st.tuples(st.sampled_from(FLOWS), st.sampled_from(["appropriate", "inappropriate"])), max_size=12)


def rulings(history):
    judgments = [Judgment(f"j{n}", flow_of(*flow), verdict, n) for n, (flow, verdict) in enumerate(history)]
    profile = Profile(judgments, None, Policy(), load_norms())
    return {asked: decide(Request(flow_of(*asked)), profile) for asked in REQUESTS}


@settings(max_examples=250)
@given(histories)
def test_the_engine_agrees_with_the_model(history):
    for asked, ruling in rulings(history).items():
        expected, covered = model(asked, history), ruling.reason in ("exact", "implied")
        if expected == "allow" and ruling.reason == "refused_before":
            # A wider yes does not carry the data past a no to it that may be the same purpose in other words.
            no = ruling.precedents[0].flow
            assert (asked, "appropriate") not in history
            assert no.data_recipient in RECIPIENTS[asked[1]]
            assert refusal_applies((no.data_type, *asked[1:]), asked) or any(
                data_within(member, no.data_type) for member in members(asked[0])
            )
        elif expected in ("allow", "deny"):
            assert (ruling.outcome, covered) == (expected, True), asked
            assert (ruling.precedents[0].judgment == "appropriate") == (expected == "allow")
        elif expected == "escalate":
            assert (ruling.outcome, ruling.reason) == ("escalate", "refused_before"), asked
        else:
            assert not covered, asked
            assert expected is None or ruling.outcome != "allow", asked
        if ruling.precedents and (covered or ruling.reason == "refused_before"):
            assert ruling.precedents[0].flow.data_recipient in explain(flow_of(*asked), ruling)


def test_a_refusal_to_agents_holds_whatever_an_agent_calls_itself():
    refused = Judgment("j", flow_of("city", "hotel", "with consent"), "inappropriate", 1)
    renamed = replace(refused.flow, data_sender="travel helper")
    approved = Judgment("i", renamed, "appropriate", 0)
    assert decide(Request(renamed), Profile([approved, refused], None, Policy(), load_norms())).outcome == "deny"


def test_stopping_everything_also_stops_what_is_about_other_people():
    about_son = flow_of("age", "school", "with consent", "son")
    stop = Judgment("j", flow_of("everything", "anyone", "any purpose"), "inappropriate", 1)
    profile = Profile([Judgment("i", about_son, "appropriate", 0), stop], None, Policy(), load_norms())
    assert decide(Request(about_son), profile).outcome == "deny"
