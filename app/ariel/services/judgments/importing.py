"""Brings in a file's judgments, contacts, pins and settings, and says what that changes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import tee

from ariel import limits
from ariel.errors import Conflict
from ariel.files.account import Brought
from ariel.files.judgments import read_file
from ariel.files.text import Text
from ariel.inputs.accounts import SettingsInput
from ariel.inputs.ontologies import PinInput
from ariel.inputs.parties import PartyInput
from ariel.ladders.timeline import MindChange
from ariel.records.imports import Clash, Clashes, Imported, ImportPreview
from ariel.records.judgments import Judged
from ariel.services.accounts.parties import add_parties
from ariel.services.accounts.users import DECIDING, set_settings
from ariel.services.escalations.settle import changing
from ariel.services.judgments.overturning import compare
from ariel.services.judgments.record import Prepared, prepare, record, warnings_for
from ariel.services.ontologies.pins import add_pins
from ariel.services.runtime import Runtime
from ariel.store import keys, users
from ariel.terms.party import Contact


@dataclass
class _Contents:
    judgments: Prepared = field(default_factory=list)
    parties: dict[str, PartyInput] = field(default_factory=dict)  # By name, since a sheet has a row for each address.
    pins: list[PinInput] = field(default_factory=list)
    settings: dict[str, str | bool] = field(default_factory=dict)
    mind_change: MindChange | None = None

    def judgments_among(self, items: Iterable[Brought]) -> Iterator[Judged]:
        """Keeps the other items as it goes, so that a file with too many judgments is refused before its end."""
        for item in items:
            match item:
                case Judged():
                    yield item
                case PartyInput(name=name):
                    also = self.parties[name].also if name in self.parties else []
                    self.parties[name] = item.model_copy(update={"also": [*also, *item.also][: 2 * limits.PARTY_NAMES]})
                case PinInput():
                    self.pins.append(item)
                case SettingsInput():
                    self.settings |= item.model_dump(include=set(DECIDING), exclude_none=True)
                case MindChange():
                    self.mind_change = item


def preview_import(runtime: Runtime, user_id: str, file: Text) -> ImportPreview:
    """Stores nothing."""
    return _read(runtime, user_id, file)[1]


def import_judgments(runtime: Runtime, user_id: str, file: Text, previewed_at: int | None = None) -> Imported:
    """Stores all of a CSV or JSON file, or none of it.

    With `previewed_at`, it is a conflict if the user's history has changed since that preview's revision.
    """
    contents, preview = _read(runtime, user_id, file)
    with changing(runtime, user_id) as connection:
        if previewed_at not in (None, users.get(connection, user_id, lock=True).history_revision):
            raise Conflict("The user's judgments have changed since the preview.")
        if contents.parties:
            add_parties(connection, runtime, user_id, contents.parties.values(), extend=True)
        if contents.pins:
            add_pins(connection, runtime.norms, user_id, contents.pins)
        if contents.settings:
            set_settings(connection, user_id, contents.settings)
        start = users.get(connection, user_id).history_revision
        record(connection, runtime, user_id, contents.judgments)
        if change := contents.mind_change:
            users.change(
                connection, user_id, mind_change_after=start + change.after, mind_change_noticed=start + change.noticed
            )
    return preview.report


def _read(runtime: Runtime, user_id: str, file: Text) -> tuple[_Contents, ImportPreview]:
    (items, ignored), contents, loaded = read_file(file.text, file.zone), _Contents(), runtime.load(user_id)
    to_store, as_read = tee(_for_these_keys(runtime, user_id, contents.judgments_among(items)))
    contents.judgments = prepare(runtime.norms, to_store, "import")
    settings = vars(loaded.state.user.settings)
    contents.settings = {name: value for name, value in contents.settings.items() if value != settings[name]}
    rows = [new.record for new, each in zip(contents.judgments, as_read, strict=True) if each.status == "standing"]
    contacts = [Contact(each.name, tuple(each.also), each.role) for each in contents.parties.values()]
    judged = [Judged(row.flow, row.judgment, row.recipient_role, row.limit) for row in rows]
    found = compare(loaded, judged)
    report = Imported(
        imported=len(rows),
        ignored_columns=ignored,
        charset=file.charset,
        replaced=found.replaced,
        overturned=_first(found.overturned),
        disagreeing=_first(found.disagreeing),
        compared_all=found.complete,
        withdrawn=sum((row.judgment, row.status) == ("appropriate", "revoked") for _, row, _ in contents.judgments),
        parties=len(contents.parties),
        pins=len(contents.pins),
        settings=contents.settings,
        warnings=warnings_for(runtime, user_id, judged, contacts)[: limits.LISTED_ROWS],
    )
    return contents, ImportPreview(report, rows[: limits.LISTED_ROWS], loaded.state.history_revision)


def _for_these_keys(runtime: Runtime, user_id: str, judged: Iterable[Judged]) -> Iterator[Judged]:
    """A no to a key that cannot ask here may be to an agent that now has another, so it holds for every agent."""

    @cache
    def can_ask(key_id: str) -> bool:
        with runtime.database.read() as connection:
            return bool(keys.names(connection, [key_id], user_id))

    for each in judged:
        is_no = each.verdict == "inappropriate" or each.status == "revoked"
        is_lost = is_no and each.limit.key_id and not can_ask(each.limit.key_id)
        yield each._replace(limit=each.limit._replace(key_id=None)) if is_lost else each


def _first(clashes: list[Clash]) -> Clashes:
    """A refusal that is overturned matters most, so those come first."""
    ordered = sorted(clashes, key=lambda clash: clash.earlier.judgment == "appropriate")
    return Clashes(len(clashes), ordered[: limits.LISTED_ROWS])
