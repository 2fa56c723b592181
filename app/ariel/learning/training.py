"""Rebuilds the weights of every classifier, or of those named: python -m ariel.learning.training [NAME ...]"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from ariel.learning import purposes
from ariel.learning.classifier import FOLDER, Example, examples_of, read_examples
from ariel.learning.disclosure_classifier import ENGLISH, LANGUAGES, SCREEN, DisclosureClassifier
from ariel.learning.embeddings import Embedder, Vectors
from ariel.learning.multilingual import Multilingual
from ariel.learning.screen import Screen
from ariel.settings import Settings

_BATCH, _JOINED, _SCRAPS = 16, 6000, 8000
_ORDINARY = ("chat", "ordinary", "ordinary_mail", "text_messages", "assistant_mail")


def in_english() -> list[Example]:
    """With halves of harmless sentences joined at random, since people write what no example foresees."""
    harmless = (read_examples(FOLDER / "disclosures" / f"{name}.txt") for name in _ORDINARY)
    words, chance = [each.text.split() for file in harmless for each in file if not each.labels], random.Random(0)
    pairs = (chance.sample(words, 2) for _ in range(_JOINED))
    joined = (" ".join(one[: chance.randint(2, 8)] + other[-chance.randint(2, 8) :]) for one, other in pairs)
    return examples_of("disclosures") + [Example(text, ()) for text in joined]


def with_scraps() -> list[Example]:
    """With a few words cut from each of many harmless sentences, since mail is full of headings and greetings."""
    examples, chance = in_english(), random.Random(0)
    harmless = chance.choices([each.text.split() for each in examples if not each.labels], k=_SCRAPS)
    scraps = (words[chance.randrange(len(words)) :][: chance.randint(1, 5)] for words in harmless)
    return examples + [Example(" ".join(words), ()) for words in scraps]


def in_every_language() -> list[Example]:
    """The multilingual model carries what it learns in English over to the rest."""
    return examples_of("disclosures") + examples_of("disclosures/languages")


def _disclosures(examples: list[Example], model: Embedder | Multilingual) -> DisclosureClassifier:
    order = sorted(range(len(examples)), key=lambda place: model.length(examples[place].text))
    vectors: dict[int, Vectors] = {}
    for places in (order[start : start + _BATCH] for start in range(0, len(order), _BATCH)):
        vectors |= dict(zip(places, model.token_vectors([examples[place].text for place in places]), strict=True))
    return DisclosureClassifier.fit(examples, [vectors[place] for place in range(len(examples))])


_TRAINERS: dict[str, Callable[[Path], None]] = {
    "purposes": lambda folder: purposes.fit_to_clauses(examples_of("purposes"), Embedder(folder)).save("purposes"),
    "screen": lambda folder: Screen.fit(with_scraps(), Embedder(folder)).save(SCREEN),
    "english": lambda folder: _disclosures(in_english(), Embedder(folder)).save(ENGLISH),
    "languages": lambda folder: _disclosures(in_every_language(), Multilingual(folder)).save(LANGUAGES),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or _TRAINERS:
        _TRAINERS[name](Settings().model_folder)
        print(f"Rebuilt: {name}")
