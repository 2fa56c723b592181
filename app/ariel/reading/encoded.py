"""Finds the text inside base64 and hexadecimal."""

import base64
import re
from collections.abc import Iterator
from typing import NamedTuple

# A line of 60 characters or more may go on in the next, as in mail and PEM files.
_RUN = re.compile(r"(?<![\w+/-])(?=[\w+/=-]{8})(?:[\w+/-]{60,}+\n)*[\w+/-]++={0,2}", re.ASCII)
_HEX = re.compile(r"(?:0x)?((?:[0-9a-fA-F]{2})+)")
_TEXT = re.compile(r"[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]{6,}")
_WIDE = re.compile(rb"(?:\xff\xfe)?(?:[\t-~]\0){6}")
_FROM_URL_SAFE = str.maketrans("-_", "+/", "=\n")
_COMPRESSED = ("H4sI", "UEsDB", "eJw", "eJx", "eJy", "eJz", "eNo", "eNp", "eNq", "eNr")  # gzip, zip and zlib
_SHORTEST = 8
_TEXT_BY_CHANCE = 14  # Random bytes hardly ever hold this many readable characters in a row.
_LONGEST_ID = 132  # Digests and identifiers are no longer than a SHA-512 in hexadecimal.


class Encoded(NamedTuple):
    start: int
    end: int
    text: str  # What could be read of it.
    opaque: bool  # It holds something that is no text, such as an image.


def encoded_in(text: str) -> Iterator[Encoded]:
    for match in _RUN.finditer(text):
        run = match[0]
        if len(run) < _SHORTEST or run.isdecimal() or (run.isalpha() and run[1:].islower()):
            continue
        hexadecimal = _HEX.fullmatch(run)
        decodings = [bytes.fromhex(hexadecimal[1])] if hexadecimal else _from_base64(run)
        inside = max(map(_readable, decodings), key=len)
        mostly_text = len(inside.encode()) > 0.8 * len(decodings[0])
        labelled = text.endswith("base64,", 0, match.start()) or (run.startswith(_COMPRESSED) and len(run) > 20)
        opaque = not mostly_text and (labelled or (len(run) > _LONGEST_ID and bool(hexadecimal or _is_random(run))))
        if inside or opaque:
            yield Encoded(match.start(), match.end(), inside, opaque)


def text_of_bytes(values: list[object]) -> str:
    """What a list of numbers says as bytes, which is how JavaScript writes a Buffer in JSON."""
    numbers = [each for each in values if type(each) is int and 0 <= each < 256]
    return _readable(bytes(numbers)) if len(numbers) == len(values) >= _SHORTEST else ""


def _from_base64(run: str) -> list[bytes]:
    """The run may begin with something else, such as the folders of a URL, so each alignment is tried."""
    letters = run.translate(_FROM_URL_SAFE)
    aligned = (letters[skip:] for skip in range(4))
    return [base64.b64decode((each[:-1] if len(each) % 4 == 1 else each) + "==") for each in aligned]


def _readable(decoded: bytes) -> str:
    # UTF-16, as Windows writes it, has a zero beside each Latin letter.
    text = decoded.decode("utf-16-le" if _WIDE.match(decoded) else "utf-8", errors="replace")
    if _TEXT.fullmatch(text):
        return text
    return "\n".join(part for part in _TEXT.findall(text) if len(part) >= _TEXT_BY_CHANCE)


def _is_random(run: str) -> bool:
    """Two fifths of base64 is capitals, and far less of a long path or name."""
    return sum(map(str.isupper, run)) > len(run) / 5
