"""CPU time to read mail, beside Presidio's analyser: python benchmarks/reading.py [PYTHON_WITH_PRESIDIO]

Presidio needs spaCy, so it runs in an interpreter of its own, which must have presidio-analyzer and en_core_web_lg.
MAIL_FILE may name a text of your own to read in place of the generated one.
"""

import os
import statistics
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

SIZES, ROUNDS = (1_000, 10_000), 7
PEOPLE = ("Ana Ruiz", "Tom Becker", "Mei Lin", "Sam Lee", "Priya Nair", "Olu Ade", "Eva Novak", "Jon Berg", "Kim Park")
# Each has a name in it, since Ariel would read a repeated sentence only once.
SENTENCES = (
    "Thanks to {} for sending the slides over so quickly.",
    "Could we move the review with {} to Thursday afternoon, or would Friday morning suit everyone better?",
    "You can reach {} on +1 415 555 0132 or at office@acme.example.",
    "{} agreed.",
    "I have been through the draft that {} wrote, and left a few comments on the second section.\n\n",
    "The samples for {} should go to 12 Elm Street, Springfield, IL 62704.",
    "{} is off for two weeks after a knee operation.",
    "We still need a decision from {} on the venue, the catering and the date of the launch.",
    "Please ask {} to charge the deposit to 4111 1111 1111 1111.",
    "If the supplier cannot deliver by March, {} suggests that we look at the other two offers again.",
    "Let {} know if anything is unclear.",
    "The figures from {} look much better than last quarter's, although shipping is still slow.\n\n",
    "It was good to see {} at the conference in Lisbon.",
    "{} will take the minutes and circulate them afterwards.",
    "I am away next week, so {} will look after anything urgent until I am back.",
)


def mail(size: int) -> str:
    if path := os.environ.get("MAIL_FILE"):
        return Path(path).read_text(encoding="utf-8")[:size]
    return " ".join(sentence.format(person) for person, sentence in product(PEOPLE, SENTENCES))[:size].ljust(size)


def ariel():
    from ariel.learning.embeddings import Embedder
    from ariel.norms.load import load_norms
    from ariel.reading.arguments import Reader
    from ariel.reading.disclosures import DisclosureReader
    from ariel.settings import Settings

    reader = Reader(load_norms().data_types, DisclosureReader(Embedder(folder := Settings().model_folder), folder))
    return lambda text: reader.read({"body": text})


def presidio():
    import tldextract
    from presidio_analyzer import AnalyzerEngine

    # Its check of email addresses would otherwise fetch the Public Suffix List.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    engine = AnalyzerEngine()
    return lambda text: engine.analyze(text, language="en")


def measure(name: str, read) -> None:
    medians = []
    for text in map(mail, SIZES):
        assert read(text)
        times = []
        for _ in range(ROUNDS):
            started = time.process_time()
            read(text)
            times.append(time.process_time() - started)
        medians.append(f"{1000 * statistics.median(times):.0f}")
    print(f"| {name} | {' | '.join(medians)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--presidio"]:
        measure("Presidio", presidio())
    else:
        print("| Reader | 1 kB (CPU ms) | 10 kB (CPU ms) |\n|---|---:|---:|")
        measure("Ariel", ariel())
        for python in sys.argv[1:]:
            subprocess.run([python, __file__, "--presidio"], check=True)
