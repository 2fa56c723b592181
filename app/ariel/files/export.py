"""Writes a user's standing judgments as CSV or JSON, with all else that keeps them from allowing more."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from typing import NamedTuple

from ariel.files.cells import protect
from ariel.files.document import write_document
from ariel.records.judgments import JudgmentRecord
from ariel.records.ontologies import Pin
from ariel.records.parties import PartyRecord
from ariel.terms.flow import LASTING, TERMS, Judgment, Limit

Pages = Iterable[Sequence[JudgmentRecord]]


class Surroundings(NamedTuple):
    """What bears on a user's decisions beside their standing judgments."""

    withdrawn: Sequence[Judgment] = ()
    parties: Sequence[PartyRecord] = ()
    pins: Sequence[Pin] = ()
    settings: Mapping[str, str | bool] = {}  # Those that are not the default.


_NONE = Surroundings()


def write_csv(
    pages: Pages, others: Surroundings = _NONE, *, with_roles: bool = False, with_limits: bool = False
) -> Iterator[bytes]:
    first = list(_other_rows(others))
    wanted = {"recipient_role": with_roles, "expires_at": with_limits, "key_id": with_limits, "detail": False}
    headings = [*TERMS, "judgment", *(name for name in wanted if wanted[name] or any(name in row for row in first))]
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    yield codecs.BOM_UTF8 + ",".join(headings).encode() + b"\r\n"
    # A limited judgment that came after the header was written must not pass for a lasting one.
    judged = ([_row(each) for each in page if with_limits or each.limit == LASTING] for page in pages)
    for rows in chain([first], judged):
        text = io.StringIO()
        writer = csv.DictWriter(text, headings, extrasaction="ignore", quoting=csv.QUOTE_ALL)
        writer.writerows({name: protect(cell) for name, cell in row.items()} for row in rows)
        yield text.getvalue().encode()


def _row(record: JudgmentRecord) -> dict[str, str]:
    extras = _extras(record.recipient_role, record.limit) | _carried(record, "detail")
    return asdict(record.flow) | {"judgment": record.judgment} | extras


def _entry(record: JudgmentRecord) -> dict[str, object]:
    extras = _extras(record.recipient_role, record.limit) | _carried(record, "source")
    return {"flow": record.flow, "judgment": record.judgment, **extras}


def _carried(record: JudgmentRecord, name: str) -> dict[str, str]:
    return {name: "carried"} if record.source == "carried" else {}


def _other_rows(others: Surroundings) -> Iterator[dict[str, str]]:
    for name, value in others.settings.items():
        yield {"judgment": "setting", "detail": f"{name}={str(value).lower()}"}
    for party in others.parties:
        for name in party.also or [party.name]:
            yield {"data_recipient": name, "judgment": "contact", "detail": party.name} | _extras(party.role, LASTING)
    for pin in others.pins:
        yield {pin.parameter: pin.term, "judgment": "pin", "detail": str(pin.level)}
    for each in others.withdrawn:
        yield asdict(each.flow) | {"judgment": "withdrawn"} | _extras(each.role, each.limit)


def _extras(role: str | None, limit: Limit) -> dict[str, str]:
    expires_at = limit.expires_at.isoformat() if limit.expires_at else None
    extras = {"recipient_role": role, "expires_at": expires_at, "key_id": limit.key_id}
    return {name: text for name, text in extras.items() if text}


def write_json(pages: Pages, others: Surroundings = _NONE) -> Iterator[bytes]:
    fields: dict[str, object] = {
        "user": {"settings": others.settings} if others.settings else None,
        "parties": others.parties,
        "pins": others.pins,
        "withdrawn": [{"flow": each.flow, **_extras(each.role, each.limit)} for each in others.withdrawn],
    }
    judged = ([_entry(each) for each in page] for page in pages)
    return write_document({name: value for name, value in fields.items() if value}, {"judgments": judged})
