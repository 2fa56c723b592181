import numpy as np
import pytest

from ariel.learning.classifier import Classifier, Example, digest_of, examples_of, read_examples
from ariel.learning.disclosure_classifier import ENGLISH, LANGUAGES, DisclosureClassifier
from ariel.learning.training import in_english, in_every_language


def test_the_weights_were_fitted_to_the_examples_as_they_stand():
    fitted = [Classifier.load("purposes"), *map(DisclosureClassifier.load, (ENGLISH, LANGUAGES))]
    examples = [examples_of("purposes"), in_english(), in_every_language()]
    assert [each.digest for each in fitted] == list(map(digest_of, examples)), "run `make classifiers`"


def test_examples_take_the_labels_above_them(tmp_path):
    path = tmp_path / "examples.txt"
    path.write_text("# A comment.\n[a, b c]\none\n\n[]\ntwo\n")
    assert read_examples(path) == [Example("one", ("a", "b c")), Example("two", ())]
    path.write_text("one\n[a]\n")
    with pytest.raises(ValueError, match="before its first line"):
        read_examples(path)


def test_a_text_may_have_several_labels_or_none():
    vectors = np.array([[1, 0], [0, 1], [1, 1], [0, 0]] * 5, dtype=np.float32)
    examples = [Example("", labels) for labels in [("a",), ("b",), ("a", "b"), ()] * 5]
    classifier = Classifier.fit(examples, vectors)

    def likely(vectors):
        return tuple(label for label, chance in classifier.chances(vectors).items() if chance > 0.5)

    assert [likely(vector) for vector in vectors] == [example.labels for example in examples]
    assert likely(vectors[[0, 1, 3]]) == ("a", "b")
