"""What a sentence is about: by a classifier over its embedding, and by words that leave no doubt."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ariel import limits
from ariel.learning.classifier import Classifier
from ariel.learning.embeddings import Embedder, Vectors
from ariel.learning.gist import gist
from ariel.reading.budget import Budget
from ariel.reading.pieces import Span, unread
from ariel.records.checks import Category

DATA_TYPES: dict[Category, str] = {
    "health": "health information",
    "money": "financial information",
    "legal": "legal matters",
    "intimate": "intimate life",
    "beliefs": "beliefs",
    "location": "precise location",
}
_SENSITIVE = 0.7  # The chances of all subjects together.
_POSSIBLE = 0.1  # In a sensitive sentence, doubt about its subject counts against it.
_HINTED = 0.3  # What a word that suggests a subject adds to its chance.
_WINDOW, _STRIDE = 20, 15  # In words. A long sentence is read in overlapping parts, or a brief mention would drown.

_SENTENCE = re.compile(
    r"""[^\s.!?;](?:
        \b(?:[DM]r|Mr?s|St|vs)\. | [^.!?;\n"] | [.!?;](?=[^\s.!?"]) | "(?![,}\]])
        | (?<=[^\n]{50}[a-z,])\n(?=[a-z])  # A line that was wrapped.
    )*+[.!?;]*""",
    re.VERBOSE,
)
_WORD = re.compile(r"[$£€]?\d[\d,.]{0,12}(?<![,.])[%k]?|[A-Z]{2,24}(?![a-z])|[^\W\d_][^\W\d_A-Z]{0,24}(?:'[a-z]{1,2})?")
_CODE = re.compile(r"(?<![^\W_])(?=[a-f]{0,8}\d)(?=\d{0,12}[a-f])[0-9a-f]{7,}+(?![^\W_])")
_REAL_WORD = re.compile(r"[^\W\d_]{3}")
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
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")


class SubjectReader:
    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder, self._classifier = embedder, Classifier.load("subjects")
        self._cues: dict[str, tuple[Category, str]] = {}
        cues = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
        self._hints = {name: set(re.findall(r"\w+", words)) for name, words in cues.pop("hints").items()}
        for category in DATA_TYPES:
            for data_type, phrases in cues.get(category, {}).items():
                self._cues |= {phrase.strip(): (category, data_type) for phrase in phrases.split(",")}

    def subjects_in(self, text: str, budget: Budget) -> Iterator[Span]:
        """A passage that the classifier has not read is unread, and is noted in the budget if there is room."""
        for sentence in _SENTENCE.finditer(text):
            start, end = sentence.start(), sentence.start() + len(sentence[0].rstrip())
            words = _words(sentence[0])
            found = self._cued(words)
            unreadable = len(_OTHER_SCRIPT.findall(sentence[0])) > 1
            for passage in _passages(words):
                if len(budget.passages) < limits.READ_PASSAGES:
                    budget.passages.setdefault(passage, None)
                subjects = budget.passages.get(passage)
                unreadable |= subjects is None
                found |= {(category, DATA_TYPES[category]) for category in subjects or ()}
            yield from (Span(start, end, *each) for each in sorted(found))
            if unreadable:
                yield unread(start, end)

    def cued_in(self, text: str) -> list[Span]:
        return [Span(0, len(text), *each) for each in sorted(self._cued(_words(text)))]

    def _cued(self, words: list[str]) -> set[tuple[Category, str]]:
        lower = [word.lower().removesuffix("'s") for word in words]
        phrases = {" ".join(lower[start : start + size]) for size in (1, 2, 3) for start in range(len(lower))}
        found = {self._cues[phrase] for phrase in phrases & self._cues.keys()}
        found |= {("health", data_type) for data_type, shape in _SHAPES.items() if shape.search(" ".join(lower))}
        # The sentence may say more than its cue does, so the whole subject counts too.
        return found | {(category, DATA_TYPES[category]) for category, _ in found}

    def by_length(self, passages: Iterable[str]) -> list[str]:
        """A batch is padded to its longest member, so passages of like length should go together."""
        return sorted(sorted(passages), key=self._embedder.length) if self._embedder else []

    def classify(self, passages: Sequence[str]) -> dict[str, set[Category]]:
        """With no model, nothing is known of any of them."""
        if self._embedder is None:
            return {}
        # Not `embedder.one`, whose cache would keep the text.
        vectors = self._embedder.many(passages)
        return {passage: self._subjects(passage, vector) for passage, vector in zip(passages, vectors, strict=True)}

    def _subjects(self, passage: str, vector: Vectors) -> set[Category]:
        chances = self._classifier.chances(vector)
        for name, hints in self._hints.items():
            if not hints.isdisjoint(passage.lower().split()):
                chances[name] += _HINTED
        if sum(chances.values()) < _SENSITIVE:
            return set()
        return {category for category in DATA_TYPES if chances[category] >= _POSSIBLE}


def _words(text: str) -> list[str]:
    """Without punctuation and digests, and with the words of `chemo_dates` and `chemoDates` apart."""
    return _WORD.findall(_CODE.sub(" ", text))


def _passages(words: list[str]) -> Iterator[str]:
    words = gist(" ".join(words)).split()
    for start in range(0, max(1, len(words) - _WINDOW + _STRIDE), _STRIDE):
        if _REAL_WORD.search(passage := " ".join(words[start : start + _WINDOW])):
            yield passage
