"""Brings judgments in from a file, and says what that changes."""

from ariel import limits
from ariel.errors import Conflict
from ariel.files.judgments import read_judgments
from ariel.files.text import Text
from ariel.records.imports import Clash, Clashes, Imported, ImportPreview
from ariel.records.judgments import Judged
from ariel.services.escalations.preview import load
from ariel.services.escalations.settle import changing
from ariel.services.judgments.overturning import compare
from ariel.services.judgments.record import Prepared, prepare, record
from ariel.services.runtime import Runtime
from ariel.store import users


def preview_import(runtime: Runtime, user_id: str, file: Text) -> ImportPreview:
    """Stores nothing."""
    return _read(runtime, user_id, file)[1]


def import_judgments(runtime: Runtime, user_id: str, file: Text, previewed_at: int | None = None) -> Imported:
    """Stores all the judgments of a CSV or JSON file, or none.

    With `previewed_at`, it is a conflict if the user's history has changed since that preview's revision.
    """
    prepared, preview = _read(runtime, user_id, file)
    with changing(runtime, user_id) as connection:
        if previewed_at not in (None, users.get(connection, user_id, lock=True).history_revision):
            raise Conflict("The user's judgments have changed since the preview.")
        record(connection, runtime, user_id, prepared)
    return preview.report


def _read(runtime: Runtime, user_id: str, file: Text) -> tuple[Prepared, ImportPreview]:
    judged, ignored = read_judgments(file.text)
    prepared = prepare(runtime.norms, judged, "import")
    rows, loaded = [row for _, row in prepared], load(runtime, user_id)
    found = compare(loaded, (Judged(row.flow, row.judgment, row.recipient_role, row.limit) for row in rows))
    report = Imported(
        imported=len(rows),
        ignored_columns=ignored,
        charset=file.charset,
        charset_assumed=file.assumed,
        replaced=found.replaced,
        overturned=_first(found.overturned),
        disagreeing=_first(found.disagreeing),
        compared_all=found.complete,
    )
    return prepared, ImportPreview(report, rows[: limits.LISTED_ROWS], loaded.state.history_revision)


def _first(clashes: list[Clash]) -> Clashes:
    """A refusal that is overturned matters most, so those come first."""
    ordered = sorted(clashes, key=lambda clash: clash.earlier.judgment == "appropriate")
    return Clashes(len(clashes), ordered[: limits.LISTED_ROWS])
