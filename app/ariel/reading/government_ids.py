"""Government identifiers whose shape and checksum give them away. The others need a label beside them."""

import re
from collections.abc import Callable, Iterator

from stdnum.br import cpf
from stdnum.ca import sin
from stdnum.cn import ric
from stdnum.es import dni, nie
from stdnum.fi import hetu
from stdnum.fr import nir
from stdnum.gb import nhs
from stdnum.in_ import aadhaar, pan
from stdnum.it import codicefiscale
from stdnum.mx import curp
from stdnum.se import personnummer

from ariel.reading.context import digits_of
from ariel.reading.pieces import Span

_NATIONAL = "national id number"
_KINDS: list[tuple[str, Callable[[str], bool], str]] = [
    # The shape is enough: the same one serves taxpayers' numbers, which are no valid social security numbers.
    (r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}|\d{3}\.\d\d\.\d{4}", bool, "social security number"),
    (r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]", bool, "national insurance number"),
    (r"[A-Z][A-Z9]{4}\d[0156]\d[0-3]\d\d[A-Z][A-Z9]\d[A-Z]{2}", bool, "driver's license number"),
    (r"\d{3} \d{3} \d{4}", nhs.is_valid, "nhs number"),
    (r"\d{3}[ -]\d{3}[ -]\d{3}", sin.is_valid, "social insurance number"),
    (r"\d{4}[ -]\d{4}[ -]\d{4}", aadhaar.is_valid, "aadhaar number"),
    (r"[A-Z]{5}\d{4}[A-Z]", pan.is_valid, "tax id"),
    (r"\d{3}\.\d{3}\.\d{3}-\d\d", cpf.is_valid, "tax id"),
    (r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]", codicefiscale.is_valid, "tax id"),
    (r"\d{8}-?[A-Z]", dni.is_valid, _NATIONAL),
    (r"[XYZ]-?\d{7}-?[A-Z]", nie.is_valid, _NATIONAL),
    (r"[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d", nir.is_valid, _NATIONAL),
    (r"(?:19|20)?\d{6}-\d{4}", personnummer.is_valid, _NATIONAL),
    (r"\d{6}[-A]\d{3}[\dA-Y]", hetu.is_valid, _NATIONAL),
    (r"\d{17}[\dX]", ric.is_valid, _NATIONAL),
    (r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d", curp.is_valid, _NATIONAL),
]
_ANY = re.compile(rf"(?<![\w-])(?:{'|'.join(f'({shape})' for shape, _, _ in _KINDS)})(?!\w|-\d)")


def government_ids_in(text: str) -> Iterator[Span]:
    for match in _ANY.finditer(text):
        _, is_valid, data_type = _KINDS[(match.lastindex or 0) - 1]
        if is_valid(match[0]):
            yield Span(*match.span(), "government id", data_type, f"ending {digits_of(match[0])[-2:]}")
