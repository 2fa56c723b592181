"""Keeps out of the file what points to a person, however many people judged it."""

import re

from ariel.reading.addresses import addresses_in
from ariel.reading.contacts import phones_in
from ariel.reading.credentials import credentials_in
from ariel.terms.folding import is_address

_LONG_NUMBER = re.compile(r"(?:\d[ ./-]?){5}")  # Longer than a year: an account, a card or a date of birth.


def is_publishable(name: str) -> bool:
    if "@" in name or is_address(name) or _LONG_NUMBER.search(name):
        return False
    # Names are folded, and the finder of streets goes by capitals.
    return not any([*addresses_in(name), *addresses_in(name.title()), *phones_in(name), *credentials_in(name)])
