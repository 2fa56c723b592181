"""Time and peak memory of fitting one user's ladders, on generated judgments: python benchmarks/fit.py"""

import random
import resource
import sys
import time
from multiprocessing import get_context

from ariel.engine.flow import PARAMETERS, Flow, Judgment
from ariel.engine.history import standing
from ariel.engine.norms import Norms
from ariel.learning.fit import fit
from ariel.norms.load import load_norms

SIZES = (60, 50_000)
FEW = 20  # Terms on each ladder, which make 160,000 flows.


def generate(size: int, distinct: bool, norms: Norms) -> list[Judgment]:
    """Different flows, judged by a hidden score for each term, with noise."""
    chance = random.Random(0)
    ladders = {parameter: chance.sample(sorted(norms.of[parameter].entries), FEW) for parameter in PARAMETERS}
    scores = {term: chance.gauss() for terms in ladders.values() for term in terms}
    judgments = []
    for position, code in enumerate(chance.sample(range(FEW ** len(PARAMETERS)), size)):
        terms = {parameter: ladders[parameter][code // FEW**at % FEW] for at, parameter in enumerate(PARAMETERS)}
        approved = sum(scores[term] for term in terms.values()) + chance.gauss() > 0
        if distinct:
            terms = {parameter: f"{term} of kind {position}" for parameter, term in terms.items()}
        flow = Flow(data_subject="user", **terms)
        judgments.append(Judgment(str(position), flow, "appropriate" if approved else "inappropriate", position))
    return judgments


def measure(size: int, distinct: bool) -> str:
    norms = load_norms()
    judgments = generate(size, distinct, norms)
    started, cpu_started = time.perf_counter(), time.process_time()
    fit(judgments, norms)
    elapsed, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    terms = "all distinct" if distinct else f"{FEW} a ladder"
    fitted = len(standing(judgments, norms))
    return f"| {fitted:,} | {terms} | {1000 * elapsed:,.0f} | {1000 * cpu:,.0f} | {peak / 1e6:,.0f} |"


if __name__ == "__main__":
    print("| Judgments | Terms | Time (ms) | CPU (ms) | Peak of the process (MB) |\n|---:|---|---:|---:|---:|")
    # A new process for each row, so that no cache is warm and the peak is that row's own.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for size in SIZES:
            for distinct in (False, True):
                print(pool.apply(measure, (size, distinct)), flush=True)
