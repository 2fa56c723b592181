"""People's judgments, and their division into a history and incoming requests."""

import io
import random
from dataclasses import dataclass, field

from ariel.errors import Invalid
from ariel.files.judgments import read_rows
from ariel.terms.flow import Judgment


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    judgments: list[Judgment] = field(default_factory=list)
    held_out: set[str] = field(default_factory=set)  # The ids of the judgments that the file marks as incoming.


@dataclass(frozen=True, slots=True)
class Sample:
    people: list[Person]
    split: bool  # The file fixes the division.


@dataclass(frozen=True, slots=True)
class Draw:
    """The paper's protocol. A file with a `split` column needs none."""

    prior: int = 60
    incoming: int = 10
    seeds: int = 3


@dataclass(frozen=True, slots=True)
class Case:
    person: str
    seed: int
    history: list[Judgment]
    incoming: list[Judgment]


def read_sample(data: bytes) -> Sample:
    """A file with no `user` column is one person's."""
    people: dict[str, Person] = {}
    split = False
    for position, (flow, verdict, cells) in enumerate(read_rows(io.BytesIO(data), ("user", "split")), start=1):
        if not (user := cells.get("user", "user").strip()):
            raise Invalid(f"judgment {position}, user", "must not be empty")
        if (part := cells.get("split", "history").strip().lower()) not in ("history", "incoming"):
            raise Invalid(f"judgment {position}, split", "must be history or incoming")
        split = "split" in cells
        person = people.setdefault(user, Person(user))
        person.judgments.append(Judgment(str(position), flow, verdict, position))
        if part == "incoming":
            person.held_out.add(str(position))
    if not people:
        raise Invalid("file", "has no judgments")
    return Sample(list(people.values()), split)


def draw_cases(sample: Sample, draw: Draw) -> list[Case]:
    """Leaves out people with too few judgments."""
    if sample.split:
        cases = [_as_marked(person) for person in sample.people if 0 < len(person.held_out) < len(person.judgments)]
        if not cases:
            raise Invalid("split", "nobody has both history and incoming rows")
        return cases
    size = draw.prior + draw.incoming
    if (most := max(len(person.judgments) for person in sample.people)) < size:
        raise Invalid("file", f"nobody has {size} judgments (the most is {most}); lower --prior or --incoming")
    cases = []
    for person in sample.people:
        for seed in range(draw.seeds if len(person.judgments) >= size else 0):
            drawn = random.Random(f"{seed}{person.id}").sample(person.judgments, size)
            cases.append(Case(person.id, seed, drawn[: draw.prior], drawn[draw.prior :]))
    return cases


def some_people(sample: Sample, draw: Draw, count: int) -> Sample:
    """Of those with enough judgments. A larger count takes the same people and more, so cached calls still serve."""
    eligible = sorted({case.person for case in draw_cases(sample, draw)})
    chosen = set(random.Random("people").sample(eligible, len(eligible))[:count])
    return Sample([person for person in sample.people if person.id in chosen], sample.split)


def _as_marked(person: Person) -> Case:
    history = [judgment for judgment in person.judgments if judgment.id not in person.held_out]
    return Case(person.id, 0, history, [judgment for judgment in person.judgments if judgment.id in person.held_out])
