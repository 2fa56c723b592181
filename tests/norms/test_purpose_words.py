"""What a purpose's words show without a model."""

import pytest

from ariel.norms.load import load_norms
from ariel.terms.purpose_words import RISKS
from ariel.terms.purposes import KINDS

NORMS = load_norms()


def read(purpose, norms=NORMS):
    return norms.purpose_words.read(norms.purposes.name(purpose))


def test_every_kind_and_risk_can_be_judged_by_its_name():
    assert {kind: read(kind).kind for kind in KINDS} == {kind: kind for kind in KINDS}
    assert {risk: read(risk).sure_risks for risk in RISKS} == {risk: {risk} for risk in RISKS}
    assert all(NORMS.purposes.name(name) == name for name in KINDS | RISKS)


def test_an_unknown_purpose_is_unread_and_may_be_of_any_kind():
    purpose = read("sort out the thing for tuesday")
    assert (purpose.read, purpose.kind, purpose.kinds) == (False, None, KINDS)


@pytest.mark.parametrize(
    "purpose",
    [
        "book a room, not used for marketing",
        "order without marketing emails",
        "if it is never sold or shared with third parties",
        "pay the bill, never without my consent",
        "deliver it, as long as my address is not stored",
        "book a table, not stored after the meal",
        "meet the marketing team",
        "sell my bike",
        "get the tracking number",
        "report a missing parcel",
    ],
)
def test_safeguards_and_harmless_phrases_show_no_risk(purpose):
    assert (read(purpose).risks, read(purpose).level) == (set(), None)


@pytest.mark.parametrize(
    ("purpose", "risk"),
    [
        ("book a room without my consent", "waived consent"),
        ("if it is not kept confidential", "onward sharing"),
        ("if the recording is never deleted", "keeping"),
        ("get a quote and pass my details on", "onward sharing"),
        ("not sold, used for marketing", "marketing"),
        ("track_my_location", "tracking"),
        ("order coffee; enter the prize draw", "surveys"),
    ],
)
def test_a_plain_risk_is_sure(purpose, risk):
    assert read(purpose).sure_risks == {risk}


@pytest.mark.parametrize(
    ("purpose", "risk"),
    [
        ("don't forget to send me deals", "marketing"),
        ("not only for marketing", "marketing"),
        ("never sold, except to friends of the firm", "sale"),
        ("not sold without my consent", "sale"),
        ("not for marketing, profiling or sale", "profiling"),
        ("unsubscribe from the newsletter", "marketing"),
        ("let the pharmacy keep my card", "keeping"),
        ("service improvement", "model training"),
    ],
)
def test_a_doubtful_risk_stops_an_allow_and_denies_nothing(purpose, risk):
    assert risk in read(purpose).risks
    assert not read(purpose).sure_risks


@pytest.mark.parametrize("purpose", ["sent but not encrypted", "not stored securely", "book a table for stalking her"])
def test_words_without_a_risk_can_still_raise_the_level(purpose):
    assert read(purpose).level >= 5


def test_an_operator_adds_kinds_cues_and_harmless_phrases(tmp_path):
    (tmp_path / "own.toml").write_text(
        '[purpose.own]\n"desk hire" = { level = 3, kind = "booking" }\n'
        '[cues.purpose]\ntracking = ["badge trail"]\n'
        '[purpose_words]\nharmless = ["marketing floor"]\n'
    )
    own = load_norms(tmp_path / "own.toml")
    assert read("desk hire", own).kind == "booking"
    assert read("a badge trail of the marketing floor", own).risks == {"tracking"}
