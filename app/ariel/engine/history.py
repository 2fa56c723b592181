"""A user's standing judgments about one subject, indexed so that a decision never walks them.

A set of judgments is an integer with one bit for each, so a vote is a few ANDs and a bit count.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ariel.engine.flow import PARAMETERS, FlowKey, Judgment, Parameter
from ariel.engine.norms import Norms, Reading
from ariel.engine.ontology import Placement
from ariel.engine.turn import Turn

# A set costs a bit for every judgment, so a rare term keeps its few indices instead.
_RARE = 32


def standing(judgments: Iterable[Judgment], norms: Norms) -> dict[FlowKey, Judgment]:
    """The latest judgment of each flow, in an order that does not depend on the order given."""
    latest = {norms.key(judgment.flow): judgment for judgment in sorted(judgments, key=lambda j: j.position)}
    return dict(sorted(latest.items()))


def members(judgments: int) -> Iterator[int]:
    while judgments:
        index = judgments.bit_length() - 1
        yield index
        judgments ^= 1 << index


class History:
    def __init__(
        self,
        judgments: dict[FlowKey, Judgment],
        norms: Norms,
        place: Callable[[Parameter, str], Placement | None],
        turn: Turn | None,
    ) -> None:
        self.keys = list(judgments)
        self.judgments = list(judgments.values())
        self.approved = self._set(i for i, j in enumerate(self.judgments) if j.verdict == "appropriate")
        self.refused = (1 << len(self.keys)) - 1 & ~self.approved
        self.newer = self._set(i for i, j in enumerate(self.judgments) if j.position > turn.after) if turn else 0
        self.placements: dict[Parameter, dict[str, Placement | None]] = {}
        self.readings: dict[Parameter, dict[str, Reading]] = {}
        self.lists: dict[str, list[str]] = {}  # The judged lists of data types, by member.
        self._by_term: dict[Parameter, dict[str, int | list[int]]] = {}
        self._around: dict[Parameter, dict[int, int]] = {}
        self._found: dict[Hashable, int] = {}
        for column, parameter in enumerate(PARAMETERS):
            uses = defaultdict(list)
            for index, key in enumerate(self.keys):
                uses[key[column]].append(index)
            self._by_term[parameter] = {
                term: indices if len(indices) < _RARE < len(self.keys) // 8 else self._set(indices)
                for term, indices in uses.items()
            }
            self.readings[parameter] = {term: norms.of[parameter].read(term) for term in uses}
            self.placements[parameter] = {term: place(parameter, term) for term in uses}
            levels: dict[int, list[int]] = defaultdict(list)
            for term, placement in self.placements[parameter].items():
                if placement:
                    levels[placement.level] += uses[term]
            self._around[parameter] = {level: self._set(indices) for level, indices in levels.items()}
        for term, reading in self.readings["data_type"].items():
            for member in reading.members - {term}:
                self.lists.setdefault(member, []).append(term)

    def _set(self, indices: Iterable[int]) -> int:
        if len(self.keys) < 256:
            return sum(1 << index for index in indices)
        bits = bytearray(len(self.keys) // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def using(self, parameter: Parameter, term: str) -> int:
        """The judgments whose flow has this term."""
        found = self._by_term[parameter].get(term, 0)
        return found if isinstance(found, int) else sum(1 << index for index in found)

    def where(self, parameter: Parameter, question: Hashable, test: Callable[[Reading], bool]) -> int:
        """The judgments whose term passes the test. The answer is kept under the question."""
        if (found := self._found.get((parameter, question))) is None:
            terms = {term for term, reading in self.readings[parameter].items() if test(reading)}
            column = PARAMETERS.index(parameter)
            found = self._found[parameter, question] = self._set(
                i for i, key in enumerate(self.keys) if key[column] in terms
            )
        return found

    def around(self, parameter: Parameter, level: int) -> tuple[int, int]:
        """The judgments at this level or a safer one, and those at this level or a riskier one."""
        safer = riskier = 0
        for at, judgments in self._around[parameter].items():
            if at <= level:
                safer |= judgments
            if at >= level:
                riskier |= judgments
        return safer, riskier


def by_distance(everything: int, same: Iterable[int]) -> list[int]:
    """Five sets of judgments, by their Hamming distance from a flow, given those that share each of its terms."""
    r0, r1, r2, r3, r4 = everything, 0, 0, 0, 0
    for shared in same:
        other = everything ^ shared
        r4 = r4 | r3 & other
        r3 = r3 & shared | r2 & other
        r2 = r2 & shared | r1 & other
        r1 = r1 & shared | r0 & other
        r0 &= shared
    return [r0, r1, r2, r3, r4]


def closest(sets: Sequence[int], rings: Sequence[int], count: int) -> list[int]:
    """The indices of the nearest judgments, taking the sets in turn."""
    return list(islice(chain.from_iterable(members(found & ring) for found in sets for ring in rings), count))
