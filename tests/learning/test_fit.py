import random
from itertools import product

from ariel.learning.fit import fit
from ariel.norms.load import load_norms
from ariel.terms.flow import Flow, Judgment


def history_of_someone_who_adds_up_risks():
    pairs = product(range(4), range(4))
    return [
        Judgment(
            f"j{n}", Flow(f"qt{t}", "user", "agent", f"qr{r}", "qp"), "appropriate" if t + r < 3 else "inappropriate", n
        )
        for n, (t, r) in enumerate(pairs)
    ]


def test_the_ladders_recover_the_order_behind_the_judgments():
    ontology = fit(history_of_someone_who_adds_up_risks(), load_norms())
    for parameter, prefix in (("data_type", "qt"), ("data_recipient", "qr")):
        levels = [ontology.attitudes["user"].ladders[parameter].rungs[f"{prefix}{n}"].level for n in range(4)]
        assert levels == sorted(levels)
        assert levels[0] < levels[-1]
        assert set(levels) <= set(ontology.descriptions[parameter])


def test_the_order_of_the_history_does_not_matter():
    history = history_of_someone_who_adds_up_risks()
    assert fit(random.Random(1).sample(history, len(history)), load_norms()) == fit(history, load_norms())


def test_an_empty_history_places_no_term():
    assert fit([], load_norms()).attitudes == {}
