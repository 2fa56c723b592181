"""What sentences disclose, and about whom. Few of them need the language model."""

import logging
import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from ariel import limits
from ariel.learning.disclosure_classifier import CATEGORIES, ENGLISH, LANGUAGES, SCREEN, DisclosureClassifier
from ariel.learning.embeddings import Embedder, Vectors, mean_direction
from ariel.learning.multilingual import Multilingual
from ariel.learning.screen import Screen
from ariel.reading.cues import cues_in
from ariel.reading.languages import language_of
from ariel.reading.sentences import has_a_person
from ariel.records.checks import Category, Whose

log = logging.getLogger(__name__)

DATA_TYPES: dict[Category, str] = {
    "health": "health information",
    "money": "financial information",
    "legal": "legal matters",
    "work": "work matters",
    "intimate": "intimate life",
    "beliefs": "beliefs",
    "location": "precise location",
}
# In log odds.
_DISCLOSES, _SURELY = 0.05, 1.2
_ALSO = 1.5  # A second category counts if it comes this near to the first.
_EITHER = 0.3  # So near to even, it may be about the user or someone else.
# The cosines from which a sentence may hold a refused kind of data: with its name, and with a sentence that does.
_LIKE_ITS_NAME, _LIKE_AN_EXAMPLE = 0.35, 0.42
_EXAMPLES = tomllib.loads(Path(__file__).with_name("sought.toml").read_text(encoding="utf-8"))
_TOKENS_A_TURN, _SCREENED_A_TURN = 150, 200
_FOREIGN_COST = 3  # The multilingual model takes so many times as long for a token.
_LOADING_SECONDS = 4


class Disclosure(NamedTuple):
    category: Category
    data_type: str
    whose: Whose
    is_guess: bool


class _Model(NamedTuple):
    encoder: Embedder | Multilingual
    classifier: DisclosureClassifier
    cost: int


class DisclosureReader:
    def __init__(self, embedder: Embedder, folder: Path) -> None:
        self._embedder, self._folder, self._screen = embedder, folder, Screen.load(SCREEN)
        self._english, self._words = _Model(embedder, DisclosureClassifier.load(ENGLISH), 1), embedder.words()
        self._loading: Future[_Model] | None = None
        self._meaning = lru_cache(2000)(lambda model, name: mean_direction(model.encoder.token_vectors([name])[0]))

    def read(self, sentences: Iterable[str], sought: Collection[str]) -> Iterator[dict[str, list[Disclosure]]]:
        """A few at a time. A sentence that is left out could not be read."""
        english: list[str] = []
        foreign: list[str] = []
        harmless: dict[str, list[Disclosure]] = {}
        for count, sentence in enumerate(sentences, 1):
            if (language := language_of(sentence, self._words)) == "known":
                foreign.append(sentence)
            elif language == "english" and self._may_disclose(sentence, sought):
                english.append(sentence)
            elif language == "english":
                harmless[sentence] = []
            if count % _SCREENED_A_TURN == 0:
                yield {}
        yield harmless
        room = limits.READ_TOKENS
        for model, waiting in (self._english, english), (self._multilingual() if foreign else None, foreign):
            if model:
                lengths = {}
                for sentence in waiting:
                    if (cost := model.cost * model.encoder.length(sentence)) <= room:
                        lengths[sentence], room = cost, room - cost
                for batch in _batches(lengths):
                    read = zip(batch, model.encoder.token_vectors(batch), strict=True)
                    yield {sentence: self._judged(sentence, tokens, model, sought) for sentence, tokens in read}

    def _may_disclose(self, sentence: str, sought: Collection[str]) -> bool:
        if (ids := self._embedder.token_ids(sentence)) and self._screen.passes(ids):
            return True
        return bool(cues_in(sentence) or (sought and has_a_person(sentence)))

    def _judged(self, sentence: str, tokens: Vectors, model: _Model, sought: Collection[str]) -> list[Disclosure]:
        odds, *of_categories, of_user = model.classifier.odds(tokens).tolist()
        persons: list[Whose] = ["user", "other"] if abs(of_user) < _EITHER else ["user" if of_user > 0 else "other"]
        cued, is_personal = cues_in(sentence), model is not self._english or has_a_person(sentence)
        found: list[tuple[Category, str, bool]] = []
        if odds > _DISCLOSES:
            least = max(of_categories) - _ALSO
            likely = {cast(Category, name) for name, own in zip(CATEGORIES, of_categories, strict=True) if own >= least}
            kinds = cued | {(each, DATA_TYPES[each]) for each in likely | {category for category, _ in cued}}
            found += [(category, data_type, odds < _SURELY) for category, data_type in sorted(kinds)]
        if is_personal and sought:
            meaning = mean_direction(tokens)
            found += [("refused", name, True) for name in sought if self._may_hold(meaning, name, model)]
        return [Disclosure(category, name, whose, guess) for category, name, guess in found for whose in persons]

    def _may_hold(self, meaning: Vectors, data_type: str, model: _Model) -> bool:
        likenesses = {data_type: _LIKE_ITS_NAME} | dict.fromkeys(_EXAMPLES.get(data_type, ()), _LIKE_AN_EXAMPLE)
        return any(meaning @ self._meaning(model, text) > least for text, least in likenesses.items())

    def _multilingual(self) -> _Model | None:
        """Loaded at first need. While it is being downloaded, its languages are unread."""
        if self._loading is None:
            self._loading = ThreadPoolExecutor(1, "multilingual").submit(self._load)
        try:
            return self._loading.result(_LOADING_SECONDS)
        except TimeoutError:
            return None
        except Exception:
            log.warning("the multilingual model cannot be loaded", exc_info=True)
            self._loading = None
            return None

    def _load(self) -> _Model:
        return _Model(Multilingual(self._folder), DisclosureClassifier.load(LANGUAGES), _FOREIGN_COST)


def _batches(lengths: dict[str, int]) -> Iterator[Sequence[str]]:
    """Sentences of like length go together, since a batch is padded to its longest."""
    batch: list[str] = []
    for sentence in sorted(lengths, key=lambda each: (lengths[each], each)):
        if batch and (len(batch) * lengths[sentence] >= _TOKENS_A_TURN or lengths[sentence] > 1.1 * lengths[batch[0]]):
            yield batch
            batch = []
        batch.append(sentence)
    if batch:
        yield batch
