"""Government identifiers whose shape and checksum give them away. The others need a label beside them."""

import re
from collections.abc import Iterator
from importlib import import_module

from ariel.reading.contacts import is_called_a_phone
from ariel.reading.context import digits_of, is_numbered
from ariel.reading.pieces import Span

_NATIONAL = "national id number"
# Each as it is usually written, with the module of python-stdnum that checks it.
_KINDS: list[tuple[str, str | None, str]] = [
    # The shape is enough: the same one serves taxpayers' numbers, which are no valid social security numbers.
    (r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}|\d{3}\.\d\d\.\d{4}", None, "social security number"),
    (r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]", None, "national insurance number"),
    (r"[A-Z][A-Z9]{4}\d[0156]\d[0-3]\d\d[A-Z][A-Z9]\d[A-Z]{2}", None, "driver's license number"),
    (r"\d{3} \d{3} \d{4}", "gb.nhs", "nhs number"),
    (r"\d{3}[ -]\d{3}[ -]\d{3}", "ca.sin", "social insurance number"),
    (r"\d{4}[ -]\d{4}[ -]\d{4}", "in_.aadhaar", "aadhaar number"),
    (r"[A-Z]{5}\d{4}[A-Z]", "in_.pan", "tax id"),
    (r"\d{3}\.\d{3}\.\d{3}-\d\d", "br.cpf", "tax id"),
    (r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]", "it.codicefiscale", "tax id"),
    (r"\d\d \d{3} \d{3} \d{3}", "de.idnr", "tax id"),
    (r"\d\d-\d{8}-\d", "ar.cuit", "tax id"),
    (r"\d\d\.?\d{3}\.?\d{3}-?[A-Z]", "es.dni", _NATIONAL),
    (r"[XYZ]-?\d{7}-?[A-Z]", "es.nie", _NATIONAL),
    (r"[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d", "fr.nir", _NATIONAL),
    (r"(?:19|20)?\d{6}-\d{4}", "se.personnummer", _NATIONAL),
    (r"\d{6}-\d{4}", "dk.cpr", _NATIONAL),
    (r"\d{6}[-A]\d{3}[\dA-Y]", "fi.hetu", _NATIONAL),
    (r"\d{6} \d{5}", "no.fodselsnummer", _NATIONAL),
    (r"\d{6}/\d{3,4}", "cz.rc", _NATIONAL),
    (r"\d\d\.\d\d\.\d\d-\d{3}\.\d\d", "be.nn", _NATIONAL),
    (r"756\.?\d{4}\.?\d{4}\.?\d\d", "ch.ssn", _NATIONAL),
    (r"\d{4}\.\d\d\.\d{3}", "nl.bsn", _NATIONAL),
    (r"\d{7}[A-W][A-HW]?", "ie.pps", _NATIONAL),
    (r"\d\d?\.\d{3}\.\d{3}-[\dK]", "cl.rut", _NATIONAL),
    (r"\d{6}-\d{7}", "kr.rrn", _NATIONAL),
    (r"\d{6}-\d\d-\d{4}", "my.nric", _NATIONAL),
    (r"\d-\d{4}-\d{5}-\d\d-\d", "th.pin", _NATIONAL),
    (r"\d{5}-\d{7}-\d", "pk.cnic", _NATIONAL),
    (r"\d{6} \d{4} \d\d \d", "za.idnr", _NATIONAL),
    (r"\d{17}[\dX]", "cn.ric", _NATIONAL),
    (r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d", "mx.curp", _NATIONAL),
]
_ANY = re.compile(
    r"(?=[A-Z\d])"  # Only for speed.
    rf"(?<![A-Za-z\d_+-])(?<![+ ]\d )(?<!\+\d\d )(?:{'|'.join(shape for shape, _, _ in _KINDS)})(?![A-Za-z\d_]|-\d)"
)


def government_ids_in(text: str) -> Iterator[Span]:
    for match in _ANY.finditer(text):
        kinds = (kind for shape, module, kind in _KINDS if re.fullmatch(shape, match[0]) and _holds(module, match[0]))
        is_something_else = is_numbered(text, match.start()) or is_called_a_phone(text, match.start())
        if (data_type := next(kinds, None)) and not (is_something_else and data_type != "social security number"):
            yield Span(*match.span(), "government id", data_type, f"ending {digits_of(match[0])[-2:]}")


def _holds(module: str | None, number: str) -> bool:
    return module is None or bool(import_module(f"stdnum.{module}").is_valid(number))
