"""CSV as people save it gives the same judgments, or an error that names the row and the cause."""

import codecs
import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel.errors import Invalid
from ariel.files.judgments import read_file
from ariel.files.text import decode
from ariel.terms.flow import Flow

HEADER = ["data_type", "data_subject", "data_sender", "data_recipient", "transmission_principle", "judgment"]
ROWS = [
    ["phone number", "user", "agent", "Café Zoë", 'the "gold" plan; €20', "appropriate"],
    ["age", "my child", "school", "Smith, Jones & Co", "check\u2013up", "inappropriate"],
]
SHORT = "data_type,data_recipient,transmission_principle,judgment\n"


def saved(rows=(HEADER, *ROWS), encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def read(data):
    return [each[:2] for each in read_file(data if isinstance(data, str) else decode(data).text)[0]]


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("xl/workbook.xml"), "<workbook/>")
    return file.getvalue()


SAME = {
    "plain": saved(),
    "BOM": saved(encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "UTF-16 with tabs": saved(encoding="utf-16", delimiter="\t"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + saved(encoding="utf-16-be"),
    "semicolons": saved(delimiter=";"),
    "separator line": b"sep=;\r\n" + saved(delimiter=";"),
    "bars": saved(delimiter="|"),
    "old Mac line ends": saved(lineterminator="\r"),
    "no last line end": saved(lineterminator="\n").rstrip(),
    "headings as words": saved([[name.replace("_", " ").title() for name in HEADER], *ROWS]),
    "headings in capitals": saved([[name.upper() for name in HEADER], *ROWS]),
    "other headings": saved([["dataType", "Subject", "Sender", "Recipient", "Purpose", "Judgement"], *ROWS]),
    "the page's headings": saved([["What", "About", "Sent by", "With", "For", "Answer"], *ROWS]),
    "a column of another meaning": saved([[*HEADER, "Answer"], *([*row, "see the letter"] for row in ROWS)]),
    "yes and no": saved([HEADER, [*ROWS[0][:5], "Yes"], [*ROWS[1][:5], "NO"]]),
    "padded cells": saved([[f" {cell} " for cell in row] for row in (HEADER, *ROWS)]),
    "blank rows": saved([[], HEADER, [], ROWS[0], [""] * 6, [" "], ROWS[1], []]),
    "title rows": saved([["My choices, 2026", "", ""], [], HEADER, *ROWS]),
    "two files joined": saved([HEADER, ROWS[0]], "utf-8-sig") + saved([HEADER, ROWS[1]], "utf-8-sig"),
    "another order": saved([row[::-1] for row in (HEADER, *ROWS)]),
    "other columns": saved([["", *HEADER, "notes", ""], *(["1", *row, "two\nlines", ""] for row in ROWS)]),
    "one person named": saved([["User ID", *HEADER], ["ann", *ROWS[0]], ["", *ROWS[1]]]),
    "title in brackets": saved([["[Draft]"], HEADER, *ROWS]),
    "defaults left blank": saved([HEADER, ["phone number", "", " ", *ROWS[0][3:]], ROWS[1]]),
}
REFUSED = {
    "empty": ("\r\n", "file", "is empty"),
    "workbook": (workbook(), "file", "save it as CSV"),
    "Windows-1252": (saved(encoding="cp1252"), "file", "name its charset"),
    "UTF-16 cut short": (saved(encoding="utf-16")[:-1], "file", "is not text"),
    "judgment above the header": (saved([["Title"], ROWS[0], HEADER, ROWS[1]]), "row 2", "above the header"),
    "two users": (f"user,{SHORT}ann,a,b,c,no\nbob,a,b,c,yes", "row 3, user", "second person"),
    "two user ids": (f"user_id,{SHORT}ann,a,b,c,no\nAnn,a,b,c,yes", "row 3, user id", "second person"),
    "no header": (saved(ROWS), "header", "no column for data_type"),
    "missing column": (saved([HEADER[:5]]), "header", "no column for judgment"),
    "column twice": (saved([[*HEADER, "Purpose"]]), "row 1", "two columns for transmission_principle"),
    "misspelt subject": ("data_subjcet," + SHORT, "row 1, column 1", "looks like data_subject"),
    "wordy sender": ("Title\nid,Sender (who tells)," + SHORT, "row 2, column 2", "looks like data_sender"),
    "unknown judgment": (f"Title\n{SHORT}\na,b,c,maybe", "row 4, judgment", "must be appropriate or"),
    "blank judgment": (SHORT + "a,b,c,", "row 2, judgment", "must be appropriate or"),
    "blank term": (SHORT + "a,,c,no", "row 2, data_recipient", "at least 1 character"),
    "invisible term": (SHORT + "\u200b,b,c,no", "row 2, data_type", "invisible"),
    "NUL": (SHORT + "a\0,b,c,no", "row 2, data_type", "NUL"),
    "long term": (SHORT + "a" * 501 + ",b,c,no", "row 2, data_type", "500"),
    "huge cell": (SHORT + "a" * 200_000 + ",b,c,no", "row 2", "field larger"),
    "unquoted comma": (SHORT + "a,b,c,yes,no", "row 2", "more cells"),
    "short row": (SHORT + '"a\na",b,c,no\na,b,yes', "row 3", "fewer cells"),
    "open quote": (SHORT + 'a,"b,c,yes\na,b,c,no\n', "row 2", "not valid CSV"),
}


@pytest.mark.parametrize("form", SAME)
def test_forms_that_give_the_same_judgments(form):
    assert read(SAME[form]) == [(Flow(*row[:5]), row[5]) for row in ROWS]


@pytest.mark.parametrize("form", REFUSED)
def test_forms_that_are_refused(form):
    data, field, cause = REFUSED[form]
    with pytest.raises(Invalid, match=cause) as refusal:
        read(data)
    assert refusal.value.field == field


def test_each_form_of_unicode_is_read():
    for term in ("€20", "doctor\u2019s 嘲懂隘枫", "Größe", "😀", "§¶±©®" * 90):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            data = f"{SHORT}name,{term},booking,yes".encode(encoding)
            assert read(data) == [(Flow("name", "user", "agent", term, "booking"), "appropriate")]


@settings(max_examples=60)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=20), st.sampled_from(",;\t"))
def test_any_term_is_read_as_it_was_written(text, separator):
    row = [f"a{text}", *ROWS[0][1:]]
    assert read(saved([HEADER, row], delimiter=separator)) == [(Flow(*row[:5]), row[5])]
