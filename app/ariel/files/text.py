"""Turns a file's bytes into text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from encodings import aliases, normalize_encoding
from itertools import islice
from typing import BinaryIO, NamedTuple

from ariel.errors import Invalid

ASSUMED = "windows-1252"
# What spreadsheets save "CSV" in, where it is not Unicode.
LEGACY_CHARSETS = {
    "windows-1252": "Western European, Windows",
    "windows-1250": "Central European, Windows",
    "macintosh": "Western European, Mac",
    "ibm850": "Western European, DOS",
    "ibm437": "United States, DOS",
    "ibm852": "Central European, DOS",
    "mac-latin2": "Central European, Mac",
    "iso-8859-15": "Western European, ISO",
    "iso-8859-2": "Central European, ISO",
    "windows-1254": "Turkish",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic, Windows",
    "ibm866": "Cyrillic, DOS",
    "koi8-r": "Cyrillic, KOI8",
    "windows-1253": "Greek",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_CHARSETS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", *LEGACY_CHARSETS)
# Browsers, too, read these as the larger charset that Windows made of each.
_SUBSETS = {"latin_1": "cp1252", "shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030"}
_SUBSETS |= {"big5": "cp950", "euc_kr": "cp949", "windows_874": "cp874"}
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_SAMPLE_LINES, _SAMPLE_CELLS, _SAMPLE_CHARACTERS = 20, 4, 60


class Text(NamedTuple):
    text: str
    charset: str
    assumed: bool


class Reading(NamedTuple):
    """A few cells of a file, as one charset reads them."""

    charset: str
    name: str
    sample: list[str]


def decode(data: bytes, charset: str | None = None, declared: str | None = None) -> Text:
    """A byte-order mark comes first, then `charset`, then UTF-8, and only then what a Content-Type has `declared`.

    That is last because HTTP libraries add a charset of their own, whatever the body holds.
    """
    if charset is not None and not (charset := _known(charset)):
        raise Invalid("charset", f"must be one of {', '.join(_CHARSETS)}")
    if named := _mark(data) or charset:
        return Text(_read(data, named), named, False)
    if not is_legacy(data):
        return Text(_read(data, "utf-8"), "utf-8", False)
    named = _known(declared or "") or ""
    charset = named if named in LEGACY_CHARSETS else ASSUMED
    return Text(_read(data, charset), charset, charset == ASSUMED)


def lines_of(file: BinaryIO) -> Iterator[str]:
    """What `decode` would make of a file that may be too large to hold, line by line."""
    file = file if file.seekable() else io.BytesIO(file.read())  # Its charset shows only at its end.
    marked = _mark(file.read(len(codecs.BOM_UTF8)))
    file.seek(0)
    charset = marked or (ASSUMED if any(map(is_legacy, file)) else "utf-8")
    file.seek(0)
    with _as_text(charset), io.TextIOWrapper(file, charset, newline="") as lines:
        yield _checked_start(next(lines, ""))
        yield from lines


def is_legacy(data: bytes) -> bool:
    """Whether this is text that is not Unicode, so that its bytes do not say what its letters are."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return not _mark(data) and not re.match(rb"[^\r\n\0]*\0", data)
    return False


def readings(data: bytes) -> Iterator[Reading]:
    """Each different way in which a file that is not Unicode can be read, for a person to choose from."""
    lines = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), _SAMPLE_LINES))
    seen: set[int] = set()
    for charset, name in LEGACY_CHARSETS.items():
        with suppress(UnicodeDecodeError):
            whole, text = hash(data.decode(charset)), lines.decode(charset)
            # The ISO charsets read what they lack as control characters.
            if whole not in seen and not re.search("[\x80-\x9f]", text):
                seen.add(whole)
                yield Reading(charset, name, _sample(text))


def _sample(text: str) -> list[str]:
    cells = dict.fromkeys(cell.strip(" ") for cell in re.split(r'[,;\t|"\n]', text) if not cell.isascii())
    return [_around_an_accent(cell) for cell in islice(cells, _SAMPLE_CELLS)]


def _around_an_accent(cell: str) -> str:
    first = next(place for place, character in enumerate(cell) if not character.isascii())
    return cell[max(0, first - _SAMPLE_CHARACTERS // 2) :][:_SAMPLE_CHARACTERS]


def _mark(data: bytes) -> str | None:
    return next((charset for mark, charset in _MARKS.items() if data.startswith(mark)), None)


def _read(data: bytes, charset: str) -> str:
    with _as_text(charset):
        return _checked_start(data.decode(charset))


@contextmanager
def _as_text(charset: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise Invalid("file", f"is not text in {charset}; save it as CSV in UTF-8, or name its charset") from None


def _checked_start(text: str) -> str:
    if re.match(r"[^\r\n\0]*\0", text):
        raise Invalid("file", "is not text, or is UTF-16 without a byte-order mark; save it as CSV in UTF-8")
    return text.removeprefix("\ufeff")


def _known(label: str) -> str | None:
    return next((charset for charset in _CHARSETS if _codec(charset) == _codec(label)), None)


def _codec(label: str) -> str:
    """Not by `codecs.lookup`, which imports a module for a caller's text and remembers each miss."""
    name = normalize_encoding(label.lower())
    name = aliases.aliases.get(name, name)
    return _SUBSETS.get(name, name)
