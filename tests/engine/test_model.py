"""`match` and the combining step, against a plain model of them that reads no norms and has no index."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.engine.match import MAYBE, NO, RESEMBLES, SURELY, match
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.engine.stated import said_of, stated
from ariel.norms.load import load_norms
from ariel.terms.flow import Judgment
from tests.support.engine import flow_of

HEALTH = "health information"
# What each data type gives away, and each recipient and purpose from narrow to wide.
PARTS = {
    "city": {"city"},
    "postcode": {"postcode", "city"},
    "age": {"age"},
    "blood type": {"blood type"},
    HEALTH: {HEALTH},
    "everything": {"everything"},
}
RECIPIENTS = {"Hilton": ["Hilton", "hotel", "anyone"], "bank": ["bank", "anyone"]}
RECIPIENTS |= {"hotel": ["hotel", "anyone"], "anyone": ["anyone"]}
PURPOSES = {"with consent": ["with consent", "any purpose"], "newsletter": ["newsletter", "marketing", "any purpose"]}
PURPOSES |= {"marketing": ["marketing", "any purpose"], "any purpose": ["any purpose"]}
FLOWS = list(product(PARTS, RECIPIENTS, PURPOSES))
REQUESTS = list(product(list(PARTS)[:-1], ["Hilton", "bank"], ["with consent", "newsletter"]))


def data_within(data, wider):
    return wider == "everything" or data in PARTS[wider] or (data, wider) == ("blood type", HEALTH)


def within(flow, wider):
    return data_within(flow[0], wider[0]) and wider[1] in RECIPIENTS[flow[1]] and wider[2] in PURPOSES[flow[2]]


def yes_applies(yes, asked):
    too_much = yes[0] == "everything" and asked[0] in ("blood type", HEALTH)
    too_risky = yes[2] == "any purpose" and "marketing" in PURPOSES[asked[2]]
    return within(asked, yes) and not too_much and not too_risky


def no_applies(no, asked, yeses):
    if no[0] == "everything" or no[0] in PARTS[asked[0]] or (no[0], asked[0]) == (HEALTH, "blood type"):
        data = SURELY
    else:
        data = MAYBE if (no[0], asked[0]) == ("blood type", HEALTH) else RESEMBLES if asked[0] in PARTS[no[0]] else NO
    is_new_purpose = not any(yes[2] == asked[2] and yes[0] != "everything" for yes in yeses)
    other_purpose = RESEMBLES if is_new_purpose and "marketing" not in PURPOSES[no[2]] else NO
    purpose = SURELY if no[2] in PURPOSES[asked[2]] else other_purpose
    return min(data, SURELY if no[1] in RECIPIENTS[asked[1]] else NO, purpose)


def is_exception(yes, no, how, asked, *, is_later):
    if how == RESEMBLES and yes[1:] == asked[1:]:
        return True
    if how == RESEMBLES:
        # Whatever the no only resembles, the yes must name itself.
        is_other_data = yes[0] == asked[0] or (yes[0] != "everything" and asked[0] in PARTS[no[0]] - {no[0]})
        no = (yes[0] if is_other_data else no[0], no[1], no[2] if no[2] in PURPOSES[asked[2]] else asked[2])
    return is_later and (yes == asked or within(yes, no))


def model(asked, history):
    """The outcome, or None where nothing that was said applies."""
    latest = {flow: (verdict, at) for at, (flow, verdict) in enumerate(history)}
    yeses, noes = (
        {f: at for f, (v, at) in latest.items() if v == wanted} for wanted in ("appropriate", "inappropriate")
    )
    standing = {NO}
    for no, refused_at in noes.items():
        # What was refused within general data needs an exception of its own.
        inner = (no[0], *asked[1:]) if (no[0], asked[0]) == ("blood type", HEALTH) else asked
        how = no_applies(no, inner, yeses)
        applying = ((yes, at) for yes, at in yeses.items() if yes_applies(yes, inner))
        if not any(is_exception(yes, no, how, inner, is_later=at > refused_at) for yes, at in applying):
            standing.add(no_applies(no, asked, yeses))
    if max(standing):
        return "deny" if SURELY in standing else "escalate"
    return "allow" if any(yes_applies(yes, asked) for yes in yeses) else None


histories = st.lists(st.tuples(st.sampled_from(FLOWS), st.sampled_from(["appropriate", "inappropriate"])), max_size=12)


def profile_of(history):
    judgments = [Judgment(f"j{n}", flow_of(*flow), verdict, n) for n, (flow, verdict) in enumerate(history)]
    return Profile(judgments, None, Policy(), load_norms())


@settings(max_examples=300)
@given(histories)
def test_match_and_the_combining_step_agree_with_the_model(history):
    profile = profile_of(history)
    yeses = [flow for flow, verdict in dict(history).items() if verdict == "appropriate"]
    for asked in REQUESTS:
        [flow] = profile.parse(flow_of(*asked))
        for each in profile.statements.all:
            said, _ = history[each.order[0]]
            if each.effect == "allow":
                assert (match(each, flow) == SURELY) == yes_applies(said, asked), (said, asked)
            else:
                assert match(each, flow) == no_applies(said, asked, yeses), (said, asked)
        ruling = stated(said_of(flow, Request(flow_of(*asked)), profile), flow, profile)
        assert (ruling and ruling.outcome) == model(asked, history), asked
        if ruling:
            assert (ruling.precedents[0].judgment == "appropriate") == (ruling.outcome == "allow")


def test_the_index_finds_what_trying_every_statement_does():
    profile = profile_of([(flow, ("appropriate", "inappropriate")[n % 3 == 0]) for n, flow in enumerate(FLOWS)])
    for asked in REQUESTS:
        [flow] = profile.parse(flow_of(*asked))
        tried = [(each.order, how) for each in profile.statements.all if (how := match(each, flow))]
        assert sorted((each.order, how) for each, how in profile.statements.matching(flow)) == sorted(tried) != []
