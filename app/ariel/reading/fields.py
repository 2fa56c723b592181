"""Finds the values in a text that something beside them names: a key, a flag, a tag, a selector or a form's label."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ariel.reading.credentials import stands_for_a_secret

LABEL_KEYS = ("name", "label", "element", "selector", "field", "key", "placeholder")
VALUE_KEYS = ("value", "values", "text")

_QUOTED = r"""(?:"([^"\n]{1,500})"|'([^'\n]{1,500})')"""
_VALUE = rf"""(?:{_QUOTED}|\[([^\]\[]{{1,500}})\]|([^\s"'&,;{{}}\[\]]{{1,500}}))"""
# In each, the first group is the label and the last the value.
_FIELDS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"""(?<=["'])([\w -]{{2,40}})["'] ?: ?{_VALUE}""",
        rf"(?:^|(?<=[?&; ]))([\w-]{{2,40}})=(?!=){_VALUE}",
        rf"(?<!\S)--([\w-]{{2,40}}) (?!-){_VALUE}",
        r"^[ >*•-]{0,8}+(?!(?:if|elif|for|while|class|with)\b)([^\W\d][\w .'/-]{1,40}+): ?(\S[^\n]{0,120}+)$",
        r"<([\w:-]{2,40})(?: [^<>]{0,200})?>([^<>]{1,500})</\1>",
        rf"""<input [^<>]{{0,200}}?\b(?:name|id|type(?==.password))=["']?"""
        rf"""([\w-]{{2,40}})[^<>]{{0,200}}? value={_VALUE}""",
        r"<(?:t[hd]|dt)[^<>]{0,200}>([^<>]{2,40})</(?:t[hd]|dt)>\s{0,40}<[td]d[^<>]{0,200}>([^<>]{1,500})</[td]d>\s*(?:</tr|<dt|</dl)",
        rf"""\((?:["'][^\n(),]{{0,40}}?)([\w -]{{2,40}})[\]"']{{1,3}}(?:, ?|\)\.(?:fill|type|send_keys)\("""
        rf"""|\)\.value ?= ?){_QUOTED}""",
    )
]
_NO_VALUE = re.compile(r"n/?a|-+|no|unknown|tb[cd]|int|float|bool|number|\W*", re.IGNORECASE)


def fields_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each label, with the place of its value."""
    for pattern in _FIELDS:
        for match in pattern.finditer(text):
            if is_a_value(match[match.lastindex or 0]):
                yield match[1], *match.span(match.lastindex or 0)


def is_a_value(text: str) -> bool:
    """A placeholder is none, but an amount in dollars is."""
    return bool(re.match(r"\$\d", text)) or not (stands_for_a_secret(text) or _NO_VALUE.fullmatch(text))


def label_among(members: Mapping[str, Any]) -> list[str]:
    """What may name the `value` or `text` of an object such as a form's field."""
    return [label for key, label in members.items() if key.lower() in LABEL_KEYS and isinstance(label, str)]
