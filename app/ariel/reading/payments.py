"""Card and bank account numbers."""

import re
from collections.abc import Iterator

from stdnum import iban, luhn

from ariel.reading.context import digits_of, is_numbered, said_before, without_digests
from ariel.reading.pieces import Span

# Its digits do not say which kind a card is, nor its letters a key, and the words beside it may be wrong.
MAY_ALSO_BE = {
    "api key": ("access token",),
    "access token": ("api key",),
    "credit card number": ("debit card number", "debit card"),
    "debit card number": ("credit card number", "credit card"),
    "card number": ("credit card number", "credit card", "debit card number", "debit card"),
}

_GROUPS = re.compile(r"\d++(?:(?:[\s.,_+*/|·•-]{1,3}|\s{4,12})\d++)*")
_GROUP = re.compile(r"\d+")
_WITH_LOOK_ALIKES = re.compile(r"(?<![^\W_])(?=[OolI]{0,3}\d)[\dOolI]{4,19}(?![^\W_])")
_TO_DIGITS = str.maketrans("OolI", "0011")
_ISSUED = re.compile(r"(?:4\d{12}|3\d{13,14}|(?:1800|2131)\d{11}|[2-6]\d{15}|[3-6]\d{18}|(?:50|5[6-8]|6\d)\d{15,16})")
_CARD = re.compile(
    r"card|\b(?:visa|amex|maestro|cc|ccn|pan|credit|debit)\b|karte|tarjeta|cart[aeã]|kaart|kart[ay]|карт|カード|卡",
    re.IGNORECASE,
)
_DEBIT = re.compile("debit[ _-]?card", re.IGNORECASE)
_IBAN = re.compile(r"(?<![^\W_])(?=([A-Z]{2}\d\d(?:[ -]?[A-Z0-9]){11,30}))", re.IGNORECASE)
_LONGEST_CARD, _SHORTEST_CARD, _SHORTEST_IBAN = 19, 12, 15


def payments_in(text: str) -> Iterator[Span]:
    yield from (accounts := list(_ibans(text)))
    inside = {place for span in accounts for place in range(span.start, span.end)}
    yield from (span for span in _cards(text) if span.start not in inside)


def _ibans(text: str) -> Iterator[Span]:
    for match in _IBAN.finditer(text):
        # The pattern may have run on into the next words.
        for word in reversed(list(re.finditer(r"\w+", match[1]))):
            number = match[1][: word.end()]
            if len(number) >= _SHORTEST_IBAN and iban.is_valid(number, check_country=False):
                hint = f"ending {number.replace(' ', '')[-4:]}"
                yield Span(match.start(), match.start() + len(number), "payment", "iban", hint)
                break


def _cards(text: str) -> Iterator[Span]:
    text = without_digests(text)
    text = _WITH_LOOK_ALIKES.sub(lambda group: group[0].translate(_TO_DIGITS), text)
    for run in _GROUPS.finditer(text):
        if len(run[0]) < _SHORTEST_CARD:
            continue
        named = said_before(_CARD, text, run.start())
        kind = "debit card number" if said_before(_DEBIT, text, run.start()) else "credit card number"
        done = 0
        if (is_numbered(text, run.start()) or _is_international(text, run.start())) and not named:
            continue
        for start, end in _candidates(text, [group.span() for group in _GROUP.finditer(text, *run.span())]):
            number = digits_of(text[start:end])
            if start >= done and _is_card(number, named=named, whole=(start, end) == run.span()):
                yield Span(start, end, "payment", kind, f"ending {number[-4:]}")
                done = end


def _is_international(text: str, place: int) -> bool:
    return text.endswith("+", 0, place) and text[place + 2 : place + 3] == " "


def _is_card(number: str, *, named: bool, whole: bool) -> bool:
    if not _SHORTEST_CARD <= len(number) <= _LONGEST_CARD:
        return False
    # A number that is called a card is one, though a digit be mistyped.
    return (named and whole) or bool(_ISSUED.fullmatch(number) and luhn.is_valid(number))


def _candidates(text: str, groups: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Stretches that are grouped as cards are, since an expiry date may follow, and then the whole run."""
    sizes = [end - start for start, end in groups]
    for first, (start, end) in enumerate(groups):
        is_fraction = first > 0 and text[start - 1] == "." and text[start - 2].isdecimal()
        if sizes[first] >= _SHORTEST_CARD and not is_fraction:
            yield start, end
        for shape in ([4, 4, 4, 4], [4, 6, 5], [4, 6, 4], [4, 4, 4, 4, 3], [4, 4, 4, 3], [8, 8]):
            if sizes[first : first + len(shape)] == shape:
                yield start, groups[first + len(shape) - 1][1]
    whole = text[groups[0][0] : groups[-1][1]]
    if len(set(_GROUP.split(whole)) - {""}) <= 1 and not (len(groups) == 2 and "." in whole):
        yield groups[0][0], groups[-1][1]
