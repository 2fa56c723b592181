"""What a field's name says of its value: `passport_number`, `patientDiagnosis`."""

import re
from collections.abc import Collection

from ariel.reading.label_words import LABELS
from ariel.records.checks import Category
from ariel.terms.meaning import Family
from ariel.terms.vocabulary import Vocabulary

_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+")
_FORM_WORDS = re.compile(r"(?: (?:field|box|input|textbox|text|value|entry|required|optional|confirm|confirmation))+$")
_NUMBER = re.compile(r" (?:no|nr|num)$")
_LONGEST_NAME = 100  # Characters.
_PHRASE_WORDS = 4
_OF_FAMILY: dict[Family, Category] = {
    "government id": "government id",
    "payment": "payment",
    "health": "health",
    "biometrics": "identity",
    "precise location": "location",
    "sex life": "intimate",
    "beliefs": "beliefs",
    "credentials": "credentials",
}
_OF_TOPIC: dict[str | None, Category] = {"finances": "money", "legal": "legal"}
_OF_NAME: dict[str, Category] = {"email address": "email", "phone number": "phone", "date of birth": "identity"}
_SHORT_FORMS = {
    "latitude": "precise location",
    "longitude": "precise location",
    "lat": "precise location",
    "lng": "precise location",
    "lon": "precise location",
    "passwd": "password",
    "secret": "api key",
    "apikey": "api key",
    "tel": "phone number",
}
# In a program these mostly mean something else, so only their values can tell.
_AMBIGUOUS = {
    "address", "location", "position", "coordinates", "email", "email id", "mail id", "mobile", "cell", "pin",
    "fingerprint", "weight", "mood", "pulse", "vitals", "test results", "health status",
    "assets", "contract", "transactions", "budget", "bonus", "savings", "payment method", "account type", "tax year",
}  # fmt: skip
_ONLY_IN_PROSE = {"social", "routing", "dl", "born", "tin"}
_OF_AN_ADDRESS = {"street", "line", "zip", "zipcode", "postcode", "postal"}


def words_of(name: str) -> str:
    return " ".join(_WORD.findall(name[-_LONGEST_NAME:])).lower()


def named_by(name: str, data_types: Vocabulary, sought: Collection[str] = ()) -> tuple[Category, str] | None:
    """By the longest run of words at its end that the lexicon knows, since `password_length` is no password."""
    label = _NUMBER.sub(" number", _FORM_WORDS.sub("", words_of(name)))
    words = label.split()
    for start in range(max(0, len(words) - _PHRASE_WORDS), len(words)):
        phrase = " ".join(words[start:])
        # The vocabulary's own look-up is cached, and a key may be a value.
        data_type = _SHORT_FORMS.get(phrase) or data_types.aliases.get(phrase) or data_types.aliases.get(f"{phrase}s")
        if data_type:
            if phrase not in _AMBIGUOUS and (category := category_of(data_type, data_types)):
                return category, data_type
            return ("refused", data_type) if data_type in sought else None
    other = LABELS.ending(label) or LABELS.ending(label.removesuffix(" number"))
    return (other.category, other.data_type) if other and label not in _ONLY_IN_PROSE else None


def is_postal_address(name: str, value: object) -> bool:
    """An `address` may be a server's or a mailbox's, but not if it has members such as `street` or `zip`."""
    if not isinstance(value, dict) or "address" not in words_of(name).split():
        return False
    return any(member and _OF_AN_ADDRESS & set(words_of(key).split()) for key, member in value.items())


def category_of(data_type: str, data_types: Vocabulary) -> Category | None:
    entry = data_types.entries[data_type]
    families = (_OF_FAMILY[family] for family in _OF_FAMILY if family in entry.concerns)
    category = _OF_NAME.get(data_type) or _OF_TOPIC.get(entry.topic) or next(families, None)
    return "address" if category == "location" and "address" in data_type else category
