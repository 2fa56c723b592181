"""A set of the judgments in one history. It is an integer with a bit for each, so a vote is a few ANDs and a count."""

from collections.abc import Iterable, Iterator, Sequence

_FEW = 64


class JudgmentSet:
    __slots__ = ("_bits",)

    def __init__(self, bits: int = 0) -> None:
        self._bits = bits

    @classmethod
    def of(cls, indices: Sequence[int]) -> "JudgmentSet":
        if len(indices) < _FEW:
            return cls(sum(1 << index for index in indices))
        # Each addition would copy the whole integer.
        bits = bytearray(max(indices) // 8 + 1)
        for index in indices:
            bits[index >> 3] |= 1 << (index & 7)
        return cls(int.from_bytes(bits, "little"))

    @classmethod
    def union(cls, sets: Iterable["JudgmentSet"]) -> "JudgmentSet":
        bits = 0
        for each in sets:
            bits |= each._bits
        return cls(bits)

    def __and__(self, other: "JudgmentSet") -> "JudgmentSet":
        return JudgmentSet(self._bits & other._bits)

    def __or__(self, other: "JudgmentSet") -> "JudgmentSet":
        return JudgmentSet(self._bits | other._bits)

    def __sub__(self, other: "JudgmentSet") -> "JudgmentSet":
        return JudgmentSet(self._bits & ~other._bits)

    def __bool__(self) -> bool:
        return self._bits != 0

    def __contains__(self, index: int) -> bool:
        return bool(self._bits >> index & 1)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        """The judgments' indices in their history, highest first."""
        bits = self._bits
        while bits:
            index = bits.bit_length() - 1
            yield index
            bits ^= 1 << index

    def by_distance(self, shared: Iterable["JudgmentSet"]) -> list["JudgmentSet"]:
        """Five sets, by Hamming distance from a flow, given the judgments that share each of its four terms."""
        rings = [self._bits, 0, 0, 0, 0]
        for each in shared:
            same, other = each._bits, ~each._bits
            for distance in (4, 3, 2, 1):
                rings[distance] = rings[distance] & same | rings[distance - 1] & other
            rings[0] &= same
        return [JudgmentSet(ring) for ring in rings]


NONE = JudgmentSet()
