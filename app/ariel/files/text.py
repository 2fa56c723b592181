"""Turns a file's bytes into text."""

import codecs
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, tzinfo
from typing import BinaryIO, NamedTuple

from ariel.errors import Invalid


class Text(NamedTuple):
    text: str
    charset: str
    zone: tzinfo = UTC  # Of the person who wrote it.


def decode(data: bytes, charset: str | None = None) -> Text:
    """Unicode, unless a charset is named. Nothing is guessed, since a refusal of a garbled name would never apply."""
    # Programs often misname UTF-8, and no other encoding passes for it by chance.
    is_utf_8 = b"\0" not in data and data.decode(errors="ignore").encode() == data
    charset = charset if charset and (data.isascii() or not is_utf_8) else json.detect_encoding(data)
    with _as_text(charset):
        return Text(data.decode(charset).removeprefix("\ufeff"), charset.removesuffix("-sig"))


def lines_of(file: BinaryIO) -> Iterator[str]:
    """The same for a file that may be too large to hold."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    with _as_text(charset := json.detect_encoding(buffered.peek(4)[:4])):
        yield from io.TextIOWrapper(buffered, charset, newline="")


@contextmanager
def _as_text(charset: str) -> Iterator[None]:
    try:
        if codecs.lookup(charset).name in ("punycode", "idna"):  # These take quadratic time.
            raise LookupError
        yield
    except UnicodeError:
        raise Invalid("file", f"is not text in {charset}; save it as CSV in UTF-8, or name its charset") from None
    except (LookupError, ValueError):
        raise Invalid("charset", "must be the name of an encoding, such as windows-1250") from None
