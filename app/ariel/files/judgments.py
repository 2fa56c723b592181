"""Judgments as rows of a table."""

from collections.abc import Iterator

from pydantic import ValidationError

from ariel.engine.flow import TERMS, Flow, Verdict
from ariel.engine.terms import fold
from ariel.errors import Invalid
from ariel.files.table import read_table
from ariel.inputs import FlowInput, first_problem

_REQUIRED = ("data_type", "data_recipient", "transmission_principle", "judgment")
_OPTIONAL = ("data_subject", "data_sender")
_HEADINGS = {fold(name): name for name in (*TERMS, "judgment")} | {
    "subject": "data_subject",
    "sender": "data_sender",
    "recipient": "data_recipient",
    "purpose": "transmission_principle",
    "judgement": "judgment",
}
_VERDICTS: dict[str, Verdict] = {
    **dict.fromkeys(("appropriate", "yes", "y", "allow", "allowed", "approve", "approved", "true"), "appropriate"),
    **dict.fromkeys(("inappropriate", "no", "n", "deny", "denied", "refuse", "refused", "false"), "inappropriate"),
}


def read_rows(data: bytes, extra: tuple[str, ...] = ()) -> Iterator[tuple[Flow, Verdict, dict[str, str]]]:
    """Yields each row's flow, its judgment and its cells, among them any `extra` columns that the file has."""
    for number, cells in read_table(data, _REQUIRED, _HEADINGS | {name: name for name in extra}):
        terms = {name: cells[name].strip() for name in TERMS if name in cells}
        try:
            flow = FlowInput(**{name: term for name, term in terms.items() if term or name not in _OPTIONAL})
        except ValidationError as error:
            problem = first_problem(error)
            raise Invalid(f"row {number}, {problem.field}", problem.problem) from None
        if (verdict := _VERDICTS.get(cells["judgment"].strip().lower())) is None:
            raise Invalid(f"row {number}, judgment", "must be appropriate or inappropriate (or yes/no, allow/deny)")
        yield flow.value(), verdict, cells
