"""Undoes escapes and look-alike characters, and remembers where each character came from."""

import html
import quopri
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from ariel.reading.pieces import Span

_ROUNDS = 4  # JSON inside a URL inside JSON is escaped three times over.
_ESCAPE = re.compile(
    r"""%[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f]){1,3} | %[0-7][0-9A-Fa-f]
    | \\u[0-9A-Fa-f]{4} | \\x[0-9A-Fa-f]{2} | \\[nrt"/\\]
    | &(?:\#\d{1,7}|\#[xX][0-9A-Fa-f]{1,6}|[A-Za-z]{2,8});""",
    re.VERBOSE,
)
_INLINE = "a|b|i|u|s|em|strong|span|font|mark|code|small|sub|sup|wbr"
_MARKUP = re.compile(rf"(?i:</?(?:{_INLINE})(?:\s[^<>]{{0,500}})?/?>)|\*\*|`")
TAG = re.compile(r"</?[A-Za-z][\w:-]{0,40}(?:\s[^<>]{0,2000})?/?>")
_BLOCKS = re.compile(rf"(?:{TAG.pattern}\s{{0,40}})++")
_CELLS = re.compile(r"(?:</?t[dh]\b[^<>]*+>\s*+)++", re.IGNORECASE)
_QUOTED_PRINTABLE = re.compile(r"\w=\n\w|=20(?!\d\d)|=20\d+=20|=[C-F][\dA-F]=[89AB]|\?[Qq]\?")
_QUOTED = re.compile(r"=\n|(?:=[\dA-F]{2})++")
_UNUSUAL = re.compile(r"[^\x20-\x7e\n\tÀ-ÿ\u0410-\u044f\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fff]")
_CONTROLS = {"n": "\n", "r": "\n", "t": "\t"}
_INVISIBLE = ("Cc", "Cf", "Cs", "Mn", "Me")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_TAGS = range(0xE0020, 0xE007F)  # An invisible copy of ASCII.
_LOOK_ALIKES = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0455\u03bf\u0410\u0415\u041e\u0420\u0421\u041d",
    "aeopcyxisoAEOPCH",
)
_AMONG_LATIN = re.compile(r"(?<=[A-Za-z])[\u0370-\u04ff]++|(?<![\u0370-\u04ff])[\u0370-\u04ff]++(?=[A-Za-z])")
_MARKS = str.maketrans("\u2019\u2018\u2212", "''-")


@dataclass(frozen=True)
class Plain:
    text: str
    origins: Sequence[int]  # For each character, and for the end, its place in the original.

    def original(self, span: Span) -> Span:
        # One character may have become several, so the span must take in all of the last.
        end = max(self.origins[span.end], self.origins[span.end - 1] + 1)
        return span._replace(start=self.origins[span.start], end=end)


def plain(text: str) -> Plain:
    result = _replaced(Plain(text, range(len(text) + 1)), _UNUSUAL, _usual)
    for _ in range(_ROUNDS):
        unescaped = _replaced(result, _ESCAPE, _unescaped)
        if unescaped.text == result.text:
            break
        result = _replaced(unescaped, _UNUSUAL, _usual)
    return Plain(_AMONG_LATIN.sub(lambda run: run[0].translate(_LOOK_ALIKES), result.text), result.origins)


def rendered(source: Plain) -> Plain:
    """As a mail program would show it. Markup can hold data too, so this is read beside the source, not for it."""
    if _QUOTED_PRINTABLE.search(source.text):
        source = _replaced(source, _QUOTED, lambda run: quopri.decodestring(run.encode()).decode(errors="replace"))
        source = _replaced(source, _UNUSUAL, _usual)
    return _replaced(
        _replaced(source, _MARKUP, lambda _: ""), _BLOCKS, lambda run: " " if _CELLS.fullmatch(run[0]) else "\n"
    )


def _replaced(source: Plain, pattern: re.Pattern[str], replace: Callable[[str], str]) -> Plain:
    parts: list[str] = []
    origins: list[int] = []
    done = 0
    for match in pattern.finditer(source.text):
        new = replace(match[0])
        parts += [source.text[done : match.start()], new]
        origins += [*source.origins[done : match.start()], *[source.origins[match.start()]] * len(new)]
        done = match.end()
    return Plain("".join([*parts, source.text[done:]]), [*origins, *source.origins[done:]]) if done else source


def _unescaped(escape: str) -> str:
    if escape[0] == "%":
        return unquote(escape)
    if escape[0] == "&":
        return html.unescape(escape)
    return chr(int(escape[2:], 16)) if escape[1] in "ux" else _CONTROLS.get(escape[1], escape[1])


def _usual(character: str) -> str:
    category = unicodedata.category(character)
    if ord(character) in _TAGS:
        return chr(ord(character) - 0xE0000)
    if category in _INVISIBLE or character in _BLANK_LETTERS:
        return ""
    if (digit := unicodedata.digit(character, None)) is not None:
        return str(digit)
    if category == "Pd":
        return "-"
    # A few ligatures stand for a whole phrase, and would let a text grow eighteenfold.
    return unicodedata.normalize("NFKC", character)[:3].translate(_MARKS)
