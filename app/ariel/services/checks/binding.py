"""Binds a one-time yes to its call, by digests that tell nothing of the values."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

from ariel import limits
from ariel.errors import Invalid
from ariel.inputs.checks import CheckInput
from ariel.reading.pieces import REMOVED, Path, Piece
from ariel.records.escalations import Binding, Part
from ariel.services.checks.digests import Digest

_NOT_THE_CALL = {"arguments", "show", "context", "ask", "infer", "dry_run"}

Stretch = tuple[str, frozenset[str]]  # Some of a call's text, and the data types whose trimming takes it out.


class BoundCall:
    def __init__(self, digest: Digest, given: CheckInput, pieces: Sequence[Piece]) -> None:
        self._digest, self._arguments = digest, given.arguments
        self._terms = given.model_dump(exclude=_NOT_THE_CALL)
        self._pieces: dict[Path, list[Piece]] = defaultdict(list)
        for piece in pieces:
            self._pieces[piece.path].append(piece)
        try:
            whole = self._digest(json.dumps([self._terms, given.arguments], sort_keys=True))
        except RecursionError:
            raise Invalid("arguments", "are nested too deeply") from None
        can_be_trimmed = len({piece.data_type for piece in pieces}) > 1
        self.binding = Binding(whole, list(self._parts()) if can_be_trimmed else ())

    def is_trimmed_from(self, earlier: Binding, refused: Sequence[str]) -> bool:
        """Whether this is the earlier call, less all of the refused data and perhaps less other findings too."""
        text, done = self._text, 0
        for length, digest, data_types in earlier.parts:
            if set(refused).isdisjoint(data_types) and digest == self._digest(text[done : done + length])[:16]:
                done += length
            elif not data_types:
                return False
        return done == len(text)

    @cached_property
    def _text(self) -> str:
        return "".join(text for text, _ in self._stretches())

    def _parts(self) -> Iterator[Part]:
        for data_types, stretches in groupby(self._stretches(), itemgetter(1)):
            text = "".join(text for text, _ in stretches)
            yield Part(len(text), self._digest(text)[:16], sorted(data_types))

    def _stretches(self) -> Iterator[Stretch]:
        yield json.dumps(self._terms, sort_keys=True), frozenset()
        yield from self._members(self._arguments, (), frozenset())

    def _members(self, container: Any, path: Path, dropped_by: frozenset[str]) -> Iterator[Stretch]:
        """Follows `trimmed`: text loses its findings, and anything else goes whole."""
        members = []
        for step, value in container.items() if isinstance(container, dict) else enumerate(container):
            pieces = self._pieces.get((*path, step), [])
            dropped_by |= {piece.data_type for piece in pieces if piece.place == "rest"}
            whole = {piece.data_type for piece in pieces if piece.place == "key" or not isinstance(value, str)}
            members.append((step, value, dropped_by | whole))
        for step, value, data_types in sorted(members, key=itemgetter(0)):
            yield f"{json.dumps(step) if isinstance(step, str) else ''}({type(value).__name__}", data_types
            if isinstance(value, str):
                yield from _quoted(value, self._pieces.get((*path, step), []), data_types)
            elif isinstance(value, dict | list) and len(path) < limits.READ_DEPTH:
                yield from self._members(value, (*path, step), data_types)
            else:
                yield json.dumps(value, sort_keys=True), data_types
            yield ")", data_types


def _quoted(text: str, pieces: Sequence[Piece], dropped_by: frozenset[str]) -> Iterator[Stretch]:
    changes: dict[int, Counter[str]] = defaultdict(Counter, {0: Counter(), len(text): Counter()})
    for piece in pieces:
        changes[piece.start or 0][piece.data_type] += 1
        changes[piece.end or len(text)][piece.data_type] -= 1
    yield '"', dropped_by
    within: Counter[str] = Counter()
    for start, end in pairwise(sorted(changes)):
        within.update(changes[start])
        yield json.dumps(text[start:end].replace(REMOVED, ""))[1:-1], dropped_by.union(+within)
    yield '"', dropped_by
