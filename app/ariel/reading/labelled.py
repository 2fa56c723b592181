"""Values that are known by the words before them: "my passport number is ...", `password=...`."""

import re
from collections.abc import Iterator

from ariel.reading.credentials import stands_for_a_secret
from ariel.reading.label_words import LABELS
from ariel.reading.pieces import Span

_BETWEEN = (
    r"(?:[ _-]?(?:number|num|nr|no|code|id|nummer|n°)\b\.?)?(?: (?:for|of|on|to|für|de|del|do|da|di|van)"
    r"(?: [\w']{1,15}){1,3}?)?"
    r"""(?P<sign>["']? ?[:=#]{1,2}\s{0,2}| (?:is|was|reads|ist|lautet|es|est|é|è|to|jest)(?: now| on| el| le| am)?:? """
    r"""|[は是为為] ?|'s |,? |(?<=[^\x00-\u2e7f]))["'#]?"""
)
_ID = (
    r"(?=[A-Z -]{0,8}\d)(?-i:[A-Z\d]|[a-z](?=[a-z]?\d))(?:(?-i:[A-Z\d])|[ .-](?=(?-i:[A-Z]{0,2})\d)|[a-z](?=\d)){5,24}"
)
_ACCOUNT = r"\d(?:[ -]?\d){5,19}"
_CODE = r"\d{3,8}\b(?![.,:-]\d)"
_MONTH = r"[^\W\d]{3,12}\.?"
_DATE = (
    rf"(?:\d{{1,4}}[-./年]\d\d?[-./月]\d{{1,4}}日?|(?:the )?\d\d?[\w.]{{0,2}} (?:of |de )?{_MONTH},? (?:de )?\d{{4}}"
    rf"|{_MONTH} \d\d?\w{{0,2}},? \d{{4}})"
)
_SECRET = r"""(?:[^\s,;"'&<\u3002\u3067]|[,;&'](?=[^\s"'=]*+(?!=))(?=[^\s"'])){4,200}"""

_SHAPES = {
    "id": _ID,
    "account": _ACCOUNT,
    "code": _CODE,
    "secret": _SECRET,
    "date": _DATE,
    "phrase": r"(?:[a-z]{3,8} ){11,23}[a-z]{3,8}",
}
_VALUES = {name: re.compile(f"{_BETWEEN}(?P<value>{shape})", re.IGNORECASE) for name, shape in _SHAPES.items()}
# A value that is odd enough counts anywhere in the rest of the sentence.
_GAP = r"(?:[^\n.!?=(\u3002\d]{1,60}?)(?<![A-Za-z\d_/$#.-])"
_ODD_WORD = r"(?=[!-~]*[A-Za-z]{3})(?=[!-~]*\d)[A-Za-z\d][\w!#$%&*+?@^~-]{5,60}+(?![(\[/:=]|\.\w)"
_FURTHER_ON = {
    "password": re.compile(f"{_GAP}(?P<value>(?a:{_ODD_WORD}))"),
    **dict.fromkeys(
        ("pin", "door code", "one time code"), re.compile(rf"{_GAP}(?P<value>(?!20[1-3]\d\b)\d{{4,8}})(?!\d)")
    ),
}
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z']*[.!?:)]*")
_STATES = re.compile(
    r"(?:\w+(?:ed|ing)|wrong|incorrect|invalid|correct|weak|strong|that|this|what|still|also|never|just|same|safe"
    r"|empty|missing|case|very|easy|hard|sent|there|here|only|long|short|valid|about|from|with|your)\W*"
)


def labelled_in(text: str) -> Iterator[Span]:
    for end, (category, data_type, shape) in LABELS.within(text):
        match = _VALUES[shape].match(text, end) if shape else None
        if not match or (shape == "secret" and not _is_secret(match["value"], match["sign"], data_type)):
            match = _FURTHER_ON[data_type].match(text, end) if data_type in _FURTHER_ON else None
        if match:
            yield Span(*match.span("value"), category, data_type)


def _is_secret(value: str, sign: str, data_type: str) -> bool:
    if stands_for_a_secret(value):
        return False
    if not _PLAIN_WORD.fullmatch(value):
        return bool(sign.strip(", ")) or any(map(str.isdecimal, value))
    return (
        data_type == "password"
        and "\n" not in sign
        and " =" not in sign
        and bool(sign.strip(", "))
        and not _STATES.fullmatch(value)
    )
