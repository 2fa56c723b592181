"""A user's standing judgments, indexed so that a decision never walks them.

A set of judgments is an integer with one bit for each, so a vote is a few ANDs and a bit count.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter, flow_key

# A set costs a bit for every judgment, so a rare term keeps its few indices instead.
_RARE = 32


def standing(judgments: Iterable[Judgment]) -> dict[FlowKey, Judgment]:
    """The latest judgment of each flow, in an order that does not depend on the order given."""
    latest = {flow_key(judgment.flow): judgment for judgment in sorted(judgments, key=lambda j: j.position)}
    return dict(sorted(latest.items()))


def members(judgments: int) -> Iterator[int]:
    while judgments:
        index = judgments.bit_length() - 1
        yield index
        judgments ^= 1 << index


class History:
    def __init__(self, judgments: dict[FlowKey, Judgment], level: Callable[[Parameter, str], int | None]) -> None:
        self.keys = list(judgments)
        self.judgments = list(judgments.values())
        self.index = {key: index for index, key in enumerate(self.keys)}
        self.approved = self._set(i for i, j in enumerate(self.judgments) if j.verdict == "appropriate")
        self.refused = self._set(i for i, j in enumerate(self.judgments) if j.verdict == "inappropriate")
        self._by_term: dict[str, dict[str, int | list[int]]] = {}
        self._by_level: dict[str, dict[int, int]] = {}
        for column, name in enumerate(FlowKey._fields):
            uses = defaultdict(list)
            for index, key in enumerate(self.keys):
                uses[key[column]].append(index)
            self._by_term[name] = {
                term: indices if len(indices) < _RARE < len(self.keys) // 8 else self._set(indices)
                for term, indices in uses.items()
            }
            if name in PARAMETERS:
                levels: dict[int | None, list[int]] = defaultdict(list)
                for term, indices in uses.items():
                    levels[level(PARAMETERS[column], term)] += indices
                self._by_level[name] = {at: self._set(found) for at, found in levels.items() if at is not None}

    def _set(self, indices: Iterable[int]) -> int:
        bits = bytearray(len(self.keys) // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def using(self, name: str, term: str) -> int:
        """The judgments whose flow has this term."""
        found = self._by_term[name].get(term, 0)
        return found if isinstance(found, int) else sum(1 << index for index in found)

    def around(self, parameter: Parameter, level: int | None) -> tuple[int, int]:
        """The judgments at this level or a safer one, and those at this level or a riskier one."""
        safer = riskier = 0
        if level is not None:
            for at, judgments in self._by_level[parameter].items():
                if at <= level:
                    safer |= judgments
                if at >= level:
                    riskier |= judgments
        return safer, riskier

    def by_distance(self, key: FlowKey) -> list[int]:
        """The judgments about the same subject, by Hamming distance from the flow: five sets, for 0 to 4."""
        rings = [self.using("data_subject", key.data_subject), 0, 0, 0, 0]
        for parameter, term in zip(PARAMETERS, key, strict=False):
            same = self.using(parameter, term)
            rings = [ring & same | nearer & ~same for nearer, ring in zip([0, *rings], rings, strict=False)]
        return rings


def closest(sets: Sequence[int], rings: Sequence[int], count: int) -> list[int]:
    """The indices of the nearest judgments, taking the sets in turn."""
    return list(islice(chain.from_iterable(members(found & ring) for found in sets for ring in rings), count))
