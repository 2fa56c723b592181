"""Cuts a text into the sentences that could say something about a person."""

import re
from collections.abc import Iterator

from ariel.reading.pieces import Span, passage

_LONGEST, _WINDOW, _STRIDE = 300, 120, 70  # In characters.
_SENTENCE = re.compile(
    r"""[^\s.!?;"](?:
        \b(?:[DM]r|Mr?s|St|vs)\. | [^.!?;\n"\u3002] | [.!?;](?=[^\s.!?"])(?<![^\x00-\u2e7f].) | "(?![,}\]])
        | (?<=[^\n]{50}[a-z,])\n(?=[a-z])  # A line that was wrapped.
    )*+[.!?;\u3002]*""",
    re.VERBOSE,
)
# A site, the names in its query, and a digest are no words.
_SITE = re.compile(r"\b[a-z]{2,8}://[\w.:@-]{1,300}+/?|(?<=[?&])[\w-]{1,30}=|\b[\da-f]{12,}+\b")
_TWO_WORDS = re.compile(r"[^\W\d_]{2}[\W\d_]+[^\W\d_]{2}|[^\W\d\x00-\u024f]{2}")
_CLAUSE_END = re.compile(r", | (?:and then|because|but|although|while) ")
_CODE = re.compile(
    r"\w\(|\w\[|[\w\])] ?[-+|:!=<>]?= ?[^\s=]|\w_\w|[{}]|\w\._|': ?['(\[]|\\\\|[a-z]\.[a-z]{2}\w*\.|^"
    r"(?:import|from|def|class|return) "
)
_JOINED = re.compile(r"[^\w'.,?!$£€%]+|_|(?<=[a-z])(?=[A-Z])")
_PERSON = re.compile(
    r"\bI\b|\b(?i:i'm|i've|im|ive|i (?:am|was|have|had|got)|my|me|he|she|his|her|him|patient|mum|mom|dad"
    r"|wife|husband)\b"
)
_SOME_PEOPLE = re.compile(r"\b(?:i|we|our|us|you|your|they|their|user)\b", re.IGNORECASE)


def sentences_in(text: str) -> Iterator[Span]:
    """Code speaks of no one, so in a program only a sentence with "I", "she" or the like is read."""
    text = _SITE.sub(lambda site: " " * len(site[0]), text)
    sentences = [each for each in _SENTENCE.finditer(text) if _TWO_WORDS.search(each[0])]
    is_code = [_CODE.search(each[0]) is not None for each in sentences]
    is_program = sum(is_code) > max(3, len(sentences) / 3)
    for sentence, as_code in zip(sentences, is_code, strict=True):
        said = " ".join((_JOINED.sub(" ", sentence[0]) if as_code or " " not in sentence[0] else sentence[0]).split())
        if not (as_code or is_program) or _PERSON.search(said) or (not is_program and _is_prose(said)):
            end = sentence.start() + len(sentence[0].rstrip())
            yield from (passage(sentence.start(), end, part) for part in _parts(said))


def _parts(said: str) -> list[str]:
    """A brief mention would drown in a very long sentence, so that is read by clauses, in overlapping parts."""
    if len(said) <= _LONGEST:
        return [said]
    clauses = filter(_TWO_WORDS.search, _CLAUSE_END.split(said))
    return [it[at : at + _WINDOW] for it in clauses for at in range(0, max(1, len(it) - _WINDOW + _STRIDE), _STRIDE)]


def _is_prose(said: str) -> bool:
    """As a sentence with a link in it is, or one in a language whose pronouns are not listed."""
    return not said.isascii() or len(said.split()) > 6


def has_a_person(sentence: str) -> bool:
    return bool(_PERSON.search(sentence) or _SOME_PEOPLE.search(sentence))
