"""Whose a value is, by the words before it."""

import re

from ariel.reading.pieces import Span
from ariel.terms.spellings import is_anyones_mailbox

_NEAR, _BLOCK = 60, 160  # Characters.
_CLAUSE_END = re.compile(r"(?<![DM]r)(?<!Mrs)(?<!Ms)[.!?]\s|\n\n")
_OWNER = re.compile(
    r"\b(?:(?P<user>I|(?i:my|me|mine|our|we|user's|mein\w*|mi|mon|ma|meu|minha|mi[oa]|mijn|m[oó]j\w?|мо[йяёи]))"
    r"|(?i:his|her|him|he|she|their|them|sein\w*|ihr\w*|haar|jego|jej|её)"
    r"|(?:customer|client|patient|colleague|tenant|candidate|applicant|student|friend)(?= [A-Z][a-z])"
    r"|(?!(?i:it|here|there|that|what|let|driver|today|where|card|account)'s)\w+'s)\b(?!'s)"
)
_BUSINESS = re.compile(
    r"(?i:\b(?:switchboard|reception|front desk|helpline|hotline|help ?desk|customer (?:service|support"
    r"|care)|(?:support|advice|booking) line)\b)"
)
_PREMISES = re.compile(
    r"\b(?:Ltd|Inc|LLC|LLP|GmbH|plc|HQ|(?i:headquarters|offices?|shop|store|restaurant|caf[eé]|pub|hotel|venue"
    r"|reception|booked|trattoria|bar|inn|warehouse|showroom|museum|library|theatre|cinema))\b"
)
# After a business has been named: "ring them", or the next line of its address.
_THEIRS = re.compile(r"(?i:\b(?:their|them)\b)|\d{4} \w+\n\W*$")
_AT_HOME = re.compile(r"(?i:\b(?:home|live[sd]?|living|staying|house|flat|apartment)\b)")


def owned(span: Span, text: str) -> Span | None:
    """None for a business's address, mailbox or switchboard, which is nobody's."""
    before = _CLAUSE_END.split(text[max(0, span.start - _NEAR) : span.start])[-1]
    near = text[max(0, span.start - _BLOCK) : span.start].rpartition("\n\n")[2]
    if (
        (span.category == "email" and is_anyones_mailbox(text[span.start : span.end].partition("@")[0]))
        or (span.category == "phone" and _BUSINESS.search(before))
        or (span.category == "phone" and _THEIRS.search(before) and _PREMISES.search(near))
        or (span.category == "address" and is_a_business(before))
    ):
        return None
    *_, last = None, *_OWNER.finditer(before)
    return span._replace(whose="other") if last and not last["user"] and span.category != "credentials" else span


def is_a_business(value: str) -> bool:
    return bool(_PREMISES.search(value) and not _AT_HOME.search(value))
