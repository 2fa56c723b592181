"""Judgments as CSV and JSON files."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from pydantic import TypeAdapter, ValidationError

from ariel.engine.flow import TERMS, Flow, Verdict
from ariel.engine.terms import fold
from ariel.errors import Invalid
from ariel.files.cells import protect, restore
from ariel.files.document import is_document, read_document, write_document
from ariel.files.table import Table
from ariel.files.text import decode
from ariel.inputs import FlowInput, Name, first_problem
from ariel.inputs.judgments import JudgmentInput
from ariel.records.judgments import Judged, JudgmentRecord, JudgmentStatus

_PEOPLE = ("user", "user id", "userid", "user name", "username")
_REQUIRED = ("data_type", "data_recipient", "transmission_principle", "judgment")
_OPTIONAL = ("data_subject", "data_sender")
_ROLE = "recipient_role"
_HEADINGS = {fold(name): name for name in (*TERMS, "judgment", _ROLE)} | {
    "subject": "data_subject",
    "about": "data_subject",
    "sender": "data_sender",
    "sent by": "data_sender",
    "recipient": "data_recipient",
    "purpose": "transmission_principle",
    "judgement": "judgment",
}
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("appropriate", "yes", "y", "allow", "allowed", "approve", "approved", "true"), "appropriate"),
    **dict.fromkeys(("inappropriate", "no", "n", "deny", "denied", "refuse", "refused", "false"), "inappropriate"),
}
_ROLE_NAME = TypeAdapter[str](Name)


class _Entry(JudgmentInput):
    """A judgment as the API takes it, or as it shows it."""

    status: JudgmentStatus = "standing"
    id: object = None
    source: object = None
    created_at: object = None


def read_judgments(data: bytes) -> tuple[Iterator[Judged], list[str]]:
    """One person's judgments, and the headings of the columns that were ignored."""
    text = decode(data)
    if is_document(text):
        return _entries(read_document(text)), []
    table = Table(text, _REQUIRED, _HEADINGS, _PEOPLE)
    return _of_one_person(table), table.ignored


def read_rows(data: bytes, extra: tuple[str, ...] = ()) -> Iterator[tuple[Flow, Verdict, dict[str, str]]]:
    """Yields each row's flow, its judgment and its cells, among them any `extra` columns that the file has."""
    table = Table(decode(data), _REQUIRED, _HEADINGS | {name: name for name in extra})
    return ((flow, verdict, cells) for _, flow, verdict, cells in _rows(table))


def _rows(table: Table) -> Iterator[tuple[int, Flow, Verdict, dict[str, str]]]:
    for number, title in enumerate(table.titles, start=1):
        filled = [cell.strip().lower() for cell in title if cell.strip()]
        if len(filled) >= len(_REQUIRED) and any(cell in _VERDICTS for cell in filled):
            raise Invalid(f"row {number}", "looks like a judgment but is above the header; move the header up")
    for number, cells in table.rows():
        terms = {name: restore(cells[name]) for name in TERMS if name in cells}
        try:
            flow = FlowInput(**{name: term for name, term in terms.items() if term or name not in _OPTIONAL})
        except ValidationError as error:
            problem = first_problem(error)
            raise Invalid(f"row {number}, {problem.field}", problem.problem) from None
        if (verdict := _VERDICTS.get(cells["judgment"].strip().lower())) is None:
            raise Invalid(f"row {number}, judgment", "must be appropriate or inappropriate (or yes/no, allow/deny)")
        yield number, flow.value(), verdict, cells


def _of_one_person(table: Table) -> Iterator[Judged]:
    first: dict[str, str] = {}
    for number, flow, verdict, cells in _rows(table):
        for heading in _PEOPLE:
            if (person := cells.get(heading, "").strip()) and first.setdefault(heading, person) != person:
                raise Invalid(f"row {number}, {heading}", "names a second person; import one file for each user")
        yield Judged(flow, verdict, _role(number, restore(cells.get(_ROLE, ""))))


def _role(number: int, cell: str) -> str | None:
    try:
        return _ROLE_NAME.validate_python(cell) if cell.strip() else None
    except ValidationError as error:
        raise Invalid(f"row {number}, {_ROLE}", first_problem(error).problem) from None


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
            yield Judged(entry.flow.value(), entry.judgment, entry.recipient_role)


def write_csv(pages: Iterable[Sequence[JudgmentRecord]], *, with_roles: bool = False) -> Iterator[bytes]:
    headings = (*TERMS, "judgment", _ROLE) if with_roles else (*TERMS, "judgment")
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    yield codecs.BOM_UTF8 + ",".join(headings).encode() + b"\r\n"
    for page in pages:
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(_cells(each)[: len(headings)] for each in page)
        yield text.getvalue().encode()


def _cells(record: JudgmentRecord) -> list[str]:
    terms = (protect(getattr(record.flow, name)) for name in TERMS)
    return [*terms, record.judgment, protect(record.recipient_role or "")]


def write_json(pages: Iterable[Sequence[JudgmentRecord]]) -> Iterator[bytes]:
    return write_document({}, {"judgments": ([*map(_fields, page)] for page in pages)})


def _fields(record: JudgmentRecord) -> dict[str, object]:
    role = {_ROLE: record.recipient_role} if record.recipient_role else {}
    return {"flow": record.flow, "judgment": record.judgment, **role}
