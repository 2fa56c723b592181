import pytest
from hypothesis import given
from hypothesis import strategies as st

from ariel.terms.folding import fold


@pytest.mark.parametrize(
    "typed", ["Phone Number", "  phone_number ", "phone-number", "phone\u200b \t number", "\uff50hone\u00a0number"]
)
def test_spelling_does_not_matter(typed):
    assert fold(typed) == "phone number"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("my-bank.example", "my_bank.example"),
        ("a-b@mail.example", "a_b@mail.example"),
        ("bank.example", "\uff42ank.example"),
        ("bank.example", "ba\u200bnk.example"),
        ("+1 555-010-0100", "+1 555 010 0100"),
    ],
)
def test_an_address_loses_only_its_case(one, other):
    assert fold(one) != fold(other)
    assert fold(one.upper()) == fold(one)


@given(st.text("aB_- \u200b\u00e9\u0301\u00df.@1"))
def test_folding_twice_changes_nothing(term):
    assert fold(fold(term)) == fold(term)
