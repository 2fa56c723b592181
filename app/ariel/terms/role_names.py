"""Finding roles in words: in a role that someone declares, and in a party's name."""

import re

from ariel.terms.meaning import ANY
from ariel.terms.vocabulary import Vocabulary

_LONGEST_ROLE = 4  # In words.
_CONFIDANT, _BUSINESS = 2, 4  # Levels of trust.
# "partner" and "manager" mean someone else after almost any word: "ad partner", "sales manager".
PERSONAL_TOPICS = frozenset([ANY, "self", "partners", "family", "social", "former", "work"])
# These say what form a recipient takes, and nothing of what it does.
_FORMS = ("", "service", "app", "provider", "company", "platform", "site", "tool")
_FORM = re.compile(
    r" (?:service|app|application|provider|company|platform|site|website|tool|api|firm|chain|business)s?$"
)
VAGUE = frozenset(["app", "company", "website", "online service", "service provider", "customer support"])
_SELLS_ATTENTION = re.compile(r"\b(?:ads?|advert\w*|marketing|promo\w*|tracking|analytics|data|leads?|sweepstakes?)\b")
_NO_COMPOUND = re.compile(r" (?:for|and|or|to|at|in|with|from) |'s |[,/(]")
_NO_CONFIDANT = re.compile(r"\b(?:pet|vet|veterinary|animal|ai|app|platform|site|website|tool|api)\b")
_FAMILY_FIRM = re.compile(r" (?:&|and) (?:sons?|daughters?|brothers|partners)\b")
_TITLE = re.compile(r"(?:dr|dra|dott)\b")


def declared(typed: str, roles: Vocabulary) -> str:
    """The role of the lexicon that a declared role is, or is a kind of. Failing that, it is a role of its own."""
    name = roles.name(typed)
    if name in roles.entries or _SELLS_ATTENTION.search(name) or _NO_COMPOUND.search(name):
        return name
    stem = _FORM.sub("", name)
    in_other_forms = [roles.name(f"{stem} {form}") for form in _FORMS]
    heads = [roles.name(ending) for phrase in (name, stem) for ending in _endings(phrase)]
    role = next((each for each in (*in_other_forms, *heads) if each in roles.entries and each not in VAGUE), None)
    return role if role and _is_safely_a_kind_of(name, role, roles) else name


def _endings(phrase: str) -> list[str]:
    """The longest first."""
    parts = phrase.split()
    return [" ".join(parts[start:]) for start in range(max(1, len(parts) - _LONGEST_ROLE), len(parts))]


def _is_safely_a_kind_of(name: str, role: str, roles: Vocabulary) -> bool:
    entry = roles.entries[role]
    level = entry.level or 0
    if entry.topic in PERSONAL_TOPICS or (roles.read(name).level or 0) > max(level, _BUSINESS):
        return False
    # Neither a "doctor app" nor a "pet dentist" is bound to keep a patient's secrets.
    return level > _CONFIDANT or not _NO_CONFIDANT.search(name)


def hinted(name: str, roles: Vocabulary) -> list[str]:
    """The roles that the words of a name hint at, the likeliest first. Anyone can choose such a name."""
    found = [
        role
        for role in roles.named_within(_FAMILY_FIRM.sub("", name))
        if roles.entries[role].topic not in (ANY, "self")
    ]
    # English puts the head last, and "Joe's Plumber Company" is a plumber before it is a company.
    found.reverse()
    found.sort(key=lambda role: role in VAGUE)
    return [*found, "doctor"] if _TITLE.match(name) and "doctor" in roles.entries else found
