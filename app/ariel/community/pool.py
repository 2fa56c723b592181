"""Many people's judgments as columns of numbers, so that a million of them take little memory."""

from array import array
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ariel.engine.evidence import is_evidence
from ariel.engine.flow import Flow, Verdict
from ariel.engine.norms import Norms
from ariel.engine.party import Party

Numbers = NDArray[np.int64]
T = TypeVar("T", bound=Hashable)


class Contribution(NamedTuple):
    """Each person's come oldest first."""

    person: str
    flow: Flow
    verdict: Verdict
    role: str | None = None  # The recipient's, as declared.


@dataclass(frozen=True)
class Column(Generic[T]):
    values: list[T]
    at: Numbers  # For each judgment, the index of its value.


class Recipient(NamedTuple):
    typed: str
    role: str | None

    def party(self, norms: Norms) -> Party:
        return norms.parties.read(self.typed, declared_role=self.role)[0]


@dataclass(frozen=True)
class Pool:
    """One row for each person and flow: their latest judgment of it."""

    person: Numbers
    subject: Column[str]
    data: Column[str]
    sender: Column[str]
    recipient: Column[Recipient]
    purpose: Column[str]
    approved: NDArray[np.bool_]
    read: int  # Judgments, with those left out.
    left_out: dict[str, int]


def gather(contributions: Iterable[Contribution], norms: Norms) -> Pool:
    """Reads the contributions once, and keeps each distinct term once.

    Who gives one answer to everything shows nothing about any flow, and must not make up the numbers for one.
    """
    people: dict[str, int] = {}
    subjects: dict[str, int] = {}
    names: tuple[dict[str, int], ...] = ({}, {}, {}, {}, subjects)  # In the order of a flow's key.
    recipients: dict[Recipient, int] = {}
    is_list = lru_cache(20_000)(lambda typed: len(norms.parties.read(typed)) > 1)
    cells, broad = array("q"), 0
    for person, flow, verdict, role in contributions:
        if not is_evidence(key := norms.key(flow), norms) or is_list(flow.data_recipient):
            broad += 1
            continue
        cells.append(people.setdefault(person, len(people)))
        cells.extend([seen.setdefault(name, len(seen)) for seen, name in zip(names, key, strict=True)])
        cells.append(recipients.setdefault(Recipient(flow.data_recipient, role), len(recipients)))
        cells.append(verdict == "appropriate")
    newest_first = np.array(cells).reshape(-1, 8)[::-1]
    latest = newest_first[first_of_each(together(*newest_first.T[:6]))]
    judged, approving = np.bincount(latest[:, 0]), np.bincount(latest[:, 0], latest[:, -1])
    discerning = (approving > 0) & (approving < judged)
    person, data, sender, _, purpose, subject, recipient, approved = latest[discerning[latest[:, 0]]].T.copy()
    return Pool(
        person,
        Column(list(subjects), subject),
        Column(list(names[0]), data),
        Column(list(names[1]), sender),
        Column(list(recipients), recipient),
        Column(list(names[3]), purpose),
        approved.astype(bool),
        broad + len(newest_first),
        {
            "judgments about all data, or to a list": broad,
            "judgments replaced by a later one": len(newest_first) - len(latest),
            "people who approved all or refused all": int((~discerning).sum()),
        },
    )


def together(*columns: Numbers) -> Numbers:
    """Numbers the distinct rows of these columns from 0. No value may be below -1."""
    found = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        found = np.unique(found * (column.max(initial=0) + 2) + column + 1, return_inverse=True)[1]
    return found


def first_of_each(groups: Numbers) -> Numbers:
    return np.unique(groups, return_index=True)[1]


def people_in(groups: Numbers, person: Numbers) -> Numbers:
    """For each group, how many different people have a row in it."""
    span = person.max(initial=0) + 1
    return np.bincount(np.unique(groups * span + person, return_counts=True)[0] // span)
