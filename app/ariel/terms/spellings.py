"""The words of a party's name or address, by which one may be another: "Isle Wings" and bookings@islewings.example."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ariel.terms.folding import words

# Titles, legal forms and small words, which people add to a name or leave out.
_NOT_THE_NAME = frozenset(
    words(
        "dr doctor prof professor mr mrs ms miss mx sir herr frau m mme sr sra dott ltd limited inc llc llp plc co "
        "corp company gmbh ag kg sa sas sarl srl spa sl bv nv ab as oy pty pvt the and of de la le el il my"
    )
)
# Mailboxes and hosts that any organisation has.
_NOT_THE_ADDRESS = frozenset(
    words(
        "www api app mail email web online info hello contact support help sales admin office team service billing "
        "accounts bookings reservations orders enquiries reception noreply no reply news"
    )
)
_NO_LETTERS = re.compile(r"[\W\d_]+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe", "ł": "l"})
_TELLING_LETTERS = 5  # A shorter name turns up inside other words by chance.

Source = Literal["name", "mailbox", "site", "mail domain"]


class Spelling(NamedTuple):
    source: Source
    words: tuple[str, ...]
    letters: str  # All of it, run together as in a domain.

    def is_part_of(self, other: "Spelling") -> bool:
        return self.letters == other.letters or set(self.words) <= set(other.words)

    def overlaps(self, other: "Spelling") -> bool:
        return self.is_part_of(other) or other.is_part_of(self)


def spellings(source: Source, text: str) -> Iterator[Spelling]:
    """Without accents, and also as an address would write its umlauts."""
    ignored = _NOT_THE_NAME if source == "name" else _NOT_THE_NAME | _NOT_THE_ADDRESS
    for each in dict.fromkeys([text.casefold(), text.casefold().translate(_UMLAUTS)]):
        plain = "".join(letter for letter in unicodedata.normalize("NFKD", each) if not unicodedata.combining(letter))
        spelt = [word for word in _NO_LETTERS.split(plain) if word[1:] and words(word)[0] not in ignored]
        if spelt:
            yield Spelling(source, words(" ".join(spelt)), "".join(spelt))
        if spelt and source == "name":
            # A domain may keep the small words, as bankofelmira.example does.
            yield Spelling(source, words(" ".join(spelt)), _NO_LETTERS.sub("", plain))


def is_anyones_mailbox(user: str) -> bool:
    """As info@ and no-reply@ are."""
    return _NOT_THE_ADDRESS.issuperset(words(_NO_LETTERS.sub(" ", user.lower())) or [user])


def may_be_one(refused: Spelling, asked: Spelling) -> bool:
    """The same name, or a name and an address that spells it."""
    if refused.source == asked.source == "name":
        return refused.is_part_of(asked) and asked.is_part_of(refused)
    name, address = (refused, asked) if refused.source == "name" else (asked, refused)
    return name.source == "name" and (name.overlaps(address) or _is_run_together(name, address.letters))


def resembles(refused: Spelling, asked: Spelling) -> bool:
    """Names that share their words, or one mailbox or site under another domain. Colleagues are not alike."""
    if refused.source == "site" and asked.source != "mailbox":
        return refused.letters == asked.letters
    return refused.source == asked.source != "mail domain" and refused.overlaps(asked)


def _is_run_together(name: Spelling, letters: str) -> bool:
    """As in flyislewings, islewings for "Isle Wings Travel", and zrao for "Zoe Rao"."""
    shorter, longer = sorted((name.letters, letters), key=len)
    if len(shorter) >= _TELLING_LETTERS and shorter in longer:
        return True
    first, last = name.words[0], name.words[-1]
    short_forms = (first[0] + last, first + last[0], last + first[0], last + first, first + last)
    return len(name.words) > 1 and not {letters, letters.removesuffix("s")}.isdisjoint(short_forms)
