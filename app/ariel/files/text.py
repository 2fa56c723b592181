"""Turns a file's bytes into text."""

import math
import re

from charset_normalizer import from_bytes

from ariel.errors import Invalid

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = "is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark; save it as CSV"
# Not every valid sequence: Windows-1252 makes one by chance where a letter meets a quotation mark, as in "Fuß“".
_UTF_8 = re.compile(rb"[\xc2-\xc5\xe2\xf0][\x80-\xbf]|\xef\xbb\xbf|(?:[\xc2-\xf4][\x80-\xbf]{1,3}){2}")


def decode(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise Invalid("file", _NOT_TEXT)
    # Not best(), which goes by looks and takes the UTF-8 of "€20" for Windows-1252.
    reading = min(readings, key=lambda reading: reading.encoding == "cp1252")
    text = str(reading)
    if re.match(r"[^\r\n\0]*\0", text):
        raise Invalid("file", _NOT_TEXT)
    if reading.encoding == "cp1252" and (found := _UTF_8.search(data)):
        line = len(data[: found.end()].splitlines())
        raise Invalid(f"line {line}", "is UTF-8, but other text is Windows-1252; save the whole file as UTF-8")
    return text
