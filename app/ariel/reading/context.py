"""What the patterns share."""

import re

_NEAR = 40  # Characters.
_DIGEST = re.compile(r"(?<![\w-])(?=[\d-]{0,40}[a-f])(?:[0-9a-f]{32,}+|[0-9a-f]{8}(?:-[0-9a-f]{4}){4}[0-9a-f]{8})\b")


def without_digests(text: str) -> str:
    """Hashes and UUIDs hold runs of digits that pass any test by chance."""
    return _DIGEST.sub(lambda digest: "x" * len(digest[0]), text)


def said_before(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.search(text, max(0, place - _NEAR), place) is not None


def said_after(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.match(text, place, place + _NEAR) is not None


def digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
