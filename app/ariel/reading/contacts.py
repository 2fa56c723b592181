"""Email addresses and phone numbers."""

import re
from collections.abc import Iterator

import phonenumbers

from ariel.reading.context import digits_of, said_after, said_before, without_digests
from ariel.reading.pieces import Span

_AT = r"(?:@|\ ?[\[(]at[\])]\ ?)"
_DOT = r"(?:\.|\ ?[\[(]dot[\])]\ ?)"
_EMAIL = re.compile(
    rf"(?<![\w.+%-])([\w.+%-]++){_AT}((?:[^\W_][\w-]{{0,62}}+{_DOT}){{1,8}}[^\W\d_]{{2,24}})\b", re.IGNORECASE
)
_NO_MAILBOX = re.compile(r"git@.*|.*@\dx\.\w+")  # A repository's address, or an image for dense screens.

_NUMBER = re.compile(
    r"(?<![\w+])(?<!\d[.:])(?:(?<!\d,)|(?=\d{10}))(?:\(?\+ ?)?"
    r"\(?\d(?:(?:\)? ?[.-]? ?\(?|/)\d){6,}+(?:\ ?(?:x|ext\.?)\ ?\d{1,5})?(?!\w)"
)
_NO_PHONE = re.compile(
    r"""(?:19|20)\d\d[-./]\d\d?[-./]\d\d?(?:\ \d\d?)? | \d\d?[-./]\d\d?[-./]\d{2,4}(?:\ \d\d?)?  # dates
    | \d{1,3}(?:\.\d{1,3}){3} | \d+\.\d+ | (?:19|20)\d\d\ ?[-/]\ ?(?:19|20)\d\d  # hosts, fractions and years""",
    re.VERBOSE,
)
_CALLED = re.compile(
    r"phone|\b(?:tel|mob|mobile|cell|fax|call\w{0,3}|ring|dial|text(?!:)|sms|whatsapp|reach|contact|landline|messages?(?!:)"
    r"|answering|desk|office|(?:my|his|her|their|our|your|ur|new|home|work) (?:number|num|no))\b",
    re.IGNORECASE,
)
_LINE = re.compile(r"[ (-]{1,3}(?:mobile|cell|fax|office|home|work)\b", re.IGNORECASE)
_NUMBERED = re.compile(
    r"(?:\b(?:id|ids|order|invoice|ref|reference|tracking|ticket|isbn|serial|build|run|job|size|bytes|seed|offset"
    r"|count|limit|timestamp|commit|index|port|version|amount|total|max|min)\b(?: number| no)?(?: is)?\W{0,4}|/)$",
    re.IGNORECASE,
)
_CHAT_LINK = re.compile(r"\b(?:wa\.me|t\.me)/$")
_NORTH_AMERICAN = re.compile(r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}")
_WITH_TRUNK_ZERO = ("GB", "DE", "FR", "AU", "IN", "NL", "IT", "JP", "ZA", "NG")
_LONGEST, _SHORTEST, _SHORTEST_UNCALLED = 15, 7, 9


def emails_in(text: str) -> Iterator[Span]:
    for match in _EMAIL.finditer(text):
        if not _NO_MAILBOX.fullmatch(match[0]):
            yield Span(*match.span(), "email", "email address", f"{match[1][0]}…@{match[2][0]}…")


def phones_in(text: str) -> Iterator[Span]:
    text = without_digests(text)
    for match in _NUMBER.finditer(text):
        for start, end in _numbers(match):
            number = re.split("[ex]", text[start:end])[0].strip()
            if _is_phone(number, text, start, end):
                yield Span(start, end, "phone", "phone number", f"ending {digits_of(number)[-2:]}")
                if (start, end) == match.span():
                    break


def _numbers(match: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The whole run, and then what is a number by its shape alone, since other numbers may stand beside it."""
    yield match.span()
    for inner in re.finditer(
        rf"(?<![\d-])(?:{_NORTH_AMERICAN.pattern}|0\d{{4}} ?\d{{6}}|\+?\d{{10,13}})(?![\d-])", match[0]
    ):
        if inner[0] != match[0] and not _NO_PHONE.fullmatch(match[0]):
            yield match.start() + inner.start(), match.start() + inner.end()


def _is_phone(number: str, text: str, start: int, end: int) -> bool:
    digits = digits_of(number)
    if not _SHORTEST <= len(digits) <= _LONGEST or _NO_PHONE.fullmatch(number):
        return False
    if "+" in number or (digits.startswith("00") and number != digits):
        return _fits(f"+{digits.removeprefix('00')}", None, exactly=False)
    if _NORTH_AMERICAN.fullmatch(number) or said_before(_CHAT_LINK, text, start):
        return True
    if said_before(_NUMBERED, text, start):
        return False
    if said_before(_CALLED, text, start) or said_after(_LINE, text, end):
        return True
    if len(digits) < _SHORTEST_UNCALLED:
        return False
    if digits[0] == "0":
        return any(_fits(number, region) for region in _WITH_TRUNK_ZERO)
    if number.startswith("("):
        return True
    # Ten digits that begin with 1 are a time, and thirteen a time in milliseconds.
    return _fits(number, "US") or (len(digits) > 10 and digits[0] != "1" and _fits(f"+{digits}", None))


def _fits(number: str, region: str | None, *, exactly: bool = True) -> bool:
    try:
        parsed = phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return False
    return phonenumbers.is_valid_number(parsed) if exactly else phonenumbers.is_possible_number(parsed)
