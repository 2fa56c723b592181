"""Many people's judgments with each distinct term read once."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import count
from operator import getitem
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel.community.columns import Column, Numbers, first_of_each, together
from ariel.ladders.evidence import is_evidence
from ariel.ladders.facets import TermFacets, term_facets
from ariel.terms.flow import Flow, Verdict
from ariel.terms.norms import Norms
from ariel.terms.party import Party


class Contribution(NamedTuple):
    """Each person's come oldest first."""

    person: str
    flow: Flow
    verdict: Verdict
    role: str | None = None  # The recipient's, as declared.


class Recipient(NamedTuple):
    name: str
    facets: TermFacets
    peer: Party  # The first that had its role, or its name and no role. That is all that a need goes by.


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
    (person, *typed, given_to), approved = _as_typed(contributions)
    readers = (norms.roles.name, norms.data_types.name, norms.roles.name, norms.purposes.name)
    subject, data, sender, purpose = (column.map(name) for column, name in zip(typed, readers, strict=True))
    peers: dict[str, Party] = {}
    recipient = given_to.map(lambda each: _recipient(each, peers, norms))

    is_narrow = data.map(lambda name: is_evidence(name, norms) or None).at >= 0
    newest_first = np.flatnonzero(is_narrow & (recipient.at >= 0))[::-1]
    flow = [column.at[newest_first] for column in (person, subject, data, sender, purpose)]
    party = recipient.only(newest_first).map(lambda each: each.name)
    latest = newest_first[first_of_each(together(*flow, party.at))]
    judged, approving = np.bincount(person.at[latest]), np.bincount(person.at[latest], approved[latest])
    discerning = (approving > 0) & (approving < judged)
    kept = latest[discerning[person.at[latest]]]
    return Pool(
        person.at[kept],
        subject.only(kept),
        data.only(kept),
        sender.only(kept),
        recipient.only(kept),
        purpose.only(kept),
        approved[kept],
        len(approved),
        {
            "judgments about all data, or to a list": len(approved) - len(newest_first),
            "judgments replaced by a later one": len(newest_first) - len(latest),
            "people who approved all or refused all": int(((judged > 0) & ~discerning).sum()),
        },
    )


def _as_typed(contributions: Iterable[Contribution]) -> tuple[list[Column[Any]], NDArray[np.bool_]]:
    """The person, subject, data, sender, purpose, and recipient with its role. No term is read yet."""
    seen: list[dict[Hashable, int]] = [defaultdict(count().__next__) for _ in range(6)]
    cells, approved = array("q"), array("b")
    for person, flow, verdict, role in contributions:
        to = flow.data_recipient, role
        row = person, flow.data_subject, flow.data_type, flow.data_sender, flow.transmission_principle, to
        cells.extend(map(getitem, seen, row))
        approved.append(verdict == "appropriate")
    columns = np.array(cells).reshape(-1, len(seen)).T
    return [Column(list(values), at) for values, at in zip(seen, columns, strict=True)], np.array(approved, dtype=bool)


def _recipient(given: tuple[str, str | None], peers: dict[str, Party], norms: Norms) -> Recipient | None:
    """None for a list."""
    typed, role = given
    party, *others = norms.parties.read(typed, declared_role=role)
    if others:
        return None
    peer = peers.setdefault(party.role or ("" if party.host else party.name), party)
    return Recipient(party.name, term_facets("data_recipient", party.name, party, None, norms), peer)
