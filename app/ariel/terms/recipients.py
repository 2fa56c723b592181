"""Taking a recipient's text apart: the members of a list, and the address behind a display name."""

import re
from collections.abc import Iterator

from ariel.terms.addresses import Address, Phone, read_address
from ariel.terms.folding import fold, without_marks_round
from ariel.terms.urls import SCHEME

# A comma inside a URL's path starts another member only if an address follows it.
_TOKEN = re.compile(
    rf'"[^"]*"|<[^<>]*>|\([^()]*\)|[^\s,;"<(/]*/(?:[^\s,;]|[,;](?!\s|$|[^\s,;/]*@|{SCHEME}|[\w-]+\.[a-z]{{2}}))*'
    r'|[,;] ?ext\b|\n|[^\s,;"<(]+|[^\S\n]+|.',
    re.I,
)
_SEPARATORS = (",", ";", "\n")
_JOINING = re.compile(r"\s(?:and|&)\s+(?!\s|(?:sons|daughters|brothers|partners|co)\b)", re.I)
_STRUCTURE = re.compile(r"""[,;&\n"'`<>()\[\]\u2018-\u201d]|\band\s""", re.I)
_ANGLED = re.compile(r'(?:"[^"]*"\s*|(?P<display>[^<>"]*))<(?P<address>[^<>]*)>')
_BRACKETED = re.compile(r"(?P<before>[^()]*)\((?P<within>[^()]*)\)")
_NAMES_OTHERS = re.compile(r"\b(?:and|or|plus|also|cc|bcc|via|not|except|including)\b|[+&]", re.I)
_WORD = re.compile(r"[^\s,;<>()\[\]\"\\]+")
_QUOTES = " \t\r\"'`\u201c\u201d\u2018\u2019"


def is_plain(text: str) -> bool:
    """Whether there is nothing to take apart, as with most recipients."""
    return _STRUCTURE.search(text) is None


def pieces(text: str) -> list[str]:
    """The text cut at each comma, semicolon and line end outside quotes, brackets and URLs."""
    found = [""]
    for token in _TOKEN.findall(text):
        if token in _SEPARATORS:
            found.append("")
        else:
            found[-1] += token
    return [piece.strip() for piece in found if piece.strip()]


def joined(piece: str) -> list[str]:
    """The piece cut at each "and". That makes a list only if the parts are known: "Marks & Webb" may be a firm."""
    return [part.strip() for part in _JOINING.split(piece.removeprefix("and "))]


def parts(text: str) -> list[str]:
    """What the members would be, if the text is a list of names."""
    return [part for piece in pieces(text) for part in joined(piece) if fold(part)]


def addresses_of(piece: str, phone_region: str | None) -> list[Address]:
    """The addresses that a piece sends to, or none if it may mean anyone else as well."""
    if address := _address(piece, phone_region):
        return [address]
    if (angled := _ANGLED.fullmatch(piece)) and (address := _address(angled["address"], phone_region)):
        # Outside quotes, mail programs disagree on whether a mailbox before the brackets gets a copy.
        return [*mentioned(" ".join(word for word in (angled["display"] or "").split() if "@" in word)), address]
    if bracketed := _BRACKETED.fullmatch(piece):
        for one, remark in (bracketed["before"], bracketed["within"]), (bracketed["within"], bracketed["before"]):
            if (address := _address(one, phone_region)) and not _NAMES_OTHERS.search(remark):
                return [address, *mentioned(remark)]
    words = [_address(word, phone_region) for word in piece.split()]
    return [word for word in words if word] if all(word and not isinstance(word, Phone) for word in words) else []


def mentioned(text: str) -> Iterator[Address]:
    """The addresses among other words."""
    for word in _WORD.findall(text):
        if address := _address(word.lstrip("@"), None) or _address(word.partition(":")[2], None):
            yield address


def _address(text: str, phone_region: str | None) -> Address | None:
    text = text.strip(_QUOTES)
    return read_address(text, phone_region) or read_address(without_marks_round(text), phone_region)
