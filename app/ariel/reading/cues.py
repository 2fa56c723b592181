"""Words that name the very data type in a sentence, such as a drug or an illness."""

import re
import tomllib
from pathlib import Path

from ariel.records.checks import Category

_WORD = re.compile(r"\d[\d.]*|[A-Z]{2,24}(?![a-z])|[^\W\d_][^\W\d_A-Z]{0,24}(?:'[a-z]{1,2})?")
_CUES: dict[str, tuple[Category, str]] = {
    phrase.strip(): (category, data_type)  # type: ignore[misc]
    for category, kinds in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
    for data_type, phrases in kinds.items()
    for phrase in phrases.split(",")
}
_FIRST_WORDS = {phrase.partition(" ")[0] for phrase in _CUES}
# No list has every illness or drug, so these go by how their names are built.
_SHAPES: dict[str, re.Pattern[str]] = {
    "diagnosis": re.compile(
        r"\b(?:\w{3,}(?:itis|(?<!acad)(?<!boh)a?emia|opathy|plegia|(?<!nost)algia|blastoma)"
        r"|(?!impost[eo]r)\w+ (?:disease|syndrome|palsy)|(?:tested|testing|test) positive for)\b"
    ),
    "medications": re.compile(
        r"\b(?:\w{2,}(?:[xz]umab|[ilu]mab|tinib|[aio]pril|sartan|olol|statin|azole|cillin|mycin|cycline|floxacin|oxetine"
        r"|azepam|triptan|gliptin|gliflozin|glutide|dipine|thiazide|[ao]vir)|\d[\d.]* (?:mg|mcg))\b"
    ),
}


def cues_in(text: str) -> set[tuple[Category, str]]:
    words = [word.lower().removesuffix("'s") for word in _WORD.findall(text)]
    starts = [place for place, word in enumerate(words) if word in _FIRST_WORDS]
    phrases = {" ".join(words[start : start + size]) for size in (1, 2, 3) for start in starts}
    found = {_CUES[phrase] for phrase in phrases & _CUES.keys()}
    return found | {("health", data_type) for data_type, shape in _SHAPES.items() if shape.search(" ".join(words))}
