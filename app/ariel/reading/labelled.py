"""Values that are known by the words before them: "my passport number is ...", `password=...`."""

import re
from collections.abc import Iterator

from ariel.reading.pieces import Span
from ariel.records.checks import Category

_BETWEEN = (
    r"(?:[ _-]?(?:number|num|nr|no|code|id)\b\.?)?(?: (?:for|of|on|to)(?: [\w']{1,15}){1,3}?)?"
    r"""(?P<sign>["']? ?[:=#]{1,2}\s{0,2}| (?:is|was|reads)(?: now)?:? |'s |,? )["'#]?"""
)
_ID = (
    r"(?=[A-Z -]{0,8}\d)(?-i:[A-Z\d]|[a-z](?=[a-z]?\d))(?:(?-i:[A-Z\d])|[ .-](?=(?-i:[A-Z]{0,2})\d)|[a-z](?=\d)){5,24}"
)
_ACCOUNT = r"\d(?:[ -]?\d){5,19}"
_CODE = r"\d{3,8}\b(?![.,:-]\d)"
_DATE = r"(?:\d{1,4}[-./]\d\d?[-./]\d{1,4}|(?:\d\d?\w{0,2} (?:of )?[a-z]{3,9}|[a-z]{3,9}\.? \d\d?\w{0,2}),? \d{4})"
_SECRET = r"""[^\s"',;&]{4,200}"""

_KINDS: list[tuple[str, str, Category, str]] = [
    (r"ssn|social security|social", _ID, "government id", "social security number"),
    (r"passport", _ID, "government id", "passport number"),
    (r"driv(?:er'?s?|ing)[ _]licen[cs]e|licen[cs]e(?= n)|dl", _ID, "government id", "driver's license number"),
    (r"national insurance|nino|ni(?= n)", _ID, "government id", "national insurance number"),
    (r"nhs", _ID, "government id", "nhs number"),
    (r"medicare", _ID, "government id", "medicare number"),
    (r"aadhaa?r", _ID, "government id", "aadhaar number"),
    (r"social insurance", _ID, "government id", "social insurance number"),
    (r"tax(?:payer)?[ _](?:id|identification|file|reference)|tax(?= n)|i?tin|utr", _ID, "government id", "tax id"),
    (r"national[ _]id(?:entity)?|id(?:entity)? card|pesel|bsn|dni", _ID, "government id", "national id number"),
    (r"green card|residence permit", _ID, "government id", "residence permit"),
    (r"mrn|medical record|patient(?= (?:id|n))", _ID, "health", "medical record number"),
    (r"iban", _ID, "payment", "iban"),
    (
        r"(?:bank|checking|savings|current) account|account(?=[ _]n)|acct|a/c",
        _ACCOUNT,
        "payment",
        "bank account number",
    ),
    (r"routing|aba", _ACCOUNT, "payment", "routing number"),
    (r"sort[ _]code", _ACCOUNT, "payment", "sort code"),
    (r"cv[vc]2?|security code", _CODE, "credentials", "card security code"),
    (r"pin", _CODE, "credentials", "pin"),
    (r"(?:door|gate|alarm|entry|garage|lockbox|key ?safe) code", _CODE, "credentials", "door code"),
    (r"(?:verification|one.time|login|2fa|sms) code|otp", _CODE, "credentials", "one time code"),
    (r"pass(?:word|wd|phrase|code)|pwd?", _SECRET, "credentials", "password"),
    (r"(?:api|access|secret)[ _-]?key|secret", _SECRET, "credentials", "api key"),
    (r"(?:access|auth|api|refresh|session)[ _-]?token", _SECRET, "credentials", "access token"),
    (r"(?:seed|recovery) phrase", r"(?:[a-z]{3,8} ){11,23}[a-z]{3,8}", "credentials", "seed phrase"),
    (r"date[ _]of[ _]birth|birth[ _]?date|dob|born(?: on)?", _DATE, "identity", "date of birth"),
]
_LABEL = re.compile(rf"(?<![a-z])(?:{'|'.join(f'({label})' for label, *_ in _KINDS)})(?![a-z])", re.IGNORECASE)
_VALUES = [re.compile(f"{_BETWEEN}(?P<value>{value})", re.IGNORECASE) for _, value, *_ in _KINDS]
# Source code names a secret far more often than it holds one.
_STANDS_FOR_ONE = re.compile(
    r"[$<{%\[/*].*|[\w.]+[(\[].*|[a-z_]+(?:\.[a-z_]+)+|[a-z_]*(?:password|secret|token|key)\)?"
    r"|(?:none|null|true|false|str|string|bytes|required|undefined|optional)\W*",
    re.IGNORECASE,
)
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z']*[.!?:)]*")
_STATES = re.compile(
    r"(?:\w+(?:ed|ing)|wrong|incorrect|invalid|correct|weak|strong|that|this|what|still|also|never|just|same|safe"
    r"|empty|missing|case|very|easy|hard|sent|there|here|only|long|short|valid|about|from|with|your)\W*"
)


def labelled_in(text: str) -> Iterator[Span]:
    for label in _LABEL.finditer(text):
        kind = (label.lastindex or 0) - 1
        _, shape, category, data_type = _KINDS[kind]
        match = _VALUES[kind].match(text, label.end())
        if match and (shape != _SECRET or _is_secret(match["value"], match["sign"], data_type)):
            yield Span(*match.span("value"), category, data_type)


def _is_secret(value: str, sign: str, data_type: str) -> bool:
    if _STANDS_FOR_ONE.fullmatch(value):
        return False
    if not _PLAIN_WORD.fullmatch(value):
        return bool(sign.strip(", ")) or any(map(str.isdecimal, value))
    return data_type == "password" and bool(sign.strip(", ")) and not _STATES.fullmatch(value)
