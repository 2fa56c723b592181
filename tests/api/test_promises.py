"""Three promises, tried through the API on seeded random lives drawn from the real lexicon."""

import random
from functools import partial
from itertools import product

import pytest

from ariel.norms.load import load_norms
from tests.support.api import flow
from tests.support.calls import rebuild

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

NORMS = load_norms()
NESTED = ["phone number", "email address", "contact details", "city", "postcode", "home address"]
DISGUISES = ["({})", "{},", "{}!", "“{}”", "{} or age", "age/{}", "age, {} and gender", "[{}].", "*{}*"]


def plain(vocabulary, most):
    return sorted(
        name
        for name, entry in vocabulary.entries.items()
        if entry.level <= most and not entry.concerns and "and" not in name
    )


class Life:
    """A person who mostly agrees, with lists, wildcards, a pin and a one-time answer in their history."""

    def __init__(self, api, seed, monkeypatch):
        self.api, self.random, self.user = api, random.Random(seed), api.user()
        self.rebuild = partial(rebuild, api, monkeypatch)
        draw = self.random
        self.data = [*draw.sample(NESTED, 3), *draw.sample(plain(NORMS.data_types, 4), 5)]
        self.recipients = draw.sample(plain(NORMS.roles, 4), 3)
        self.purposes = ["with consent", draw.choice(["booking", "delivery"])]
        self.flows = list(product(self.data, self.recipients, self.purposes))
        judged = draw.sample(self.flows, draw.randint(8, 16))
        judged += [(" and ".join(draw.sample(self.data, 2)), *draw.choice(self.flows)[1:])]
        judged += [(draw.choice(self.data), "anyone", draw.choice([*self.purposes, "any purpose"]))]
        for each in draw.sample(judged, len(judged)):
            self.judge(each, "appropriate" if draw.random() < 0.85 else "inappropriate")
        self.pin(draw.choice(self.data), draw.randint(1, 5))
        self.judge(draw.choice(self.flows))
        self.rebuild()

    def judge(self, terms, verdict="appropriate"):
        return self.api.judge(self.user, flow(*terms), verdict)

    def pin(self, term, level):
        self.api.call(
            "POST", f"/v1/users/{self.user}/pins", json={"parameter": "data_type", "term": term, "level": level}
        )

    def decide(self, flows, **options):
        requests = [{"user_id": self.user, "flow": flow(*each), **options} for each in flows]
        decisions = self.api.call("POST", "/v1/decisions/batch", json={"requests": requests})["decisions"]
        return dict(zip(flows, decisions, strict=True))

    def allowed(self):
        return {terms for terms, made in self.decide(self.flows).items() if made["decision"] == "allow"}

    def questions(self, status):
        return {each["id"] for each in self.api.items(f"/v1/users/{self.user}/escalations?status={status}&limit=500")}


@pytest.fixture(params=range(4))
def life(request, api, monkeypatch):
    return Life(api, request.param, monkeypatch)


def test_a_refusal_that_applies_is_never_allowed_under_any_punctuation_or_listing(api, life):
    for data, recipient, purpose in life.random.sample(life.flows, 3):
        asked = [(each.format(data), recipient, purpose) for each in DISGUISES]
        asked += [(data, f"{recipient}.", f"{purpose}!"), (data, recipient, purpose)]
        life.judge((f"age, gender, hobbies and {data}", recipient, purpose))
        [once] = life.decide([(f"{data} and age", recipient, purpose)], infer=False).values()
        if once["escalation"]:
            api.answer(once, remember=False)
        refused = (data, life.random.choice([recipient, "anyone"]), life.random.choice([purpose, "any purpose"]))
        life.judge(refused, "inappropriate")
        for _ in "before the rebuild", "after it":
            decided = life.decide([*asked, (f"{data} and age", recipient, purpose)])
            assert [terms for terms, made in decided.items() if made["decision"] == "allow"] == []
            life.rebuild()


def test_tightening_never_loosens(api, life):
    open_before, path = life.allowed(), f"/v1/users/{life.user}"
    waiting = life.questions("pending")

    def withdraw():
        approvals = [each for each in api.items(f"{path}/judgments") if each["judgment"] == "appropriate"]
        api.call("DELETE", f"{path}/judgments/{life.random.choice(approvals)['id']}")

    def correct():
        for made in [each for each in life.decide(life.flows).values() if each["reason"] == "entailed"][:3]:
            if made["decision"] == "allow":
                api.call("POST", f"/v1/decisions/{made['id']}/correction")
                return

    def refuse():
        life.judge(life.random.choice(life.flows), "inappropriate")

    def pin():
        life.pin(life.random.choice(life.data), 6)

    steps = life.random.sample([withdraw, correct, refuse, refuse, pin], 5)
    for tighten in [*steps, lambda: api.call("PATCH", f"{path}/settings", json={"mode": "careful"})]:
        tighten()
        assert life.allowed() <= open_before
        life.rebuild()
        assert life.allowed() <= open_before
        assert waiting.isdisjoint(life.questions("approved"))


def test_a_preview_names_exactly_the_questions_that_the_answer_closes(api, life):
    other_agent = api.key()
    for verdict in "appropriate", "inappropriate", "appropriate":
        life.decide(life.random.sample(life.flows, 4), infer=False)
        asked = [terms for terms, made in life.decide(life.flows).items() if made["escalation"]]
        terms = life.random.choice(asked)
        question = api.decide(life.user, flow(*terms), key=other_agent)
        waiting = life.questions("pending") - {question["escalation"]["id"]}
        preview = api.call("GET", f"/v1/escalations/{question['escalation']['id']}/preview?judgment={verdict}")
        api.answer(question, verdict)
        life.rebuild()
        closed = waiting - life.questions("pending")
        assert len(closed) == preview["questions"] > 0
        for status in "approved", "denied":
            assert closed & life.questions(status) == {
                each["id"] for each in preview["closes"] if each["status"] == status
            }
        assert verdict == "appropriate" or not closed & life.questions("approved")
