"""Questions for the user, and the one-time answers that some of them become."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from ariel import limits
from ariel.errors import NotFound
from ariel.records import Page, Paging, first_id_at, now
from ariel.records.checks import AskedCheck
from ariel.records.escalations import Binding, Escalation, EscalationLink, EscalationStatus, Part
from ariel.store.database import Connection
from ariel.store.rows import NewRow, Row, columns_of, constant, flow_of, page
from ariel.store.tables import escalations, users
from ariel.terms.flow import Judgment, Verdict

_UNRESOLVED = escalations.c.status == constant("pending")
_OWN = escalations.c.user_id == sa.bindparam("owner")
_PLAIN_FIELDS = [field.name for field in fields(Escalation) if field.name not in ("flow", "status", "check")]
_CHECK: TypeAdapter[AskedCheck | None] = TypeAdapter(AskedCheck | None)
_ONCE = (
    sa.select(escalations)
    .where(_OWN, escalations.c.once_until > sa.bindparam("now"))
    .order_by(escalations.c.resolved_at)
)
_ASKED = sa.select(*escalations.c["key_id", "status", "flow_digest", "id", "url", "created_at", "expires_at"])
_PENDING_OR_CANCELLED = sa.union_all(
    _ASKED.where(_OWN, _UNRESOLVED, escalations.c.expires_at > sa.bindparam("now")),
    _ASKED.where(_OWN, escalations.c.status == "cancelled", escalations.c.id >= sa.bindparam("first_id")),
)


class Asked(NamedTuple):
    """What one key has asked one user, as far as it counts against the key's limits."""

    links: dict[str, EscalationLink]  # The pending escalations, by the digest of their flow.
    cancelled: list[datetime]  # When each of those that were cancelled lately was opened.


@dataclass(frozen=True)
class OneTimeAnswer:
    judgment: Judgment  # With the id of its escalation, and the position that the history had reached.
    key_id: str
    until: datetime
    spent: bool
    binding: Binding
    refused: Sequence[str]  # The data types that were refused beside a yes.

    @property
    def is_refusal(self) -> bool:
        return self.judgment.verdict == "inappropriate"


def _pending() -> sa.ColumnElement[bool]:
    """A question is over at its expiry, whether or not the worker has marked it yet."""
    return _UNRESOLVED & (escalations.c.expires_at > now())


def _overdue() -> sa.ColumnElement[bool]:
    return _UNRESOLVED & (escalations.c.expires_at <= now())


def _escalation(row: Row) -> Escalation:
    status: EscalationStatus = "expired" if row.status == "pending" and row.expires_at <= now() else row.status
    check = _CHECK.validate_python(row.asked_check)
    plain = {name: getattr(row, name) for name in _PLAIN_FIELDS}
    return Escalation(flow=flow_of(row), status=status, check=check if status == "pending" else _closed(check), **plain)


def _closed(check: AskedCheck | None) -> AskedCheck | None:
    return check and replace(check, findings=[], text=None, cut=False)


def _column_of(check: AskedCheck | None) -> dict[str, Any]:
    return {"asked_check": _CHECK.dump_python(check, mode="json")}


def new_row(escalation: Escalation, flow_digest: str, binding: Binding) -> NewRow:
    values = {name: getattr(escalation, name) for name in (*_PLAIN_FIELDS, "status")} | columns_of(escalation.flow)
    values |= _column_of(escalation.check) | {"call_digest": binding.call, "call_parts": list(binding.parts) or None}
    return NewRow(escalations, values | {"flow_digest": flow_digest, "spent": False})


def get(connection: Connection, owner: str | None, escalation_id: str) -> Escalation:
    """No owner means any user's."""
    query = sa.select(escalations).where(escalations.c.id == escalation_id)
    if (row := connection.execute(query.where(escalations.c.user_id == owner) if owner else query).first()) is None:
        raise NotFound("escalation")
    return _escalation(row)


def listing(connection: Connection, user_id: str, status: EscalationStatus | None, paging: Paging) -> Page[Escalation]:
    query = sa.select(escalations).where(escalations.c.user_id == user_id)
    if status == "pending":
        query = query.where(_pending())
    elif status == "expired":
        query = query.where(escalations.c.status.in_(["pending", "expired"]), escalations.c.expires_at <= now())
    elif status:
        query = query.where(escalations.c.status == status)
    return page(connection, query, escalations.c.id, paging, _escalation)


def pending(connection: Connection, user_id: str) -> list[Escalation]:
    query = sa.select(escalations).where(escalations.c.user_id == user_id, _pending())
    return [_escalation(row) for row in connection.execute(query)]


def count_pending(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(_OWN, _pending()), {"owner": user_id}).scalar_one()


def asked(connection: Connection, user_id: str) -> dict[str, Asked]:
    """By key."""
    found: dict[str, Asked] = {}
    first_id = first_id_at(now() - limits.CANCELLED_WINDOW)
    for row in connection.execute(_PENDING_OR_CANCELLED, {"owner": user_id, "now": now(), "first_id": first_id}):
        own = found.setdefault(row.key_id, Asked({}, []))
        if row.status == "pending":
            own.links[row.flow_digest] = EscalationLink(row.id, row.url, row.expires_at)
        else:
            own.cancelled.append(row.created_at)
    return found


def users_asked_by(connection: Connection, key_id: str) -> list[str]:
    query = sa.select(escalations.c.user_id).where(escalations.c.key_id == key_id, _pending()).distinct()
    return sorted(connection.scalars(query))


def users_with_pending(connection: Connection) -> list[str]:
    """None of them can be erased until the transaction ends."""
    asked = sa.select(users.c.id).where(users.c.id.in_(sa.select(escalations.c.user_id).where(_pending())))
    return list(connection.scalars(asked.order_by(users.c.id).with_for_update(read=True, key_share=True)))


def still_pending(connection: Connection, ids: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(escalations.c.id).where(escalations.c.id.in_(ids), _pending())))


def several(connection: Connection, ids: Collection[str]) -> dict[str, Escalation]:
    """For callers who have each been shown to own theirs."""
    return {
        row.id: _escalation(row) for row in connection.execute(sa.select(escalations).where(escalations.c.id.in_(ids)))
    }


def resolve(
    connection: Connection,
    escalation: Escalation,
    status: EscalationStatus,
    *,
    remember: bool | None = None,
    once_until: datetime | None = None,
) -> None:
    own = escalations.update().where(escalations.c.user_id == escalation.user_id, escalations.c.id == escalation.id)
    position = sa.select(users.c.history_revision).where(users.c.id == escalation.user_id).scalar_subquery()
    values = {"status": status, "resolved_at": now(), "remember": remember, "once_until": once_until}
    connection.execute(own.values(position=position, **values, **_column_of(_closed(escalation.check))))


def one_time_answers(connection: Connection, user_id: str) -> list[OneTimeAnswer]:
    """The answer to a check gives one for each of its flows, all with one id."""
    answers = []
    for row in connection.execute(_ONCE, {"owner": user_id, "now": now()}):
        asked = _escalation(row)
        refused = asked.check.refused if asked.check else []
        verdict: Verdict = "appropriate" if row.status == "approved" or refused else "inappropriate"
        binding = Binding(row.call_digest, [Part(*each) for each in row.call_parts or ()] if refused else ())
        answers += [
            OneTimeAnswer(
                Judgment(row.id, each.flow, each.verdict, row.position, role=each.role),
                row.key_id,
                row.once_until,
                row.spent,
                binding,
                refused,
            )
            for each in asked.answered(verdict)
        ]
    return answers


def call_of(connection: Connection, escalation: Escalation) -> str | None:
    own = sa.select(escalations.c.call_digest).where(_OWN, escalations.c.id == escalation.id)
    call: str | None = connection.scalar(own, {"owner": escalation.user_id})
    return call


def lapse(connection: Connection, user_id: str, ids: Collection[str]) -> None:
    """Spares the refusal of a check, which holds for its other flows too. The engine lets a later answer beat it."""
    if ids:
        whole = escalations.c.asked_check.is_(None) | (escalations.c.status == "approved")
        update = escalations.update().where(_OWN, escalations.c.id.in_(ids), whole)
        connection.execute(update, {"owner": user_id, "once_until": None})


def renew(connection: Connection, user_id: str, until: Mapping[str, datetime]) -> None:
    """Lets the answers to these questions count for one time, each until its moment."""
    for escalation_id, moment in until.items():
        update = escalations.update().where(_OWN, escalations.c.id == escalation_id)
        connection.execute(update, {"owner": user_id, "once_until": moment})


def set_explanation(connection: Connection, user_id: str, escalation_id: str, explanation: str) -> None:
    update = escalations.update().where(_OWN, escalations.c.id == escalation_id)
    connection.execute(update, {"owner": user_id, "explanation": explanation})


def settled_since(connection: Connection, user_id: str, moment: datetime) -> list[str]:
    """The ids of those that lasting judgments have closed."""
    settled = escalations.c.status.in_(["approved", "denied"]) & escalations.c.remember.is_not(False)
    query = sa.select(escalations.c.id).where(_OWN, settled, escalations.c.resolved_at >= moment)
    return list(connection.scalars(query, {"owner": user_id}))


def overdue(connection: Connection, user_id: str) -> list[Escalation]:
    query = sa.select(escalations).where(escalations.c.user_id == user_id, _overdue())
    return [_escalation(row) for row in connection.execute(query)]


def users_with_overdue(connection: Connection, limit: int) -> list[str]:
    return list(connection.scalars(sa.select(escalations.c.user_id).where(_overdue()).distinct().limit(limit)))


def backlog(connection: Connection) -> tuple[int, datetime | None]:
    """How many questions wait, and since when the first of them has."""
    query = sa.select(sa.func.count(), sa.func.min(escalations.c.created_at)).where(_pending())
    count, oldest = connection.execute(query).one()
    return count, oldest
