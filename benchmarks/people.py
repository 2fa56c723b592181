"""Generated people."""

import random

from ariel.norms.load import load_norms
from ariel.terms.flow import PARAMETERS, Flow, Judgment

FEW = 20  # Terms on each ladder, which make 160,000 flows.


def generate(size: int, *, seed: int = 0, terms_each: int = FEW, distinct: bool = False) -> list[Judgment]:
    """Different flows in the norms' terms, judged by each term's level and the person's own taste, with noise."""
    chance, norms = random.Random(seed), load_norms()
    ladders = {each: chance.sample(sorted(norms.of[each].entries), terms_each) for each in PARAMETERS}
    scores = {
        (each, term): (3.5 - (norms.of[each].entries[term].level or 0)) / 2 + chance.gauss()
        for each, terms in ladders.items()
        for term in terms
    }
    judgments = []
    for position, code in enumerate(chance.sample(range(terms_each ** len(PARAMETERS)), size)):
        terms = {each: ladders[each][code // terms_each**at % terms_each] for at, each in enumerate(PARAMETERS)}
        approved = sum(scores[term] for term in terms.items()) + chance.gauss() > 0
        if distinct:
            terms = {each: f"{term} of kind {position}" for each, term in terms.items()}
        flow = Flow(data_subject="user", **terms)
        judgments.append(Judgment(str(position), flow, "appropriate" if approved else "inappropriate", position))
    return judgments


def person(judged: int, asked: int, seed: int = 0) -> tuple[list[Judgment], list[Flow]]:
    """A history, and flows that are not in it. A short history has few terms, as a real one does."""
    judgments = generate(judged + asked, seed=seed, terms_each=6 if judged + asked < 1000 else FEW)
    return judgments[:judged], [judgment.flow for judgment in judgments[judged:]]
