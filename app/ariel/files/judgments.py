"""Reads judgments from CSV, with the contacts, pins and settings that an export puts beside them."""

import io
from collections.abc import Callable, Iterator
from datetime import UTC, tzinfo
from functools import lru_cache
from typing import BinaryIO, get_type_hints

from pydantic import TypeAdapter, ValidationError

from ariel.errors import Invalid
from ariel.files.account import Brought, read_account
from ariel.files.cells import restore
from ariel.files.dates import end_of
from ariel.files.document import is_document, read_document
from ariel.files.table import Table
from ariel.files.text import lines_of
from ariel.inputs import FlowInput, RecipientRole, first_problem
from ariel.inputs.accounts import SettingsInput
from ariel.inputs.judgments import LimitInput
from ariel.inputs.ontologies import PinInput
from ariel.inputs.parties import PartyInput
from ariel.inputs.times import Moment
from ariel.records.judgments import Judged
from ariel.terms.flow import PARAMETERS, TERMS, Flow, Verdict
from ariel.terms.folding import fold

_PEOPLE = ("user", "user id", "userid", "user name", "username")
_REQUIRED = ("data_type", "data_recipient", "transmission_principle", "judgment")
_TERM_TYPES = {
    name: TypeAdapter[str](hint)
    for name, hint in get_type_hints(FlowInput, include_extras=True).items()
    if name in TERMS
}
_REMEMBERED_TERMS = 20_000
_ROLE, _DETAIL = "recipient_role", "detail"
_OTHER_ROWS = ("withdrawn", "contact", "pin", "setting")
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
_PAGE_HEADINGS = {
    "what": "data_type",
    "with": "data_recipient",
    "for": "transmission_principle",
    "answer": "judgment",
    "role": _ROLE,
    "key": "key_id",
    **dict.fromkeys(("until", "valid until", "ends", "end date", "expiry date", "expires on"), "expires_at"),
}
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


def read_file(text: str, zone: tzinfo = UTC) -> tuple[Iterator[Brought], list[str]]:
    """What one person's CSV or JSON file holds, and the headings of the columns that were ignored."""
    if is_document(text):
        return read_account(read_document(text)), []
    table = Table(io.StringIO(text, newline=""), _REQUIRED, _HEADINGS, (*_PEOPLE, _DETAIL), _PAGE_HEADINGS)
    return _of_one_person(table, zone), [heading for heading in table.ignored if heading != _DETAIL]


def read_rows(file: BinaryIO, extra: tuple[str, ...] = ()) -> Iterator[tuple[Flow, Verdict, dict[str, str]]]:
    """Yields each row's flow, its judgment and its cells, among them any `extra` columns that the file has."""
    table = Table(lines_of(file), _REQUIRED, _HEADINGS | {name: name for name in extra})
    term = lru_cache(_REMEMBERED_TERMS)(_term)
    judged = ((number, cells) for number, cells in _rows(table) if _kind(cells) not in _OTHER_ROWS)
    return ((_flow(number, cells, term), _verdict(number, cells), cells) for number, cells in judged)


def _rows(table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    for number, title in enumerate(table.titles, start=1):
        filled = [cell.strip().lower() for cell in title if cell.strip()]
        if len(filled) >= len(_REQUIRED) and any(cell in _VERDICTS for cell in filled):
            raise Invalid(f"row {number}", "looks like a judgment but is above the header; move the header up")
    return table.rows()


def _kind(cells: dict[str, str]) -> str:
    return cells["judgment"].strip().lower()


def _verdict(number: int, cells: dict[str, str]) -> Verdict:
    if (verdict := _VERDICTS.get(_kind(cells))) is None:
        raise Invalid(f"row {number}, judgment", "must be appropriate or inappropriate (or yes/no, allow/deny)")
    return verdict


def _flow(number: int, cells: dict[str, str], term: Callable[[str, str], str]) -> Flow:
    try:
        return Flow(*[term(name, cells.get(name, "")) for name in TERMS])
    except Invalid as error:
        raise Invalid(f"row {number}, {error.field}", error.problem) from None


def _term(name: str, cell: str) -> str:
    field, typed = FlowInput.model_fields[name], restore(cell)
    try:
        return _TERM_TYPES[name].validate_python(typed if typed or field.is_required() else field.default)
    except ValidationError as error:
        raise first_problem(error, name) from None


def _of_one_person(table: Table, zone: tzinfo) -> Iterator[Brought]:
    first: dict[str, str] = {}
    term = lru_cache(_REMEMBERED_TERMS)(_term)  # Rows repeat their terms, and checking one costs more than reading it.
    for number, cells in _rows(table):
        for heading in _PEOPLE:
            if (person := cells.get(heading, "").strip()) and first.setdefault(heading, person) != person:
                raise Invalid(f"row {number}, {heading}", "names a second person; import one file for each user")
        extras = _extras(number, cells, zone)
        if _kind(cells) == "withdrawn":
            yield Judged(_flow(number, cells, term), "appropriate", extras.recipient_role, extras.limit, "revoked")
        elif _kind(cells) in _OTHER_ROWS:
            yield _other(number, cells, extras.recipient_role)
        else:
            terms = _flow(number, cells, term), _verdict(number, cells), extras.recipient_role, extras.limit
            yield Judged(*terms, is_carried=cells.get(_DETAIL) == "carried")


def _other(number: int, cells: dict[str, str], role: str | None) -> PartyInput | PinInput | SettingsInput:
    detail, terms = restore(cells.get(_DETAIL, "")), {name: restore(cells.get(name, "")) for name in PARAMETERS}
    try:
        if _kind(cells) == "contact":
            return PartyInput(name=detail or terms["data_recipient"], also=[terms["data_recipient"]], role=role)
        if _kind(cells) == "setting":
            name, _, value = (each.strip() for each in detail.lower().partition("="))
            return SettingsInput.model_validate({name: {"true": True, "false": False}.get(value, value)})
        filled = [{"parameter": name, "term": term} for name, term in terms.items() if term]
        if len(filled) != 1:
            raise Invalid(f"row {number}", "is a pin, and so must have exactly one term")
        return PinInput.model_validate(filled[0] | {"level": int(detail) if detail.isdecimal() else detail})
    except ValidationError as error:
        problem = first_problem(error)
        raise Invalid(f"row {number}, {problem.field}", problem.problem) from None


def _extras(number: int, cells: dict[str, str], zone: tzinfo) -> _Extras:
    filled = {name: restore(cell) for name in _Extras.model_fields if (cell := cells.get(name, "")).strip()}
    filled |= {name: filled[name].strip() for name in _LIMITS if name in filled}
    if "expires_at" in filled:
        filled["expires_at"] = end_of(filled["expires_at"], f"row {number}, expires_at", zone)
    try:
        return _Extras.model_validate(filled)
    except ValidationError as error:
        problem = first_problem(error)
        raise Invalid(f"row {number}, {problem.field}", problem.problem) from None
