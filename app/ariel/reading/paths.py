"""Paths into the arguments: `attendees.phone`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ariel import limits
from ariel.reading.pieces import Path


@dataclass(frozen=True)
class Declarations:
    """What the caller has said of the values at and below one place. `None` stands for "not personal"."""

    ahead: tuple[tuple[tuple[str, ...], str | None], ...]

    @classmethod
    def of(cls, sends: Mapping[str, str | Sequence[str]], not_personal: Iterable[str]) -> Self:
        declared: list[tuple[str, str | None]] = [(path, None) for path in not_personal]
        for path, data_types in sends.items():
            declared += [(path, each) for each in ([data_types] if isinstance(data_types, str) else data_types)]
        return cls(tuple((tuple(path.split(".")), data_type) for path, data_type in declared))

    @property
    def here(self) -> list[str | None]:
        return [data_type for steps, data_type in self.ahead if not steps]

    def below(self, key: str) -> "Declarations":
        # A key may itself hold dots.
        own = tuple(key.split("."))
        return Declarations(
            tuple(
                (steps[1:] if steps[0] == "*" else steps[len(own) :], data_type)
                for steps, data_type in self.ahead
                if steps and (steps[0] == "*" or steps[: len(own)] == own)
            )
        )


UNDECLARED = Declarations(())


def dotted(path: Path) -> str:
    return ".".join(str(step)[: limits.NAME_CHARACTERS] for step in path)[: limits.TERM_CHARACTERS]


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict | list) and value and len(path) < limits.READ_DEPTH:
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(member, (*path, step))
    elif path:
        yield path, value
