"""What the built-in norms make of a term as an agent would write it."""

import pytest

from ariel.norms.load import load_norms

NORMS = load_norms()
DATA, ROLES, PURPOSES = NORMS.data_types, NORMS.roles, NORMS.purposes


def read(vocabulary, typed):
    return vocabulary.read(vocabulary.name(typed))


@pytest.mark.parametrize(
    ("vocabulary", "typed", "name"),
    [
        (DATA, "SSN", "social security number"),
        (DATA, "my SSN", "social security number"),
        (DATA, "The user\u2019s own phone_number", "phone number"),
        (DATA, "phone numbers", "phone number"),
        (DATA, "your home address details", "home address"),
        (DATA, "licence plate", "license plate"),
        (ROLES, "my doctor", "doctor"),
        (ROLES, "an airline", "airline"),
        (ROLES, "neighbors", "neighbour"),
        (PURPOSES, "a refund", "refund"),
    ],
)
def test_aliases_plurals_and_leading_words_do_not_matter(vocabulary, typed, name):
    assert vocabulary.name(typed) == name
    assert read(vocabulary, typed).known


@pytest.mark.parametrize("typed", ["city, SSN", "my ssn and my city", "city/ssn", "city & ssn", "city (including SSN)"])
def test_a_list_is_as_sensitive_as_its_worst_member(typed):
    listed, worst = read(DATA, typed), read(DATA, "ssn")
    assert listed.known
    assert listed.members == {"city", "social security number"}
    assert (listed.level, listed.concerns) == (worst.level, worst.concerns)
    assert listed.level > read(DATA, "city").level


def test_a_list_is_as_unknown_as_its_least_known_member():
    harmless, risky = read(DATA, "city, qx"), read(DATA, "ssn, qx")
    assert (harmless.known, harmless.level) == (False, None)
    assert (risky.known, risky.level) == (False, read(DATA, "ssn").level)
    assert "government id" in risky.concerns
    assert "social security number" in risky.touches - risky.parts


@pytest.mark.parametrize(
    ("vocabulary", "typed", "plain"),
    [
        (ROLES, "former doctor", "doctor"),
        (ROLES, "partners of my bank", "bank"),
        (ROLES, "not my doctor", "doctor"),
        (ROLES, "someone else's lawyer", "lawyer"),
        (ROLES, "someone claiming to be my bank", "bank"),
        (PURPOSES, "without explicit consent", "with explicit consent"),
        (PURPOSES, "not an emergency", "emergency"),
        (PURPOSES, "isn't encrypted", "encrypted"),
        (DATA, "someone else's phone number", "phone number"),
        (DATA, "unredacted receipt", "receipt"),
    ],
)
def test_a_negation_or_qualifier_never_inherits_the_safe_reading(vocabulary, typed, plain):
    assert vocabulary.name(typed) != vocabulary.name(plain)
    assert read(vocabulary, typed).level > read(vocabulary, plain).level


def test_a_word_inside_a_longer_term_can_only_make_it_riskier():
    assert read(ROLES, "qx doctor").level is None
    risky = read(DATA, "qx password")
    assert (risky.known, risky.level) == (False, read(DATA, "password").level)
    assert "credentials" in risky.concerns


def test_a_purpose_that_rules_out_a_risk_does_not_accept_it():
    assert "marketing" in read(PURPOSES, "marketing").covers
    for purpose in "booking, no marketing", "opt out of marketing":
        assert not read(PURPOSES, purpose).covers


@pytest.mark.parametrize(
    "address", ["doctor@clinic.example", "my-bank.example", "the doctor.example", "https://bank.example", "+1 555 0100"]
)
def test_an_address_is_only_itself_whatever_words_it_holds(address):
    assert ROLES.name(address.upper()) == address
    assert (read(ROLES, address).known, read(ROLES, address).level) == (False, None)
