"""The community file: JSON, with one entry on each line so that a reviewer can read it and compare two."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ariel.errors import Invalid
from ariel.inputs import first_problem
from ariel.ladders.community import FEWEST_PEOPLE, Community
from ariel.ladders.facets import Facet, Label
from ariel.terms.norms import Norms

People = Annotated[int, Field(ge=FEWEST_PEOPLE)]
_ORDER = get_args(Label)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class ScoreEntry(_Strict):
    subject: str
    terms: dict[Label, str] = Field(min_length=1, max_length=2)
    score: float = Field(ge=-20, le=20, allow_inf_nan=False)
    people: People

    @property
    def facets(self) -> tuple[Facet, ...]:
        return tuple(sorted(self.terms.items(), key=lambda facet: _ORDER.index(facet[0])))


class CommunityFile(_Strict):
    format: Literal["ariel-community"]
    version: Literal[1]
    norms: str  # The digest of the norms that it was learnt under.
    people: People | None  # None if they were too few, and so nothing was learnt.
    scores: list[ScoreEntry]
    errands: list[object] = Field(default_factory=list, exclude=True)  # A file may have these. They decide nothing.

    @classmethod
    def of(cls, norms: Norms, people: int, scores: Iterable[ScoreEntry]) -> Self:
        """Sorted, since the order in which terms were met would tell of the first contributor."""
        return cls(
            format="ariel-community",
            version=1,
            norms=norms.digest,
            people=people if people >= FEWEST_PEOPLE else None,
            scores=sorted(scores, key=lambda entry: (entry.subject, len(entry.terms), entry.facets)),
        )

    @property
    def id(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]

    def text(self) -> str:
        def lines(value: object) -> str:
            if not isinstance(value, list):
                return json.dumps(value)
            return "[" + ",".join(f"\n{json.dumps(entry, ensure_ascii=False)}" for entry in value) + "\n]"

        return "{\n" + ",\n".join(f'"{name}": {lines(value)}' for name, value in self.model_dump().items()) + "\n}\n"

    def community(self) -> Community:
        scores: dict[str, dict[tuple[Facet, ...], float]] = {}
        for entry in self.scores:
            scores.setdefault(entry.subject, {})[entry.facets] = entry.score
        return Community(self.id, scores)


def read_file(path: Path) -> CommunityFile:
    try:
        return CommunityFile.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except ValidationError as error:
        raise Invalid(str(path), f"is not a community file of version 1 ({first_problem(error)})") from None
    except (OSError, ValueError) as error:
        raise Invalid(str(path), f"cannot be read as JSON in UTF-8: {error}") from None


def write_file(file: CommunityFile, path: Path) -> None:
    """In one step, so that a server which starts meanwhile never reads half of it."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_text(file.text(), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise Invalid(str(path), f"cannot be written ({error.strerror})") from None


def load_community(path: Path | None) -> Community | None:
    return read_file(path).community() if path else None
