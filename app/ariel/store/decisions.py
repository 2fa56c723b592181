"""The log of decisions."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter

from ariel.errors import NotFound
from ariel.records import Page, Paging, first_id_at
from ariel.records.decisions import Decision, Logged
from ariel.store.database import Connection
from ariel.store.rows import NewRow, Row, page
from ariel.store.tables import decisions

_DOCUMENT = TypeAdapter(Decision)
_INFERRED = ("implied", "entailed")
_SEARCHED = 5000
_MOST_INFERRED = 500
_CHUNK = 200
_A_CHECK = timedelta(seconds=10)


def logged(made: Decision) -> Logged:
    return Logged(made, _DOCUMENT.serializer.to_json(made).decode())


def new_row(entry: Logged) -> NewRow:
    made = entry.decision
    values = {
        "id": made.id,
        "user_id": made.user_id,
        "key_id": made.key_id,
        "decision": made.decision,
        "reason": made.reason,
        "document": entry.json,
        "ontology_version": made.ontology_version,
        "dry_run": made.dry_run,
    }
    return NewRow(decisions, values)


def _decision(row: Row) -> Decision:
    return _DOCUMENT.validate_json(row.document)


def get(connection: Connection, owner: str | None, decision_id: str) -> Decision:
    """No owner means any user's."""
    query = sa.select(decisions).where(decisions.c.id == decision_id)
    if (row := connection.execute(query.where(decisions.c.user_id == owner) if owner else query).first()) is None:
        raise NotFound("decision")
    return _decision(row)


def several(connection: Connection, user_id: str, ids: Collection[str]) -> list[Decision]:
    query = sa.select(decisions).where(decisions.c.user_id == user_id, decisions.c.id.in_(ids))
    return [_decision(row) for row in connection.execute(query)]


def of_its_call(connection: Connection, made: Decision) -> list[Decision]:
    """All the decisions of its check, or else itself. They were given their ids together."""
    if made.check is None:
        return [made]
    around = newest_first(connection, made.user_id, made.created_at - _A_CHECK, made.created_at + _A_CHECK, None)
    return [each for each in around if each.check and each.check.id == made.check.id][::-1] or [made]


def latest_of_each_key(connection: Connection, user_id: str) -> list[Decision]:
    latest = sa.select(sa.func.max(decisions.c.id)).where(decisions.c.user_id == user_id).group_by(decisions.c.key_id)
    return several(connection, user_id, connection.scalars(latest).all())


def citing(connection: Connection, user_id: str, judgment_ids: Collection[str]) -> list[Decision]:
    """Those with one of these judgments among their precedents. It reads the user's whole log."""
    log = sa.select(decisions.c.document).where(decisions.c.user_id == user_id)
    found = {}
    for judgment_id in judgment_ids:
        for made in map(_decision, connection.execute(log.where(decisions.c.document.contains(judgment_id)))):
            if any(each.judgment_id == judgment_id for each in made.precedents):
                found[made.id] = made
    return list(found.values())


def rewrite(connection: Connection, made: Decision) -> None:
    own = decisions.update().where(decisions.c.user_id == made.user_id, decisions.c.id == made.id)
    connection.execute(own.values(document=logged(made).json))


def inferred(connection: Connection, user_id: str) -> list[Decision]:
    """The latest implied and entailed decisions, newest first, from a bounded stretch of the log."""
    own = sa.select(decisions.c.id).where(decisions.c.user_id == user_id).order_by(decisions.c.id.desc())
    first = connection.scalar(own.offset(_SEARCHED).limit(1)) or ""
    query = own.add_columns(decisions.c.document).where(decisions.c.id > first, decisions.c.reason.in_(_INFERRED))
    return [_decision(row) for row in connection.execute(query.where(~decisions.c.dry_run).limit(_MOST_INFERRED))]


def listing(connection: Connection, user_id: str, wanted: Mapping[str, object], paging: Paging) -> Page[Decision]:
    """`wanted` has the values to filter by, by column."""
    filters = (decisions.c[name] == value for name, value in wanted.items() if value is not None)
    query = sa.select(decisions).where(decisions.c.user_id == user_id, *filters)
    return page(connection, query, decisions.c.id, paging, _decision)


def newest_first(
    connection: Connection, user_id: str, since: datetime | None, until: datetime | None, cursor: str | None
) -> Iterator[Decision]:
    """Reads no further than it is iterated."""
    query = sa.select(decisions).where(decisions.c.user_id == user_id)
    if since:
        query = query.where(decisions.c.id >= first_id_at(since))
    if until:
        query = query.where(decisions.c.id < first_id_at(until))
    while True:
        chunk = page(connection, query, decisions.c.id, Paging(cursor, _CHUNK), lambda row: row)
        yield from map(_decision, chunk.items)
        if not (cursor := chunk.next):
            return


def dry_runs(
    connection: Connection, owner: str | None, since: datetime, until: datetime, paging: Paging
) -> Page[Decision]:
    """No owner means every user's."""
    period = (decisions.c.id >= first_id_at(since)) & (decisions.c.id < first_id_at(until))
    # As the partial index has it, since SQLite does not see that `dry_run = 1` says the same.
    query = sa.select(decisions).where(sa.text("dry_run"), period)
    return page(
        connection, query.where(decisions.c.user_id == owner) if owner else query, decisions.c.id, paging, _decision
    )
