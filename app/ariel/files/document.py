"""JSON documents: written piece by piece, and read strictly."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import to_json

from ariel.errors import Invalid

# More than the first bracket, which a CSV's title row may start with too.
_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]])')
# A few bytes make an object in memory, or an error about an unknown field, so a limit on bytes is not enough.
_VALUES, _FIELDS = 1_000_000, 10_000
# Counts the commas and opening brackets outside strings.
_TOO_MANY_VALUES = re.compile(r'(?:(?:[^"{\[,]++|"(?:[^"\\]++|\\.)*+")*+[{\[,])' + f"{{{_VALUES}}}+")


def is_document(text: str) -> bool:
    return _START.match(text) is not None


def read_document(text: str | bytes, field: str = "file") -> Any:
    """`field` names the document in an error. Bytes are a request's body, which is too small for too many values."""
    if isinstance(text, str) and _TOO_MANY_VALUES.match(text):
        raise Invalid(field, f"must hold at most {_VALUES} values")
    try:
        return _decode(text if isinstance(text, str) else text.decode(json.detect_encoding(text), "surrogatepass"))
    except RecursionError:
        raise Invalid(field, "is nested too deeply") from None
    except ValueError as error:
        raise Invalid(field, f"is not valid JSON ({error})") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _FIELDS:
        raise ValueError(f"an object has more than {_FIELDS} fields")
    # Parsers disagree on which of two values counts, so a gateway and Ariel could read different requests.
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("an object has the same field twice")
    return fields


_decode = json.JSONDecoder(object_pairs_hook=_object).decode  # `json.loads` would make a decoder for each call.


def write_document(fields: Mapping[str, object], lists: Mapping[str, Iterable[Sequence[object]]]) -> Iterator[bytes]:
    """One object, with an item a line. Each of the `lists` comes as pages, and only one page is held at a time."""
    yield b"{" + b"".join(b"%b:%b,\n" % (to_json(name), to_json(value)) for name, value in fields.items())
    for number, (name, pages) in enumerate(lists.items()):
        yield b"%b%b:[" % (b",\n" if number else b"", to_json(name))
        for count, page in enumerate(filter(None, pages)):
            yield (b",\n" if count else b"\n") + b",\n".join(map(to_json, page))
        yield b"\n]"
    yield b"}\n"
