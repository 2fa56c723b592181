"""The log of decisions."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import to_json

from ariel.engine.ruling import Outcome, Reason
from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.accounts import ENVIRONMENT_KEY_ID
from ariel.records.decisions import Decision
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import decisions

_DOCUMENT = TypeAdapter(Decision)
_INFERRED = ("implied", "entailed")
_SEARCHED = 5000
_MOST_INFERRED = 500
_COLUMNS = "id, user_id, key_id, decision, reason, document, ontology_version"
_IF_CURRENT = f"""
    JOIN users u ON u.id = r.user_id AND u.revision = r.revision
        AND coalesce(u.ontology_version, 0) = coalesce(r.ontology_version, 0)
    WHERE r.key_id = '{ENVIRONMENT_KEY_ID}' OR (SELECT revoked_at IS NULL FROM keys k WHERE k.id = r.key_id)
"""
_INSERT = f"INSERT INTO decisions ({_COLUMNS}) SELECT r.{_COLUMNS.replace(', ', ', r.')}"
# The lock makes a user who is being erased drop out of the join, instead of failing or delaying everyone's insert.
APPEND_POSTGRESQL = f"""
    {_INSERT} FROM (
        SELECT e->>0, e->>1, e->>2, e->>3, e->>4, e->>5, (e->>6)::integer, e->>7 FROM jsonb_array_elements(%s::jsonb) e
    ) AS r({_COLUMNS}, revision)
    {_IF_CURRENT} FOR KEY SHARE OF u SKIP LOCKED RETURNING id
"""
_APPEND_SQLITE = f"WITH r({_COLUMNS}, revision) AS (VALUES (?, ?, ?, ?, ?, ?, ?, ?)) {_INSERT} FROM r {_IF_CURRENT}"


class Entry(NamedTuple):
    """A decision ready to be written, with the revision of the user that it was made on."""

    id: str
    user_id: str
    key_id: str
    decision: Outcome
    reason: Reason
    document: str
    ontology_version: int | None
    revision: str


def document(made: Decision) -> str:
    """The decision as JSON, as it is both stored and answered."""
    return _DOCUMENT.serializer.to_json(made).decode()


def entry(made: Decision, revision: str) -> Entry:
    text = document(made)
    return Entry(made.id, made.user_id, made.key_id, made.decision, made.reason, text, made.ontology_version, revision)


def _decision(row: Row) -> Decision:
    return _DOCUMENT.validate_json(row.document)


def append(connection: Connection, entries: Sequence[Entry]) -> set[str]:
    """Writes the entries whose user is unchanged and whose key is still good, and returns their ids."""
    if connection.dialect.name == "postgresql":
        return set(connection.exec_driver_sql(APPEND_POSTGRESQL, (to_json(entries).decode(),)).scalars())
    statement = f"{_APPEND_SQLITE} RETURNING id"
    return {each.id for each in entries if connection.exec_driver_sql(statement, tuple(each)).all()}


def get(connection: Connection, owner: str | None, decision_id: str) -> Decision:
    """No owner means any user's."""
    query = sa.select(decisions).where(decisions.c.id == decision_id)
    if (row := connection.execute(query.where(decisions.c.user_id == owner) if owner else query).first()) is None:
        raise NotFound("decision")
    return _decision(row)


def several(connection: Connection, user_id: str, ids: Collection[str]) -> list[Decision]:
    query = sa.select(decisions).where(decisions.c.user_id == user_id, decisions.c.id.in_(ids))
    return [_decision(row) for row in connection.execute(query)]


def inferred(connection: Connection, user_id: str) -> list[Decision]:
    """The latest implied and entailed decisions, newest first, from a bounded stretch of the log."""
    own = sa.select(decisions.c.id).where(decisions.c.user_id == user_id).order_by(decisions.c.id.desc())
    first = connection.scalar(own.offset(_SEARCHED).limit(1)) or ""
    query = own.add_columns(decisions.c.document).where(decisions.c.id > first, decisions.c.reason.in_(_INFERRED))
    return [_decision(row) for row in connection.execute(query.limit(_MOST_INFERRED))]


def listing(connection: Connection, user_id: str, wanted: Mapping[str, str | None], paging: Paging) -> Page[Decision]:
    """`wanted` has the values to filter by, by column."""
    filters = (decisions.c[name] == value for name, value in wanted.items() if value)
    query = sa.select(decisions).where(decisions.c.user_id == user_id, *filters)
    return page(connection, query, decisions.c.id, paging, _decision)
