"""Email addresses and phone numbers."""

import re
from collections.abc import Iterator

import phonenumbers

from ariel.reading.context import digits_of, is_numbered, said_after, said_before, without_digests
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
    | 20[1-3]\d-?[01]\d-?[0-3]\d[-.]\d+  # ids that begin with one
    | \d{1,3}(?:\.\d{1,3}){3} | \d+\.\d+ | (?:19|20)\d\d\ ?[-/]\ ?(?:19|20)\d\d  # hosts, fractions and years""",
    re.VERBOSE,
)
_CALLED = re.compile(
    r"phone|\b(?:tel|mob|mobile|cell|fax|call\w{0,3}|ring|dial|text(?!:)|sms|whatsapp|reach|contact|landline|messages?(?!:)"
    r"|answering|desk|office|handy|telefon\w*|tel[eé]fono|t[eé]l|m[oó]vil|portable|cel+ular\w?|ruf\w?|ll[aá]ma\w*|appel\w*"
    r"|lig\w{1,2}|chiama\w*|bel|zadzwo\w*|тел\w*|звони\w*|(?:my|his|her|their|our|your|ur|new|home|work) "
    r"(?:number|num|no))\b|電話|电话|手机",
    re.IGNORECASE,
)
_LINE = re.compile(r"[ (-]{1,3}(?:mobile|cell|fax|office|home|work)\b", re.IGNORECASE)
_CHAT_LINK = re.compile(r"\b(?:wa\.me|t\.me)/$")
_NORTH_AMERICAN = re.compile(r"(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}")
_WITH_TRUNK_ZERO = ("GB", "DE", "FR", "AU", "IN", "NL", "IT", "JP", "ZA", "NG", "CH", "BE", "SE", "IE")
_WITHOUT_TRUNK_ZERO = ("ES", "PT", "IT", "PL", "RU", "CN", "BR", "MX")
_GROUP, _MOST_GROUPS = re.compile(r"\d+"), 8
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


def is_called_a_phone(text: str, place: int) -> bool:
    return said_before(_CALLED, text, place)


def _numbers(match: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The whole run, and then what is a number by its shape alone, since other numbers may stand beside it."""
    if len(_GROUP.findall(match[0])) > _MOST_GROUPS and "+" not in match[0]:
        return  # A drawing or a list of figures.
    if "+" in match[0]:
        # The matcher knows where a country's numbers end.
        for found in phonenumbers.PhoneNumberMatcher(re.sub(r" \d{1,2}$", _if_too_long, match[0]), None):
            yield match.start() + found.start, match.start() + found.end
            return
    yield match.span()
    for inner in re.finditer(
        rf"(?<![\d-])(?:{_NORTH_AMERICAN.pattern}|0\d{{4}} ?\d{{6}}|\+?\d{{10,13}})(?![\d-])", match[0]
    ):
        if inner[0] != match[0] and not _NO_PHONE.fullmatch(match[0]):
            yield match.start() + inner.start(), match.start() + inner.end()


def _if_too_long(last: re.Match[str]) -> str:
    return last[0] if _fits(last.string, None) else ""


def _is_phone(number: str, text: str, start: int, end: int) -> bool:
    digits = digits_of(number)
    if not _SHORTEST <= len(digits) <= _LONGEST or _NO_PHONE.fullmatch(number):
        return False
    if "+" in number or (digits.startswith("00") and number != digits):
        return _fits(f"+{digits.removeprefix('00')}", None, exactly=False)
    if _NORTH_AMERICAN.fullmatch(number) or said_before(_CHAT_LINK, text, start):
        return True
    if is_numbered(text, start) or text.endswith("/", 0, start):
        return False
    if is_called_a_phone(text, start) or said_after(_LINE, text, end):
        return True
    if len(digits) < _SHORTEST_UNCALLED:
        return False
    if digits[0] == "0":
        return any(_fits(number, region) for region in _WITH_TRUNK_ZERO)
    if number.startswith("("):
        return True
    # Ten digits that begin with 1 are a time, and thirteen a time in milliseconds.
    if _fits(number, "US") or (len(digits) > 10 and digits[0] != "1" and _fits(f"+{digits}", None)):
        return True
    return number != digits and any(_is_written_as_at_home(number, region) for region in _WITHOUT_TRUNK_ZERO)


def _is_written_as_at_home(number: str, region: str) -> bool:
    found = phonenumbers.PhoneNumberMatcher(number, region, phonenumbers.Leniency.EXACT_GROUPING)
    return any(each.raw_string == number for each in found)


def _fits(number: str, region: str | None, *, exactly: bool = True) -> bool:
    try:
        parsed = phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return False
    return phonenumbers.is_valid_number(parsed) if exactly else phonenumbers.is_possible_number(parsed)
