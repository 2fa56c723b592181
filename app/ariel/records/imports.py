"""What importing a file did, or would do."""

from dataclasses import dataclass

from ariel.records.judgments import JudgmentRecord
from ariel.terms.flow import Flow, Verdict


@dataclass(frozen=True, slots=True)
class Said:
    flow: Flow
    judgment: Verdict


@dataclass(frozen=True, slots=True)
class Clash:
    """An approval and a refusal that cannot both hold. Where both apply, the `later` one wins."""

    earlier: Said
    later: Said


@dataclass(frozen=True)
class Clashes:
    """`first` has up to a hundred of them."""

    count: int
    first: list[Clash]


@dataclass(frozen=True)
class Imported:
    """`replaced` counts the standing judgments of the file's flows, whichever way they went.

    `overturned` pairs the user's judgments with the rows that go against them, and `disagreeing` pairs rows with rows.
    Unless `compared_all`, they may lack pairs of different flows.

    `withdrawn`, `parties` and `pins` count what an export brought beside its judgments, and `settings` has those that
    it changed. `warnings` name the terms of refusals that Ariel cannot understand.
    """

    imported: int
    ignored_columns: list[str]
    charset: str
    replaced: int
    overturned: Clashes
    disagreeing: Clashes
    compared_all: bool
    withdrawn: int
    parties: int
    pins: int
    settings: dict[str, str | bool]
    warnings: list[str]


@dataclass(frozen=True)
class ImportPreview:
    """It is true of the user's history at `revision`."""

    report: Imported
    rows: list[JudgmentRecord]
    revision: int
