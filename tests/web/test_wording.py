from typing import get_args

from ariel.engine.ruling import Reason
from ariel.records.judgments import Source
from ariel.web import wording


def test_every_reason_and_source_has_plain_words():
    assert (set(wording.REASONS), set(wording.SOURCES)) == (set(get_args(Reason)), set(get_args(Source)))


def test_only_marks_stacked_past_any_scripts_need_are_spelt_out():
    assert wording.revealed("e\u0323\u0302 a" + "\u0301" * 4) == "e\u0323\u0302 a" + "\u0301" * 3 + "[U+0301]"
