"""Time and peak memory of learning from generated judgments: python benchmarks/community.py [JUDGMENTS]"""

import csv
import random
import resource
import subprocess
import sys
import time
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from ariel.norms.load import load_norms

EACH = 50  # Judgments by one person.


def write_judgments(path: Path, count: int) -> None:
    """Long-tailed, in the norms' terms. One recipient in ten is a person's own, and one purpose in ten is reworded."""
    chance, norms = random.Random(0), load_norms()
    ladders = []
    for vocabulary in (norms.data_types, norms.roles, norms.purposes):
        terms = [(name, (3.5 - (entry.level or 0)) / 2 + chance.gauss()) for name, entry in vocabulary.entries.items()]
        chance.shuffle(terms)
        ladders.append(
            chance.choices(terms, cum_weights=[*accumulate(1 / n for n in range(1, len(terms) + 1))], k=count)
        )
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["user", "data_type", "data_recipient", "transmission_principle", "judgment"])
        biases = [chance.gauss() for _ in range(count // EACH + 1)]
        for number, ((data, first), (recipient, second), (purpose, third)) in enumerate(zip(*ladders, strict=True)):
            person = number // EACH
            if chance.random() < 0.1:
                recipient = f"contact{chance.randrange(5)}@person{person}.example"
            if chance.random() < 0.1:
                purpose = f"{purpose} for errand {chance.randrange(1000)}"
            approved = biases[person] + first + second + third + chance.gauss() > 0
            rows.writerow([f"p{person}", data, recipient, purpose, "yes" if approved else "no"])


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with TemporaryDirectory() as folder:
        judgments, output = Path(folder, "judgments.csv"), Path(folder, "community.json")
        write_judgments(judgments, count)
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "ariel", "community", "learn", judgments, "--output", output], check=True)
        elapsed, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print("| Judgments | Time (s) | CPU (s) | Peak (MB) | File (MB) |\n|---:|---:|---:|---:|---:|")
        cpu, size = used.ru_utime + used.ru_stime, output.stat().st_size
        print(f"| {count:,} | {elapsed:.0f} | {cpu:.0f} | {peak / 1e6:,.0f} | {size / 1e6:.1f} |")
