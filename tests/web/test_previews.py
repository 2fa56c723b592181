"""Every kind of change does what its preview said, and a preview changes nothing."""

import random
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from itertools import product

import pytest

from ariel.errors import ArielError
from ariel.files.text import decode
from ariel.inputs.accounts import SettingsInput
from ariel.inputs.ontologies import PinInput
from ariel.inputs.parties import PartyInput
from ariel.records import Paging, now
from ariel.services.accounts import parties, users
from ariel.services.accounts.access import OPERATOR
from ariel.services.changes.effect import effect_of
from ariel.services.decisions.sharing import stop_sharing
from ariel.services.escalations.answer import answer
from ariel.services.judgments import contradictions, record
from ariel.services.judgments.importing import import_judgments
from ariel.services.judgments.undo import undo
from ariel.services.ontologies import pins
from ariel.services.ontologies.rebuild import rebuild_next
from ariel.store import builds
from ariel.terms.flow import LASTING, Flow, Limit

DATA, TO = ("home address", "city", "age"), ("hotel", "restaurant", "kim@post.example")
FLOWS = [Flow(data, "user", "agent", to, "booking") for data, to in product(DATA, TO)]
VERDICTS = "appropriate", "inappropriate"


def changes(api, chance, key_id, journal):
    """By kind, one that can be made now."""
    pick, runtime = chance.choice, api.runtime
    flow, verdict = pick(FLOWS), pick(VERDICTS)
    limit = pick([LASTING, LASTING, Limit(now() + timedelta(days=1)), Limit(None, key_id)])
    contact = PartyInput(name="Kim", also=[TO[2]], role=pick(["hotel", "friend"]))
    rows = f"What,With,For,Answer\n{flow.data_type},{pick(TO)},booking,{verdict}\nage,{pick(TO)},booking,yes"
    own = partial(partial, user_id="u1")
    found = {
        "judgment": own(record.add_judgment, flow=flow, verdict=verdict, limit=limit),
        "contact": own(parties.add_party, wanted=contact),
        "pin": own(pins.add_pin, wanted=PinInput(parameter="data_type", term=flow.data_type, level=6)),
        "mode": own(users.change_settings, wanted=SettingsInput(mode=pick(["balanced", "careful", "paper"]))),
        "import": own(import_judgments, file=decode(rows.encode())),
        "stop": own(stop_sharing, recipient=flow.data_recipient),
    }
    for each in api.items("/v1/users/u1/escalations")[:1]:
        found["answer"] = partial(answer, caller=OPERATOR, escalation_id=each["id"], verdict=verdict, remember=True)
    for each in api.items("/v1/users/u1/judgments")[:1]:
        found["forgetting"] = own(record.revoke_judgment, judgment_id=each["id"])
    for each in contradictions.list_contradictions(runtime, "u1", Paging()).items[:1]:
        resolution = "refuse_both" if each.kind == "overruled" else pick(["allow_both", "refuse_both"])
        found["contradiction"] = own(
            contradictions.resolve_contradiction, contradiction_id=each.id, resolution=resolution
        )
    for each in journal:
        found["undo"] = own(undo, change=each)
    return found


@pytest.mark.parametrize(
    ("database_url", "seed"), [("sqlite", 0), ("sqlite", 1), ("postgresql", 2)], indirect=["database_url"]
)
def test_a_change_does_what_its_preview_said(api, seed, monkeypatch):
    def outcome(flow, role=None, key_id=None):
        made = api.decide("u1", asdict(flow), key=keys[key_id], recipient_role=role, dry_run=True)
        return made["decision"], made["reason"]

    def waiting():
        return {each["id"]: each["status"] for each in api.items("/v1/users/u1/escalations?status=all&limit=500")}

    monkeypatch.setattr(builds, "_QUIET", timedelta(0))
    chance, journal, made = random.Random(seed), [], []
    agent = api.call("POST", "/v1/keys", json={"name": "agent", "user_id": api.user()})
    keys = {None: api.key(), agent["id"]: agent["key"]}
    api.judge("u1", asdict(FLOWS[0]))
    api.judge("u1", asdict(FLOWS[3]), "inappropriate")
    for flow in FLOWS:
        api.decide("u1", asdict(flow), key=keys[None])  # A preview tries what the user's agents have asked.
    for _ in range(14):
        rebuild_next(api.runtime)
        api.decide("u1", asdict(chance.choice(FLOWS)), key=keys[None])
        before, questions = {flow: outcome(flow) for flow in FLOWS}, waiting()
        possible = changes(api, chance, agent["id"], journal)
        kind = min(
            chance.sample(sorted(possible), len(possible)), key=lambda it: (made.count(it), it != "contradiction")
        )
        stored = api.request("GET", "/v1/users/u1/judgments/export").text, api.runtime.load("u1").state

        effect = effect_of(api.runtime, "u1", possible[kind])

        assert (api.request("GET", "/v1/users/u1/judgments/export").text, api.runtime.load("u1").state) == stored
        possible[kind](replace(api.runtime, journal=(journal := [])))
        rebuild_next(api.runtime)
        made.append(kind)
        for shift in chance.sample(effect.shifts, min(8, len(effect.shifts))):
            assert outcome(shift.flow, shift.role, shift.key_id)[0] == shift.after, (kind, shift)
        moved = {flow: after for flow in FLOWS if (after := outcome(flow)[0]) != before[flow][0]}
        assert moved == {each.flow: each.after for each in effect.shifts if each.flow in FLOWS and not each.key_id}, (
            kind
        )
        if any(before[flow] in (("deny", "exact"), ("deny", "implied")) for flow in moved):
            assert effect.lifted.count, kind
        closed = {id: status for id, status in waiting().items() if questions[id] == "pending" != status}
        assert closed == {each.id: each.status for each in effect.settled}, kind
    assert len(set(made)) == 10


def test_a_preview_raises_what_the_change_would(api):
    with pytest.raises(ArielError):
        effect_of(api.runtime, api.user(), partial(pins.remove_pin, user_id="u1", pin_id="0"))
