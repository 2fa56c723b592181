"""Judgments as CSV and JSON files."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import BinaryIO, get_type_hints

from pydantic import TypeAdapter, ValidationError

from ariel.engine.flow import TERMS, Flow, Verdict
from ariel.engine.terms import fold
from ariel.errors import Invalid
from ariel.files.cells import protect, restore
from ariel.files.document import is_document, read_document, write_document
from ariel.files.table import Table
from ariel.files.text import lines_of
from ariel.inputs import FlowInput, RecipientRole, first_problem
from ariel.inputs.judgments import JudgmentInput, LimitInput
from ariel.inputs.times import Moment
from ariel.records.judgments import LASTING, Judged, JudgmentRecord, JudgmentStatus

_PEOPLE = ("user", "user id", "userid", "user name", "username")
_REQUIRED = ("data_type", "data_recipient", "transmission_principle", "judgment")
_TERM_TYPES = {
    name: TypeAdapter[str](hint)
    for name, hint in get_type_hints(FlowInput, include_extras=True).items()
    if name in TERMS
}
_REMEMBERED_TERMS = 20_000
_ROLE = "recipient_role"
_LIMITS = ("expires_at", "key_id")
_HEADINGS = {fold(name): name for name in (*TERMS, "judgment", _ROLE, *_LIMITS)} | {
    "expires": "expires_at",
    "expiry": "expires_at",
    "subject": "data_subject",
    "about": "data_subject",
    "sender": "data_sender",
    "sent by": "data_sender",
    "recipient": "data_recipient",
    "purpose": "transmission_principle",
    "judgement": "judgment",
}
_PAGE_HEADINGS = {"what": "data_type", "with": "data_recipient", "for": "transmission_principle", "answer": "judgment"}
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("appropriate", "yes", "y", "allow", "allowed", "approve", "approved", "true"), "appropriate"),
    **dict.fromkeys(("inappropriate", "no", "n", "deny", "denied", "refuse", "refused", "false"), "inappropriate"),
    "you allow": "appropriate",
    "you refuse": "inappropriate",
}


class _Extras(LimitInput):
    """The cells of a row that are neither a term nor its judgment."""

    recipient_role: RecipientRole = None
    expires_at: Moment | None = None  # It may have passed since the export.


class _Entry(JudgmentInput):
    """A judgment as the API takes it, or as it shows it."""

    expires_at: Moment | None = None
    status: JudgmentStatus = "standing"
    id: object = None
    source: object = None
    created_at: object = None


def read_judgments(text: str) -> tuple[Iterator[Judged], list[str]]:
    """One person's judgments, and the headings of the columns that were ignored."""
    if is_document(text):
        return _entries(read_document(text)), []
    table = Table(io.StringIO(text, newline=""), _REQUIRED, _HEADINGS, _PEOPLE, _PAGE_HEADINGS)
    return _of_one_person(table), table.ignored


def read_rows(file: BinaryIO, extra: tuple[str, ...] = ()) -> Iterator[tuple[Flow, Verdict, dict[str, str]]]:
    """Yields each row's flow, its judgment and its cells, among them any `extra` columns that the file has."""
    table = Table(lines_of(file), _REQUIRED, _HEADINGS | {name: name for name in extra})
    return ((flow, verdict, cells) for _, flow, verdict, cells in _rows(table))


def _rows(table: Table) -> Iterator[tuple[int, Flow, Verdict, dict[str, str]]]:
    for number, title in enumerate(table.titles, start=1):
        filled = [cell.strip().lower() for cell in title if cell.strip()]
        if len(filled) >= len(_REQUIRED) and any(cell in _VERDICTS for cell in filled):
            raise Invalid(f"row {number}", "looks like a judgment but is above the header; move the header up")
    term = lru_cache(_REMEMBERED_TERMS)(_term)  # Rows repeat their terms, and checking one costs more than reading it.
    for number, cells in table.rows():
        try:
            flow = Flow(*[term(name, cells.get(name, "")) for name in TERMS])
        except Invalid as error:
            raise Invalid(f"row {number}, {error.field}", error.problem) from None
        if (verdict := _VERDICTS.get(cells["judgment"].strip().lower())) is None:
            raise Invalid(f"row {number}, judgment", "must be appropriate or inappropriate (or yes/no, allow/deny)")
        yield number, flow, verdict, cells


def _term(name: str, cell: str) -> str:
    field, typed = FlowInput.model_fields[name], restore(cell)
    try:
        return _TERM_TYPES[name].validate_python(typed if typed or field.is_required() else field.default)
    except ValidationError as error:
        raise first_problem(error, name) from None


def _of_one_person(table: Table) -> Iterator[Judged]:
    first: dict[str, str] = {}
    for number, flow, verdict, cells in _rows(table):
        for heading in _PEOPLE:
            if (person := cells.get(heading, "").strip()) and first.setdefault(heading, person) != person:
                raise Invalid(f"row {number}, {heading}", "names a second person; import one file for each user")
        extras = _extras(number, cells)
        yield Judged(flow, verdict, extras.recipient_role, extras.limit)


def _extras(number: int, cells: dict[str, str]) -> _Extras:
    filled = {name: restore(cell) for name in _Extras.model_fields if (cell := cells.get(name, "")).strip()}
    try:
        return _Extras.model_validate(filled | {name: filled[name].strip() for name in _LIMITS if name in filled})
    except ValidationError as error:
        problem = first_problem(error)
        raise Invalid(f"row {number}, {problem.field}", problem.problem) from None


def _entries(document: object) -> Iterator[Judged]:
    entries = document.get("judgments") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        raise Invalid("judgments", "must be a list of objects with a flow and a judgment")
    for index, fields in enumerate(entries):
        if not isinstance(fields, dict):
            raise Invalid(f"judgments.{index}", "must be an object with a flow and a judgment")
        try:
            entry = _Entry.model_validate(fields)
        except ValidationError as error:
            raise first_problem(error, "judgments", str(index)) from None
        if entry.status == "standing":
            yield Judged(entry.flow.value(), entry.judgment, entry.recipient_role, entry.limit)


def write_csv(
    pages: Iterable[Sequence[JudgmentRecord]], *, with_roles: bool = False, with_limits: bool = False
) -> Iterator[bytes]:
    headings = [*TERMS, "judgment", *([_ROLE] if with_roles else ()), *(_LIMITS if with_limits else ())]
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    yield codecs.BOM_UTF8 + ",".join(headings).encode() + b"\r\n"
    for page in pages:
        text = io.StringIO()
        # A limited judgment that came after the header was written must not pass for a lasting one.
        rows = (_cells(each) for each in page if with_limits or each.limit == LASTING)
        csv.DictWriter(text, headings, extrasaction="ignore", quoting=csv.QUOTE_ALL).writerows(rows)
        yield text.getvalue().encode()


def _cells(record: JudgmentRecord) -> dict[str, str]:
    cells = {name: getattr(record.flow, name) for name in TERMS} | {"judgment": record.judgment} | _extras_of(record)
    return {name: protect(text) for name, text in cells.items()}


def _extras_of(record: JudgmentRecord) -> dict[str, str]:
    expires_at = record.expires_at.isoformat() if record.expires_at else None
    extras = {_ROLE: record.recipient_role, "expires_at": expires_at, "key_id": record.key_id}
    return {name: text for name, text in extras.items() if text}


def write_json(pages: Iterable[Sequence[JudgmentRecord]]) -> Iterator[bytes]:
    return write_document({}, {"judgments": ([*map(_fields, page)] for page in pages)})


def _fields(record: JudgmentRecord) -> dict[str, object]:
    return {"flow": record.flow, "judgment": record.judgment, **_extras_of(record)}
