"""Reads a purpose's kind and risks with a classifier, beside what its words say."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ariel.learning.classifier import Classifier, Example, digest_of
from ariel.learning.embeddings import Embedder, Span
from ariel.terms.meaning import Risk
from ariel.terms.norms import Norms
from ariel.terms.purpose_words import CONDITION, RISKS, Clause
from ariel.terms.purposes import KINDS, Kind, Purpose

CLASSIFIER = "purposes"
_IMPROVEMENT = "improvement"  # A label for "to improve our service", which may or may not mean training a model.

# Chosen by cross-validation.
_ANY_RISK = 0.25  # From this sum of the risks' chances, the likeliest is possible,
_NEARLY = 0.35  # and so is each whose chance is this part of the likeliest's.
_SURE_RISK, _SURE_WITH_A_CUE = 0.8, 0.5
_POSSIBLE_KIND, _SURE_KIND = 0.08, 0.5  # Shares of all kinds' chances,
_NO_KIND = 0.1  # to which this is added for having none.

_BARE_CONDITION = re.compile(rf"(?:{CONDITION.pattern}|(?:when|whenever|while|with|without|under|after|once) )[^,]*$")
# What is done, with nothing said of why: "send a message", "keep a note".
_ACTION = re.compile(
    r"(?:(?:send|write|save|keep|make|take|add|create|edit|update|open|read|fetch|get|go|navigate|browse|search|fill"
    r"|in|to|an?|the|my|new|web|browser|message|e?mail|text|reply|note|file|document|draft|page|url|form|event)s?\b ?)+"
)
_WINDOW = 8  # A longer clause is also read this many words at a time, so that its bulk drowns nothing.
_PENALTY = 0.2
_JOINS = (", ", " and ", ". ", "; ", " and also ", ", then ", " ")


class PurposeReader:
    def __init__(self, norms: Norms, embedder: Embedder, classifier: Classifier | None = None) -> None:
        self._norms, self._embedder = norms, embedder
        self._classifier = classifier or Classifier.load(CLASSIFIER)
        self.read = lru_cache(20_000)(self._read)

    def _read(self, name: str) -> Purpose:
        by_words = self._norms.purpose_words.read(name)
        if by_words.read or not _in_latin_letters(name):
            return by_words
        if ";" in name and self._norms.purpose_words.parts(name):
            return self._by_parts(name, by_words)
        clauses = self._norms.purpose_words.clauses(name)
        risks, sure = set(by_words.risks), set(by_words.sure_risks)
        whole = self._classifier.chances(self._embedder.one(name))
        kinds = _kinds(whole, _POSSIBLE_KIND)
        # A cut may fall inside a risk: "follow where I come and go".
        if not any(clause.safeguard for clause in clauses):
            risks |= _possible_risks(whole)
        for clause in clauses:
            if clause.safeguard:
                continue
            own, *windows = map(self._classifier.chances, self._embedder.spans(name, _spans(name, clause)))
            risks.update(*map(_possible_risks, [own, *windows]))
            if not clause.doubted:
                sure |= {r for r in RISKS if own[r] >= (_SURE_WITH_A_CUE if r in clause.risks else _SURE_RISK)}
            kinds |= _kinds(own, _SURE_KIND)
        kind = min(_kinds(whole, _SURE_KIND), default=None)
        # Two conditions can share a subject and still mean the opposite, so a bare one is no kind of task.
        if bare := bool(_BARE_CONDITION.match(name)):
            kind, kinds = None, set()
        if _ACTION.fullmatch(name):
            risks, sure = set(), set()
        conditional = bare or by_words.conditional
        return Purpose(
            kind, frozenset(kinds), frozenset(risks | sure), frozenset(sure), True, by_words.level, conditional
        )

    def _by_parts(self, name: str, by_words: Purpose) -> Purpose:
        """The task says what it is for, and each of its terms can only add risks."""
        task, *terms = (self.read(self._norms.purposes.name(part)) for part in name.split(";") if part.strip())
        sure = by_words.sure_risks.union(*(each.sure_risks for each in (task, *terms)))
        risks = by_words.risks.union(sure, *(each.risks for each in (task, *terms)))
        return replace(by_words, kind=task.kind, kinds=task.kinds, risks=risks, sure_risks=sure, read=True)


def _kinds(chances: dict[str, float], share: float) -> set[Kind]:
    total = _NO_KIND + sum(chances[kind] for kind in KINDS)
    return {kind for kind in KINDS if chances[kind] >= share * total}


def _in_latin_letters(name: str) -> bool:
    """The model knows English. It would see no risk in another script, whatever was written."""
    return not any(letter.isalpha() and letter > "\u024f" for letter in name)


def _possible_risks(chances: dict[str, float]) -> set[Risk]:
    of_risk = {risk: chances[risk] for risk in RISKS}
    of_risk["model training"] += chances[_IMPROVEMENT]
    if sum(of_risk.values()) < _ANY_RISK:
        return set()
    least = min(_ANY_RISK, _NEARLY * max(of_risk.values()))
    return {risk for risk, chance in of_risk.items() if chance >= least}


def _spans(name: str, clause: Clause) -> list[Span]:
    """The clause itself, then its overlapping windows."""
    found = [word.span() for word in re.compile(r"\S+").finditer(name, clause.start, clause.end)]
    last = len(found) - _WINDOW
    starts = [*range(0, last, _WINDOW // 2), last] if last > 0 else []
    return [(clause.start, clause.end), *((found[start][0], found[start + _WINDOW - 1][1]) for start in starts)]


def fit_to_clauses(examples: Sequence[Example], embedder: Embedder) -> Classifier:
    """A clause's vector takes colour from its neighbours, so each example is also learnt beside another."""
    choose = random.Random(0).choice
    rows, vectors = [], []
    for example in examples:
        rows.append(example)
        vectors.append(embedder.one(example.text.replace("_", " ")))
        other = choose(examples)
        first, second = choose([(example, other), (other, example)])
        joined = f"{first.text}{choose(_JOINS)}{second.text}".replace("_", " ")
        rows += [first, second]
        vectors += [*embedder.spans(joined, [(0, len(first.text)), (len(joined) - len(second.text), len(joined))])]
    return replace(Classifier.fit(rows, np.array(vectors), _PENALTY), digest=digest_of(examples))
