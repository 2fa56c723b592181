"""What the patterns share."""

import re

_NEAR = 40  # Characters.


def said_before(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.search(text, max(0, place - _NEAR), place) is not None


def said_after(words: re.Pattern[str], text: str, place: int) -> bool:
    return words.match(text, place, place + _NEAR) is not None


def digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
