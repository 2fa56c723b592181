"""A community file in words, for whoever reviews it."""

from collections.abc import Iterator

from ariel.community.file import CommunityFile
from ariel.ladders.community import FEWEST_PEOPLE


def summary(file: CommunityFile) -> str:
    if file.people is None:
        return f"Community {file.id} is empty: fewer than {FEWEST_PEOPLE} people contributed."
    terms = sum(len(entry.terms) == 1 for entry in file.scores)
    return (
        f"Community {file.id}, from {file.people:,} people: scores for {terms:,} terms and "
        f"{len(file.scores) - terms:,} pairs."
    )


def listing(file: CommunityFile) -> Iterator[str]:
    """Every entry, the strongest first."""
    yield "\nScores, which add to the norms' log-odds of approval\n\n   Score  People  Subject | terms"
    for entry in sorted(file.scores, key=lambda entry: -abs(entry.score)):
        terms = " | ".join([entry.subject, *(": ".join(facet) for facet in entry.facets)])
        yield f"{entry.score:>+8.2f}{entry.people:>8,}  {_printable(terms)}"


def _printable(text: str) -> str:
    """People wrote these terms, and a terminal would obey a control character."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)
