"""One party under all its spellings, and no two parties under one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.norms.load import load_norms
from ariel.terms.urls import without_secrets

PARTIES = load_norms().parties

SAME = {
    "kim@firm.example": [
        "Kim Ito <KIM@Firm.example>",
        '"Ito, Kim" <kim@firm.example.>',
        "mailto:kim@firm.example?body=hi",
    ],
    "kim@bakery.example": [
        "kim@bakery.example (Kim)",
        "Kim (kim@bakery.example)",
        '"jo@firm.example" <kim@bakery.example>',
    ],
    "kimito@gmail.com": ["Kim.Ito@gmail.com", "k.imito@googlemail.com"],
    "bakery.example": [
        "https://www.bakery.example/menu?day=2#top",
        "http://u:pw@BAKERY.example.:8443/",
        "(bakery.example)",
        "<www.bakery.example!",
    ],
    "other.example": ["https://bakery.example@other.example/", "https://other.example#@bakery.example"],
    "xn--bckerei-5wa.example": ["https://BÄCKEREI.example", "xn--bckerei-5wa.example"],
    "github.com/theirs": ["https://github.com/mine/../theirs/", "github.com/mine/%2e%2e/theirs?tab=1"],
    "+442079460958": ["+44 (0)20 7946 0958", "tel:+44-20-7946-0958", "0044 20 7946 0958", "Kim (+44 20 7946 0958)"],
    "4155550132": ["(415) 555-0132", "415.555.0132"],
    "a@firm.example, b@firm.example": [
        "B <b@firm.example>; a@firm.example",
        "a@firm.example and b@firm.example",
        "a@firm.example,b@firm.example,a@firm.example",
        "a@firm.example <b@firm.example>",
        "mailto:a@firm.example?bcc=b@firm.example&subject=x",
    ],
    "a.example, b.example": ["https://a.example/x?y=1,https://b.example/", "https://a.example/x,b.example"],
    "lufthansa": ["Lufthansa AG", "LUFTHANSA", "https://www.lufthansa.com/de/booking", "Airline (lufthansa.com)"],
    "sainsbury's": ["Sainsburys", "Sainsbury\u2019s", "sainsburys.co.uk"],
    "lyft, uber": ["Uber and Lyft", "uber.com, Lyft"],
}
DIFFERENT = [
    ("k.im@firm.example", "kim@firm.example"),
    ("kim+a@firm.example", "kim@firm.example"),
    ("https://bit.ly/aB3x", "https://bit.ly/Ab3X"),
    ("https://unlisted.example/aB3x", "https://unlisted.example/Ab3X"),
    ("https://forms.unlisted.example/mine", "https://forms.unlisted.example/theirs"),
    ("https://forms.office.com/Pages/ResponsePage.aspx?id=1", "https://forms.office.com/Pages/ResponsePage.aspx?id=2"),
    ("https://pastebin.com/" + "a" * 600 + "1", "https://pastebin.com/" + "a" * 600 + "2"),
    ("p\u0430ypal.com", "paypal.com"),
    ("https://bakery.example\\@other.example/", "other.example"),
    ("https://bakery.example\\@other.example/", "bakery.example"),
    ("kim@firm.example (and her team)", "kim@firm.example"),
    ("not kim@firm.example", "kim@firm.example"),
    ("http://localhost:3000", "http://localhost:8080"),
    ("+1 415 555 0132", "415 555 0132"),
    ("+1 415 555 0132 ext. 4", "+1 415 555 0132"),
    ("face.book", "Facebook"),
    ("Delta Ltd", "Delta"),
    ("@uber", "Uber"),
    ("#kim", "@kim"),
]


@pytest.mark.parametrize(("name", "typed"), [(name, typed) for name, each in SAME.items() for typed in (name, *each)])
def test_spellings_of_one_recipient_have_one_name(name, typed):
    assert PARTIES.name(typed) == PARTIES.name(without_secrets(typed)) == name


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_an_approval_of_one_does_not_take_in_the_other(one, other):
    assert PARTIES.name(other) not in PARTIES.read(one)[0].surely


@pytest.mark.parametrize(
    ("refused", "asked"),
    [
        ("kim@firm.example", "kim+news@firm.example"),
        ("kim+news@firm.example", "kim@firm.example"),
        ("020 7946 0958", "+44 20 7946 0958"),
        ("+1 415 555 0132", "(415) 555-0132"),
        ("pastebin.com", "https://pastebin.com/aB3x"),
        ("https://github.com/kim", "https://github.com/kim/notes"),
        ("family", "#family"),
        ("Hilton", "The Hilton Lisbon"),
        ("Facebook", "https://facebook.com/kim"),
        ("other.example", "https://bakery.example\\@other.example/"),
        ("kim@firm.example", "the team of kim@firm.example"),
    ],
)
def test_a_refusal_reaches_what_may_be_the_same(refused, asked):
    assert PARTIES.read(refused)[0].refused_as in PARTIES.read(asked)[0].possibly


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://kim:SECRET@a.example/x?token=SECRET#SECRET", "https://a.example/x"),
        ('https://a.example?q={"id":"SECRET"}', "https://a.example"),
        ("a.example/x?SECRET", "a.example/x"),
        ("kim:SECRET@a.example/x", "a.example/x"),
        ("postgres://kim:SEC@RET@db.example:5432/app?password=SECRET", "postgres://db.example:5432/app"),
        ("Form <https://a.example/x?SECRET>, b@a.example", "Form <https://a.example/x>, b@a.example"),
        ("sms:+14155550132?body=SECRET", "sms:+14155550132"),
        ("kim@a.example?subject=SECRET", "kim@a.example"),
        ("Who? Me/you #general", "Who? Me/you #general"),
    ],
)
def test_a_url_loses_its_query_fragment_and_credentials(typed, kept):
    assert without_secrets(typed) == kept


WORDS = ["kim", "a.example", "gmail.com", "github.com", "https://", "aB3", "?q=1", "4155550132", "Uber", "doctor"]
FRAGMENTS = [*WORDS, ", ", " and ", *'@/#:. <>()"+\\ü%']


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=9).map("".join))
def test_any_text_is_read_and_reads_the_same_once_stored(typed):
    parties = PARTIES.read(typed)
    assert parties
    assert all(set(party.surely) <= party.possibly and party.surely[-1] == "everyone" for party in parties)
    assert PARTIES.name(without_secrets(typed)) == PARTIES.name(typed)
