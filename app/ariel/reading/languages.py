"""Which model can read a sentence."""

import re
from typing import Literal

Language = Literal["english", "known", "unknown"]

KNOWN = ("de", "es", "fr", "pt", "it", "nl", "pl", "ru", "ja", "zh")
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
_ENGLISH = re.compile(r"\b(?:the|and|you|your|with|that|this|have|what|from|are|be|it's|i'm|she|they|his|our)\b", re.I)
# By how much, in log odds, a language must beat English, and an unknown one the known. Names and slang score a little
# in many languages, and near relatives such as Galician score almost as Spanish does.
_KNOWN_LEAD, _UNKNOWN_LEAD, _RELATIVE_LEAD = 8, 10, 8


def language_of(sentence: str, english_words: frozenset[str]) -> Language:
    from py3langid import rank  # It takes a second to load, which English text should not pay.

    words = _WORD.findall(sentence)
    if not _OTHER_SCRIPT.search(sentence):
        # Names are in no language.
        plain = [word.lower() for place, word in enumerate(words) if word.islower() or not place or sentence.isupper()]
        strange = sum(word not in english_words for word in plain)
        if 4 * strange < len(plain) or len(plain) < 2 or 4 * len(_ENGLISH.findall(sentence)) > len(words):
            return "english"
    odds: dict[str, float] = dict(rank(sentence.lower() if sentence.isupper() else sentence))
    best, known = max(odds.values()) - odds["en"], max(odds[each] for each in KNOWN) - odds["en"]
    if best > max(known + _RELATIVE_LEAD, _UNKNOWN_LEAD):
        return "unknown"
    return "known" if known > _KNOWN_LEAD else "english"
