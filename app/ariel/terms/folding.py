"""Folding: which differences between two spellings of a term do not matter."""

import re
import unicodedata
from functools import lru_cache

# Characters that draw nothing although Unicode files them as letters, marks or symbols.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_SEPARATOR = re.compile("[_\\-\u2010-\u2015]")
_ADDRESS = re.compile(r"\w@\w|\w://|\w\.[^\W\d_]{2}|\d\.\d+\.\d+\.\d|[a-z]:\+?\d{2}|[\da-f]::[\da-f]")
_ONLY_WORDS = re.compile("[A-Za-z0-9 ]*")
# An address may begin with such marks as "_" or "+", so only those that prose puts round one are dropped.
_BEFORE_ADDRESS, _AFTER_ADDRESS = ' ([{<",;\u201c\u00ab', " )]}>\"',;.:!?\u201d\u00bb"
_WORD = re.compile(r"\w+(?:'t)?")
_PLURAL = re.compile(r"(?<=ss|ch|sh)es$|(?<=\w\w[^s])s$")
_PHONE_NUMBER = re.compile(r"\+?[ ().-]*(?:\d[ ().-]*){7,}")


def is_invisible(character: str) -> bool:
    return not character.isspace() and (
        unicodedata.category(character) in ("Cc", "Cf") or _BLANK.match(character) is not None
    )


def is_address(term: str) -> bool:
    """Whether the term is, or holds, an email address, host, URL or phone number."""
    punctuated = "." in term or ":" in term or "@" in term  # Far quicker than the search, which needs one of these.
    return bool((punctuated and _ADDRESS.search(term)) or _PHONE_NUMBER.fullmatch(term))


def spelt_words(term: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(term))


def singular(word: str) -> str:
    if not word.endswith("s"):
        return word
    return word[:-3] + "y" if word[2:].endswith("ies") else _PLURAL.sub("", word)


@lru_cache(maxsize=20_000)
def fold(term: str) -> str:
    """The form in which terms are compared. Inside an address only case is lost: my-bank.com is not my_bank.com."""
    if _PHONE_NUMBER.fullmatch(term.strip()):
        return term.strip()
    if _ONLY_WORDS.fullmatch(term):
        return " ".join(term.lower().split())
    words: list[str] = []
    for typed in term.split():
        plain = _plain(typed)
        words += [typed.lower()] if _ADDRESS.search(plain) else _SEPARATOR.sub(" ", plain).split()
    return _trimmed(" ".join(words))


def without_marks_round(address: str) -> str:
    return address.lstrip(_BEFORE_ADDRESS).rstrip(_AFTER_ADDRESS)


def _trimmed(term: str) -> str:
    """Without the punctuation round it, unless that is all there is."""
    if is_address(term):
        bare = without_marks_round(term)
    else:
        bare = term.strip("".join(mark for mark in set(term) if mark in " `~|^<>" or _is_punctuation(mark)))
    return bare or term


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P") and character != "%"


def _plain(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word.lower()
    visible = "".join(character for character in word if not is_invisible(character))
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())


def words(term: str) -> tuple[str, ...]:
    return tuple(map(singular, spelt_words(term)))


@lru_cache(maxsize=20_000)
def wording(name: str) -> str:
    """A name without its punctuation, under which no refusal can be slipped past."""
    return name if is_address(name) else " ".join(words(name)) or name
