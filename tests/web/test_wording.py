from typing import get_args

import pytest

from ariel.engine.ruling import Reason
from ariel.records.judgments import Source
from ariel.web import wording
from ariel.web.revealing import revealed


def test_every_reason_and_source_has_plain_words():
    assert (set(wording.REASONS), set(wording.SOURCES)) == (set(get_args(Reason)), set(get_args(Source)))


def test_a_source_is_one_plain_word():
    assert all(word.istitle() for word in wording.SOURCES.values())


def test_only_marks_stacked_past_any_scripts_need_are_spelt_out():
    assert revealed("e\u0323\u0302 a" + "\u0301" * 4) == "e\u0323\u0302 a" + "\u0301" * 3 + "[U+0301]"


def tags(letters):
    return "".join(chr(0xE0000 + ord(letter)) for letter in letters)


@pytest.mark.parametrize(
    "ordinary",
    [
        "\u2764\ufe0f 1\ufe0f\u20e3 \U0001fa77",
        "\U0001f469\U0001f3fd\u200d\u2695\ufe0f \U0001f3f3\ufe0f\u200d\U0001f308",
        "\U0001f3f4" + tags("gbsct\x7f"),
        "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645\u200f",
        "\u0915\u094d\u200d\u0937",
    ],
)
def test_emoji_and_joining_scripts_are_shown_as_written(ordinary):
    assert revealed(ordinary) == ordinary


@pytest.mark.parametrize(
    ("hiding", "codes"),
    [
        ("ba\u200cnk a\ufe0f b\u200d\u2764 c\u200f", 4),
        ("\u2764\ufe0f\ufe0f\ufe01\u200d", 3),
        ("\U0001f3f4" + tags("secret\x7f"), 7),
        ("\u0645\u200c\u200c\u200d\u062e\u202e\u0645\u200b", 4),
    ],
)
def test_the_same_characters_are_spelt_out_where_they_could_hide_something(hiding, codes):
    assert revealed(hiding).count("[U+") == codes
