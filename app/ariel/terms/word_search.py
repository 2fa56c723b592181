"""Searching text as a person means it: by the beginnings of words, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ariel.terms.flow import Flow, FlowKey
from ariel.terms.folding import fold
from ariel.terms.meaning import AGENT, USER

_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u065f]")
# Letters that Unicode does not take apart, and those that Arabic and Persian keyboards type differently.
_LETTERS = str.maketrans("łøđħ\u0131\u064a\u0643", "lodhi\u06cc\u06a9") | str.maketrans({"æ": "ae", "œ": "oe"})
_BETWEEN_WORDS = re.compile(r"[\W_]+")


@lru_cache(maxsize=20_000)
def _plain(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", fold(text))).translate(_LETTERS)


@lru_cache(maxsize=20_000)
def _spaced(text: str) -> str:
    """With a space before each word."""
    return " " + _BETWEEN_WORDS.sub(" ", _plain(text)).strip()


class WordSearch:
    """With no words, it finds everything."""

    def __init__(self, text: str | None) -> None:
        self.words = list(dict.fromkeys(_plain(text or "").split()))

    def finds(self, texts: Iterable[str]) -> bool:
        texts = list(texts)
        return all(any(_holds(text, word) for text in texts) for word in self.words)


def _holds(text: str, word: str) -> bool:
    if word.isascii() and word.isalnum():
        return f" {word}" in _spaced(text)
    # Many scripts put no spaces between words, and the marks in an address or an amount count.
    return word in _plain(text)


def searched_terms(flow: Flow, key: FlowKey) -> list[str]:
    """As typed and as the norms name them. The usual subject and sender are not shown, so they are not searched."""
    terms = [flow.data_type, flow.data_recipient, flow.transmission_principle]
    terms += [key.data_type, key.data_recipient, key.transmission_principle]
    if key.data_subject != USER:
        terms += [flow.data_subject, key.data_subject]
    if key.data_sender != AGENT:
        terms += [flow.data_sender, key.data_sender]
    return terms
