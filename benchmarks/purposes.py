"""How well purposes are read, and what a new one costs: python benchmarks/purposes.py"""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from people import person

from ariel.engine.profile import Policy
from ariel.evaluation.subject import Engine
from ariel.learning.classifier import Example, examples_of, read_examples
from ariel.learning.embeddings import Embedder
from ariel.learning.purposes import CLASSIFIER, PurposeReader, fit_to_clauses
from ariel.learning.resemblance import Resemblance
from ariel.norms.load import load_norms
from ariel.settings import Settings
from ariel.terms.purpose_words import RISKS
from ariel.terms.purposes import KINDS, Purpose

HELD_OUT = Path(__file__).parent.parent / "tests/learning/held_out_purposes.txt"
FOLDS = 4


def read_all(reader: PurposeReader, examples: list[Example]) -> list[tuple[set[str], Purpose]]:
    name = load_norms().purposes.name
    return [
        ({label.replace("improvement", "model training") for label in labels}, reader.read(name(text)))
        for text, labels in examples
    ]


def shares(read: list[tuple[set[str], Purpose]]) -> dict[str, float]:
    outcomes = {
        "risky, and a risk seen": [bool(got.risks) for labels, got in read if labels & RISKS],
        "risky, and its own risk seen": [labels & RISKS <= got.risks for labels, got in read if labels & RISKS],
        "risky, and a risk sure": [bool(got.sure_risks) for labels, got in read if labels & RISKS],
        "harmless, and no risk seen": [not got.risks for labels, got in read if not labels & RISKS],
        "harmless, and no risk sure": [not got.sure_risks for labels, got in read if not labels & RISKS],
        "kind given": [bool(got.kind) for labels, got in read if labels & KINDS],
        "kind right when given": [got.kind in labels for labels, got in read if labels & KINDS and got.kind],
        "kind among the possible": [bool(labels & got.kinds) for labels, got in read if labels & KINDS],
    }
    return {name: round(sum(each) / len(each), 3) for name, each in outcomes.items()}


def cross_validated(embedder: Embedder) -> list[tuple[set[str], Purpose]]:
    examples = examples_of(CLASSIFIER)
    random.Random(0).shuffle(examples)
    read = []
    for fold in range(FOLDS):
        others = [example for index, example in enumerate(examples) if index % FOLDS != fold]
        reader = PurposeReader(load_norms(), embedder, fit_to_clauses(others, embedder))
        read += read_all(reader, examples[fold::FOLDS])
    return read


def cost(texts: list[str]) -> float:
    """The CPU time of reading new purposes and then asking for their vectors, over that of embedding them."""
    embedder = Embedder(Settings().model_folder)
    reader = PurposeReader(load_norms(), embedder)

    def seconds(work: Callable[[str], object]) -> float:
        start = time.process_time()
        for text in texts:
            work(text)
        return time.process_time() - start

    return seconds(lambda text: (reader.read(text), embedder.one(text))) / seconds(lambda text: embedder.many([text]))


def decision_cost(texts: list[str]) -> float:
    """The CPU time of placing and deciding flows whose purposes are new, over that of embedding those purposes."""
    embedder = Embedder(Settings().model_folder)
    engine = Engine(load_norms(), Resemblance(load_norms(), embedder))
    history, flows = person(60, len(texts))
    profile = engine.profile(history, Policy())
    for flow in flows:  # Only the purpose is to be new.
        engine.decide(profile, {}, replace(flow, transmission_principle="help with an errand that came up"))
    deciding = embedding = 0.0
    for flow, text in zip(flows, texts, strict=True):
        start = time.process_time()
        engine.decide(profile, {}, replace(flow, transmission_principle=text))
        decided = time.process_time()
        embedder.many([text])
        deciding, embedding = deciding + decided - start, embedding + time.process_time() - decided
    return deciding / embedding


def main() -> None:
    embedder, held_out = Embedder(Settings().model_folder), read_examples(HELD_OUT)
    texts = [example.text for example in held_out]
    print("held out:", shares(read_all(PurposeReader(load_norms(), embedder), held_out)))
    print(f"cost in embeddings: {cost(texts):.2f}")
    print(f"a whole decision, in embeddings: {decision_cost(texts):.2f}")
    print(f"reading 500 characters: {cost([', '.join(texts[start:])[:500] for start in range(30)]):.2f}", flush=True)
    print("cross-validated:", shares(cross_validated(embedder)))


if __name__ == "__main__":
    main()
