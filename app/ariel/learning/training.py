"""Rebuilds the weights of every classifier, or of those named: python -m ariel.learning.training [NAME ...]"""

import sys

import numpy as np

from ariel.learning import purposes
from ariel.learning.classifier import Classifier, examples_of, names
from ariel.learning.embeddings import Embedder
from ariel.learning.gist import gist
from ariel.settings import Settings


def train(name: str, embedder: Embedder) -> Classifier:
    examples = examples_of(name)
    if name == purposes.CLASSIFIER:
        return purposes.fit_to_clauses(examples, embedder)
    texts = [gist(example.text) if name == "subjects" else example.text for example in examples]
    # One at a time, as in use: a batch would give other vectors.
    return Classifier.fit(examples, np.array([embedder.one(text) for text in texts]))


def main() -> None:
    embedder = Embedder(Settings().model_folder)
    for name in sys.argv[1:] or names():
        classifier = train(name, embedder)
        classifier.save(name)
        print(f"{name}: {len(classifier.labels)} labels")


if __name__ == "__main__":
    main()
