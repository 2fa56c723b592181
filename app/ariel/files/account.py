"""Reads all that decides from a JSON file: a list of judgments, an export of them, or the download of everything."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ariel.errors import Invalid
from ariel.inputs import first_problem
from ariel.inputs.accounts import SettingsInput
from ariel.inputs.judgments import JudgmentInput
from ariel.inputs.ontologies import PinInput
from ariel.inputs.parties import PartyInput
from ariel.inputs.times import Moment
from ariel.ladders.timeline import MindChange
from ariel.records.judgments import Judged, JudgmentStatus
from ariel.terms.flow import Verdict

# The positions of a change of mind count the file's judgments from 1.
Brought = Judged | PartyInput | PinInput | SettingsInput | MindChange
Model = TypeVar("Model", bound=BaseModel)


class _Shown(BaseModel):
    """The fields that the API adds to what it was sent."""

    model_config = ConfigDict(extra="forbid")
    id: object = None
    source: object = None
    created_at: object = None


class _Entry(JudgmentInput, _Shown):
    expires_at: Moment | None = None  # It may have passed since the export.
    status: JudgmentStatus = "standing"
    position: int | None = None
    revoked_at_position: int | None = None
    warnings: object = None


class _Withdrawn(_Entry):
    judgment: Verdict = "appropriate"
    status: JudgmentStatus = "revoked"


class _Party(PartyInput, _Shown): ...


class _Pin(PinInput, _Shown): ...


class _User(BaseModel):
    settings: SettingsInput = SettingsInput()


class _Account(BaseModel):
    user: _User | str | None = None
    mind_change: MindChange | None = None


def read_account(document: Any) -> Iterator[Brought]:
    fields = document if isinstance(document, dict) else {"judgments": document}
    if not isinstance(fields.get("judgments"), list):
        raise Invalid("judgments", "must be a list of objects with a flow and a judgment")
    account = _read(_Account, fields)
    if isinstance(account.user, _User):
        yield account.user.settings
    yield from (PartyInput(name=e.name, also=e.also, role=e.role) for e in _listed(_Party, fields, "parties"))
    yield from (PinInput(parameter=e.parameter, term=e.term, level=e.level) for e in _listed(_Pin, fields, "pins"))
    entries = [*_listed(_Withdrawn, fields, "withdrawn"), *_listed(_Entry, fields, "judgments")]
    entries = [each for each in entries if each.status != "expired"]
    positions = sorted(each.position or 0 for each in entries)
    for count, each in enumerate(entries, 1):
        stood_for = bisect_right(positions, each.revoked_at_position) + 1 - count if each.revoked_at_position else 0
        terms = each.flow.value(), each.judgment, each.recipient_role, each.limit
        yield Judged(*terms, each.status, max(stood_for, 0), is_carried=each.source == "carried")
    if change := account.mind_change:
        yield MindChange(bisect_right(positions, change.after), bisect_right(positions, change.noticed))


def _listed(model: type[Model], fields: dict[str, Any], name: str) -> Iterator[Model]:
    if not isinstance(items := fields.get(name, []), list):
        raise Invalid(name, "must be a list")
    for index, item in enumerate(items):
        if not isinstance(item, dict):
            raise Invalid(f"{name}.{index}", "must be an object")
        yield _read(model, item, name, str(index))


def _read(model: type[Model], fields: object, *where: str) -> Model:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise first_problem(error, *where) from None
