"""Reading purposes with the real model."""

import numpy as np
import pytest

from ariel.learning.classifier import examples_of, read_examples
from ariel.learning.embeddings import Embedder
from ariel.learning.purposes import CLASSIFIER, PurposeReader
from ariel.norms.load import load_norms
from ariel.settings import Settings
from benchmarks.purposes import HELD_OUT, read_all, shares

NORMS = load_norms()
FLOORS = {
    "risky, and a risk seen": 0.92,
    "risky, and its own risk seen": 0.88,
    "risky, and a risk sure": 0.35,
    "harmless, and no risk seen": 0.88,
    "harmless, and no risk sure": 0.98,
    "kind given": 0.6,
    "kind right when given": 0.92,
    "kind among the possible": 0.9,
}


@pytest.fixture(scope="module")
def embedder():
    return Embedder(Settings().model_folder)


@pytest.fixture(scope="module")
def reader(embedder):
    return PurposeReader(NORMS, embedder)


def test_purposes_that_it_never_saw_are_read_well(reader):
    held_out = read_examples(HELD_OUT)
    assert {example.text for example in held_out}.isdisjoint(example.text for example in examples_of(CLASSIFIER))
    measured = shares(read_all(reader, held_out))
    assert {name: share for name, share in measured.items() if share < FLOORS[name]} == {}


def test_the_model_only_adds_to_the_risks_that_words_show(reader):
    for example in read_examples(HELD_OUT):
        name = NORMS.purposes.name(example.text)
        by_words, purpose = NORMS.purpose_words.read(name), reader.read(name)
        assert by_words.risks <= purpose.risks
        assert by_words.sure_risks <= purpose.sure_risks <= purpose.risks
        assert purpose.kind is None or purpose.kind in purpose.kinds


@pytest.mark.parametrize(
    ("purpose", "kind"),
    [
        ("reschedule the design review", "scheduling"),
        ("track a parcel", "delivery"),
        ("book a hotel, not used for marketing", "booking"),
        ("book a hotel, with my consent", "booking"),
        ("pay the bill, never without my consent", "paying"),
    ],
)
def test_a_harmless_purpose_has_its_kind_and_no_risk(reader, purpose, kind):
    assert (reader.read(purpose).kind, reader.read(purpose).risks) == (kind, set())


@pytest.mark.parametrize("place", [0, 6, 12])
@pytest.mark.parametrize("join", [", ", " "])
def test_harmless_clauses_never_drown_a_risky_one(reader, place, join):
    clauses = ["book a table for friday", "order the groceries for the week", "get directions to the office"] * 4
    clauses.insert(place, "let them watch everywhere i go")
    assert not NORMS.purpose_words.read(join.join(clauses)).risks
    assert "tracking" in reader.read(join.join(clauses)).risks


def test_improving_a_service_may_be_training_but_is_not_surely(reader):
    purpose = reader.read("to help them make their app better")
    assert ("model training" in purpose.risks, purpose.sure_risks) == (True, set())


def test_a_script_that_the_model_cannot_read_stays_unread(reader):
    assert not reader.read("予約して広告に使う").read


@pytest.mark.parametrize("purpose", ["?!", "and", "a, " * 166, "x" * 500, "🙂, ok", "not " * 125])
def test_an_odd_purpose_is_no_sure_risk(reader, purpose):
    assert not reader.read(NORMS.purposes.name(purpose)).sure_risks


def test_a_purpose_and_its_clauses_take_one_run_of_the_model(embedder, reader):
    purpose, runs = "hire a canoe, then tell my cousin and send me deals", embedder._tokens.cache_info().misses
    reader.read(purpose)
    assert np.allclose(embedder.one(purpose), embedder.many([purpose])[0], atol=1e-5)
    assert embedder._tokens.cache_info().misses == runs + 1
