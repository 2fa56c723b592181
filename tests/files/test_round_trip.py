"""What is exported is imported unchanged, and no cell of it can run."""

import csv
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ariel.errors import Invalid
from ariel.files.export import write_csv, write_json
from ariel.files.judgments import read_file
from ariel.files.text import decode
from ariel.records import now
from ariel.records.judgments import JudgmentRecord
from ariel.terms.flow import Flow
from ariel.terms.folding import fold

AWKWARD = st.text("=+-@\uff1d'\"\t\r\n ,;|\xa0\ufeff\u2028\x85a07é", min_size=1, max_size=6)
TERM = (AWKWARD | st.text(st.characters(exclude_categories=["Cs"], min_codepoint=1), min_size=1, max_size=8)).filter(
    fold
)
JUDGED = st.tuples(st.builds(Flow, TERM, TERM, TERM, TERM, TERM), st.sampled_from(["appropriate", "inappropriate"]))
WORST = [
    (Flow("=1+1", "'=1", "\t@a", " a ", "a;=1\n+1"), "appropriate"),
    (Flow("'tis", "a '", "007", "'007", "\n" * 499 + "="), "inappropriate"),
]
ENTRY = {"flow": {"data_type": "a", "data_recipient": "b", "transmission_principle": "c"}, "judgment": "appropriate"}


def written(write, judged):
    records = [JudgmentRecord("id", flow, verdict, "standing", "direct", now()) for flow, verdict in judged]
    return b"".join(write([records[:1], [], records[1:]]))


def read(data):
    return [each[:2] for each in read_file(decode(data).text)[0] if each.status == "standing"]


@settings(max_examples=40)
@given(st.lists(JUDGED, max_size=3))
@example(WORST)
def test_terms_and_order_survive(judged):
    assert read(written(write_csv, judged)) == judged
    assert read(written(write_json, judged)) == judged


@settings(max_examples=40)
@given(st.lists(JUDGED, min_size=1, max_size=2))
@example(WORST)
def test_no_cell_is_a_formula_whichever_separator_opens_the_file(judged):
    text = written(write_csv, judged).decode("utf-8-sig")
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
            assert not [cell for cell in row if cell.strip().startswith(("=", "+", "-", "@", "\uff1d"))]


def test_the_csv_is_as_excel_wants_it_and_plain_terms_are_unmarked():
    data = written(write_csv, [(Flow("007", "'tis", "e-mail", "Zoë's", "-5%"), "appropriate")])
    assert data.startswith(b"\xef\xbb\xbfdata_type,")
    assert data.decode().endswith("""\r\n"'007","'tis","e-mail","Zoë's","'-5%","appropriate"\r\n""")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_may_be_a_bare_list_and_only_standing_entries_count(encoding):
    entries = [ENTRY, ENTRY | {"judgment": "inappropriate", "status": "revoked"}]
    assert read(json.dumps(entries).encode(encoding)) == [(Flow("a", "user", "agent", "b", "c"), "appropriate")]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (json.dumps({"judgments": [ENTRY]})[:-2], "file"),
        ('{"judgments": [], "judgments": []}', "file"),
        ('{"judgments":' + "[" * 100_000, "file"),
        (json.dumps({"items": [ENTRY]}), "judgments"),
        (json.dumps([ENTRY, 5]), "judgments.1"),
        (json.dumps([ENTRY | {"user_id": "u2"}]), "judgments.0.user_id"),
        (json.dumps([ENTRY | {"flow": ENTRY["flow"] | {"data_type": "\ud800"}}]), "judgments.0.flow.data_type"),
    ],
    ids=["cut short", "field twice", "deep", "no list", "no object", "unknown field", "surrogate"],
)
def test_json_that_is_refused(text, field):
    with pytest.raises(Invalid) as refusal:
        read(text.encode())
    assert refusal.value.field == field
