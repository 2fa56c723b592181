"""One ridge logistic regression over everyone: a score for each facet and each pair, and each person's own offsets."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from ariel.community.columns import Numbers, first_of_each, people_in, together
from ariel.community.file import CommunityFile, ScoreEntry
from ariel.community.pool import Contribution, Pool, gather
from ariel.community.publishable import is_publishable
from ariel.community.rows import Rows, Slot, rows_of
from ariel.ladders.community import FEWEST_PEOPLE
from ariel.learning.regression import Vector
from ariel.learning.resemblance import Resemblance
from ariel.terms.norms import Norms

_TERM_VARIANCE, _PAIR_VARIANCE = 1.0, 0.25
_BIAS_VARIANCE, _OWN_VARIANCE = 4.0, 1.0
_MOST_WEIGHT = 100  # Of all one person's judgments,
_MOST_WEIGHT_ON_A_PAIR = 3  # and of those about one group of data and one of recipients.
_FULL_SAY = 0.1  # With less than this share of refusals, or of approvals, a person counts for less.
STEPS = 40


class Learnt(NamedTuple):
    file: CommunityFile
    judgments: int
    left_out: dict[str, int]  # For the operator alone, since these counts may be small.


class _Block(NamedTuple):
    """Columns of the design, of which each judgment has one at most."""

    columns: "scipy.sparse.csc_array"
    variance: float

    @classmethod
    def of(cls, rows: Numbers, groups: Numbers, kept: NDArray[np.bool_], judgments: int, variance: float) -> "_Block":
        """These rows lie in these groups, and each group that is kept gets a column."""
        rows, columns = rows[kept[groups]], (np.cumsum(kept) - 1)[groups[kept[groups]]]
        cells = np.ones(len(rows), dtype=np.int8), (rows.astype(np.int32), columns.astype(np.int32))
        return cls(scipy.sparse.csc_array(cells, shape=(judgments, kept.sum())), variance)


def learn(
    contributions: Iterable[Contribution],
    norms: Norms,
    model: Resemblance | None,
    on_step: Callable[[], None] = lambda: None,
) -> Learnt:
    """`on_step` is called after each step of the fit, of which there are at most STEPS."""
    pool = gather(contributions, norms)
    rows = rows_of(pool, norms, model)
    weight = _weights(pool, rows)
    entries, blocks, rare, private = [], [], 0, 0
    publishable = cache(is_publishable)
    for slots in _scored(rows):
        having = np.flatnonzero(np.all([slot.at >= 0 for slot in slots], axis=0))
        groups = together(pool.subject.at[having], *(slot.at[having] for slot in slots))
        people, first = people_in(groups, pool.person[having]), having[first_of_each(groups)]
        kept = people >= FEWEST_PEOPLE
        rare += int((~kept).sum())
        for group in np.flatnonzero(kept):
            subject = pool.subject.values[pool.subject.at[first[group]]]
            terms = dict(slot.values[slot.at[first[group]]] for slot in slots)
            if all(map(publishable, (subject, *terms.values()))):
                entries.append((subject, terms, int(people[group])))
            else:
                kept[group] = False
                private += 1
        variance = _TERM_VARIANCE if len(slots) == 1 else _PAIR_VARIANCE
        blocks.append(_Block.of(having, groups, kept, len(weight), variance))
    scores = _regress([*blocks, *_own_offsets(pool, rows)], rows.prior, pool.approved.astype(float), weight, on_step)
    left_out = pool.left_out | {
        f"terms and pairs that fewer than {FEWEST_PEOPLE} people judged": rare,
        "terms and pairs with an address or other identifier": private,
    }
    scored = [
        ScoreEntry(subject=subject, terms=terms, score=round(score, 2), people=people)
        for (subject, terms, people), score in zip(entries, scores[: len(entries)].tolist(), strict=True)
    ]
    file = CommunityFile.of(norms, len(np.unique(pool.person)), scored)
    return Learnt(file, pool.read, left_out)


def _weights(pool: Pool, rows: Rows) -> Vector:
    """Bounds each person's say."""
    person, (data, _, recipient, _) = pool.person, rows.terms
    judged = np.bincount(person)[person]
    approving = np.bincount(person, pool.approved)[person] / judged
    pair = together(person, pool.subject.at, data.group.at, recipient.group.at)
    bounded = np.minimum(_MOST_WEIGHT / judged, _MOST_WEIGHT_ON_A_PAIR / np.bincount(pair)[pair])
    weight: Vector = np.minimum(1, bounded) * np.minimum(1, np.minimum(approving, 1 - approving) / _FULL_SAY)
    return weight


def _scored(rows: Rows) -> Iterator[tuple[Slot, ...]]:
    """The same facets and pairs as `Community.informed` adds up."""
    single = [rows.need, *(slot for term in rows.terms for slot in term)]
    pairs = (pair for one, other in combinations(rows.terms, 2) for pair in product(one[:2], other[:2]))
    return (slots for slots in (*zip(single), *pairs) if all(slot.values for slot in slots))


def _own_offsets(pool: Pool, rows: Rows) -> Iterator[_Block]:
    """They take up what is one person's taste, and are then thrown away."""
    own = together(pool.person, pool.subject.at)
    by_term = [(together(own, term.group.at), _OWN_VARIANCE) for term in rows.terms]
    for groups, variance in (own, _BIAS_VARIANCE), *by_term:
        # One judgment shows no taste, and most offsets of a long-tailed history would have only one.
        yield _Block.of(np.arange(len(groups)), groups, np.bincount(groups) > 1, len(groups), variance)


def _regress(
    blocks: list[_Block], prior: Vector, approved: Vector, weight: Vector, on_step: Callable[[], None]
) -> Vector:
    """The weights of all blocks, end to end."""
    variances = np.concatenate([np.full(block.columns.shape[1], block.variance) for block in blocks])
    if not len(variances):
        return variances
    design = scipy.sparse.hstack([block.columns for block in blocks], format="csc").tocsr().astype(float)
    units = 1 / np.sqrt(design.T @ weight / 4 + 1 / variances)

    def loss(scaled: Vector) -> tuple[float, Vector]:
        weights = scaled * units
        odds = prior + design @ weights
        misfit = weight @ (np.logaddexp(0, odds) - approved * odds) + (weights**2 / variances).sum() / 2
        errors = weight * (scipy.special.expit(odds) - approved)
        return misfit, (design.T @ errors + weights / variances) * units

    options: Any = {"maxiter": STEPS, "maxcor": 5}
    found = scipy.optimize.minimize(
        loss, np.zeros(len(units)), jac=True, method="L-BFGS-B", callback=lambda _: on_step(), options=options
    )
    weights: Vector = found.x * units
    return weights
