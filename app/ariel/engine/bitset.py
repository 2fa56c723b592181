"""Sets of places in a list, as integers with a bit for each, so that a search or a vote is a few ANDs and a count."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

_FEW = 64
# A set costs a bit for every place, so in a long list a rare value keeps its few places instead.
_RARE, _LONG = 32, 256
_REMEMBERED_SEARCHES = 500

Value = TypeVar("Value", bound=Hashable)


class Bitset:
    __slots__ = ("_bits",)

    def __init__(self, bits: int = 0) -> None:
        self._bits = bits

    @classmethod
    def of(cls, indices: Sequence[int]) -> "Bitset":
        if len(indices) < _FEW:
            return cls(sum(1 << index for index in indices))
        # Each addition would copy the whole integer.
        bits = bytearray(max(indices) // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return cls(int.from_bytes(bits, "little"))

    @classmethod
    def union(cls, sets: Iterable["Bitset"]) -> "Bitset":
        bits = 0
        for each in sets:
            bits |= each._bits
        return cls(bits)

    def __and__(self, other: "Bitset") -> "Bitset":
        return Bitset(self._bits & other._bits)

    def __or__(self, other: "Bitset") -> "Bitset":
        return Bitset(self._bits | other._bits)

    def __sub__(self, other: "Bitset") -> "Bitset":
        return Bitset(self._bits & ~other._bits)

    def __bool__(self) -> bool:
        return self._bits != 0

    def __contains__(self, index: int) -> bool:
        return bool(self._bits >> index & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        """Highest first."""
        bits = self._bits
        while bits:
            index = bits.bit_length() - 1
            yield index
            bits ^= 1 << index

    def by_distance(self, shared: Iterable["Bitset"]) -> list["Bitset"]:
        """Five sets, by Hamming distance from a flow, given the judgments that share each of its four terms."""
        rings = [self._bits, 0, 0, 0, 0]
        for each in shared:
            same, other = each._bits, ~each._bits
            for distance in (4, 3, 2, 1):
                rings[distance] = rings[distance] & same | rings[distance - 1] & other
            rings[0] &= same
        return [Bitset(ring) for ring in rings]


NONE = Bitset()


class Column(Generic[Value]):
    """One value for each place in a list. A search tries each distinct value once, and is remembered."""

    def __init__(self, values: Sequence[Value]) -> None:
        places = defaultdict(list)
        for place, value in enumerate(values):
            places[value].append(place)
        self.places: dict[Value, Bitset | list[int]] = {
            value: own if len(own) < _RARE and len(values) > _LONG else Bitset.of(own) for value, own in places.items()
        }
        self._found: dict[Hashable, Bitset] = {}

    def having(self, value: Value) -> Bitset:
        found = self.places.get(value, NONE)
        return Bitset.of(found) if isinstance(found, list) else found

    def having_any(self, values: Iterable[Value]) -> Bitset:
        found = [places for value in values if (places := self.places.get(value))]
        rare = Bitset.of([place for places in found if isinstance(places, list) for place in places])
        return rare | Bitset.union(places for places in found if not isinstance(places, list))

    def where(self, search: Hashable, test: Callable[[Value], object]) -> Bitset:
        """`search` must stand for all that the test depends on."""
        if (found := self._found.get(search)) is None:
            if len(self._found) >= _REMEMBERED_SEARCHES:
                self._found.clear()
            found = self._found[search] = self.having_any(filter(test, self.places))
        return found
