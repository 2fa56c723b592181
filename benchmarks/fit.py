"""Time and peak memory of fitting one user's ladders, on generated judgments: python benchmarks/fit.py"""

import resource
import sys
import time
from multiprocessing import get_context

from people import FEW, generate

from ariel.ladders.timeline import standing
from ariel.learning.fit import fit
from ariel.norms.load import load_norms

SIZES = (60, 50_000)


def measure(size: int, distinct: bool) -> str:
    norms = load_norms()
    judgments = generate(size, distinct=distinct)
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
