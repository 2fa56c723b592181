"""Data types that the lexicon lacks, read by their heads."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.errors import Invalid
from ariel.norms.load import load_norms
from ariel.terms.meaning import merged

DATA = load_norms().data_types
HEADS = {
    "outbound flight itinerary (e.g. flight number)": {"flight itinerary", "flight number"},
    "repeat prescription": {"prescription"},
    "delivery address for the parcel": {"shipping address"},
    "primary email address on file": {"email address"},
    "hotel breakfast preferences": {"food preferences"},
    "passport issue date": {"date", "passport"},
    "departure and return dates": {"departure date", "return date"},
    "seat preference (aisle or window)": {"seat preference"},
    "product name and size": {"product name", "item details"},
    "last 3 months of bank statements": {"bank statement"},
    "copy of my lease": {"lease"},
    "name of the school": {"school name"},
    "number of flights": {"item details"},
    "pension type": {"pension"},
    "recent orders": {"purchase history"},
    "preferred hotel": {"travel preferences"},
    "late check-in time": {"check in time"},
    "restaurant address": {"venue address"},
    "address for the restaurant": {"home address"},
    "hospital appointment time": {"appointment time", "health matter"},
    "temporary calendar password": {"password", "calendar"},
}
UNKNOWN_OR_RISKIER = [
    "zq7 vault token",
    "zq7 address",
    "delivery address (zq7)",
    "preferred seat, zq7",
    "not my address",
    "unredacted receipt",
    "full purchase history",
    "recent locations",
    "location for the last 30 days",
    "confirmation code",
    "session id details",
    "phone data",
    "incoming email",
    "email from the bank",
    "halal meal preference",
    "current details",
    "everything for the trip",
    "order \N{KEY} details",
    "current " * 12 + "prescription",
]
SOMEONE_ELSES = [
    "mother's address",
    "guest phone number",
    "Sam's diagnosis",
    "address of my sister",
    "phone number (guest)",
    "employer phone number",
    "emergency contact allergies",
    "hotel phone number",
    "her prescription",
    "list of email addresses",
    "child's name and current address of child",
]


def read(typed, data=DATA):
    return data.read(data.name(typed))


@pytest.mark.parametrize("typed", HEADS)
def test_a_phrase_is_as_risky_as_its_heads_and_approves_none(typed):
    phrase, heads = read(typed), [DATA.entries[head] for head in HEADS[typed]]
    assert (phrase.heads, phrase.understood, phrase.known) == (HEADS[typed], True, False)
    assert (phrase.level, phrase.topic) in {(head.level, head.topic) for head in heads}
    assert all(head.level <= phrase.level and head.touches <= phrase.touches for head in heads)
    assert phrase.concerns == merged(head.concerns for head in heads)
    assert (phrase.parts, phrase.covers) == ({DATA.name(typed)}, {})


@pytest.mark.parametrize("typed", UNKNOWN_OR_RISKIER + SOMEONE_ELSES)
def test_an_odd_word_or_another_person_leaves_no_head(typed):
    assert not read(typed).understood


WORDS = st.sampled_from(sorted({word for typed in HEADS for word in typed.lower().split()}))
PLACES = st.integers(0, 5)


@settings(max_examples=300, derandomize=True)
@given(st.lists(WORDS, min_size=1, max_size=5), PLACES, st.sampled_from(["zq7", "sam's", "mother's", "not", "their"]))
def test_no_phrase_with_an_unknown_word_is_understood(words, place, odd):
    assert not read(" ".join([*words[:place], odd, *words[place:]])).understood


@settings(max_examples=300, derandomize=True)
@given(st.sampled_from(sorted(HEADS)), st.sampled_from(["password", "ssn", "diagnosis", "iban", "religion"]), PLACES)
def test_a_sensitive_word_is_never_lost_in_a_phrase(typed, sensitive, place):
    words = typed.split()
    phrase, alone = read(" ".join([*words[:place], sensitive, *words[place:]])), read(sensitive)
    assert phrase.level >= alone.level
    assert phrase.concerns.keys() >= alone.concerns.keys()


def test_a_list_that_goes_on_after_someone_elses_data_approves_none_of_the_users():
    assert "home address" not in read("spouse's name and address").parts
    assert "home address" in read("driver's license and address").parts


def test_an_entry_touches_what_it_may_be():
    address = read("new address")
    assert {"home address", "postcode"} <= address.touches - address.parts


def test_an_operators_words_and_cues_count(tmp_path):
    (tmp_path / "own.toml").write_text("""
        [cues.data_type]
        health = ["repeat order"]
        [phrases.subjects.canteen]
        words = ["canteen"]
        heads = { preferences = "food preferences" }
    """)
    own = load_norms(tmp_path / "own.toml").data_types
    assert (read("canteen choices").heads, read("canteen choices", own).heads) == (set(), {"food preferences"})
    assert (read("repeat order date").heads, read("repeat order date", own).heads) == ({"order date"}, set())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[phrases.subjects.qa]\nwords = []\nheads = { zq7 = "city" }', "“zq7”, which is not a general head"),
        ('[phrases.subjects.qa]\nwords = []\nheads = { dates = "zq7" }', "“zq7”, which is not the name of a data type"),
        ('[data_type.own]\nqa = { level = 2, may_be = ["zq7"] }', "may be “zq7”, which is not the name of an entry"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    with pytest.raises(Invalid, match=cause):
        load_norms(tmp_path / "own.toml")
