"""The pages of an export that no other list gives."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa

from ariel.records import Item, Page, Paging
from ariel.records.judgments import JudgmentRecord
from ariel.store import tables
from ariel.store.database import Connection
from ariel.store.judgments import record_of, with_status
from ariel.store.keys import SHOWN
from ariel.store.rows import Row, flow_of, page
from ariel.terms.flow import TERMS

Fields = dict[str, Any]


def _oldest_first(
    connection: Connection, user_id: str, wanted: sa.ColumnElement[bool], paging: Paging, convert: Callable[[Row], Item]
) -> Page[Item]:
    """Unlike other pages, since that is the order in which an import must meet judgments."""
    column = tables.judgments.c
    query = sa.select(tables.judgments).where(column.user_id == user_id, column.position > int(paging.cursor or 0))
    rows = connection.execute(query.where(wanted).order_by(column.position).limit(paging.limit)).all()
    return Page([convert(row) for row in rows], str(rows[-1].position) if len(rows) == paging.limit else None)


def standing(connection: Connection, user_id: str, paging: Paging) -> Page[JudgmentRecord]:
    return _oldest_first(connection, user_id, with_status("standing"), paging, record_of)


def history(connection: Connection, user_id: str, paging: Paging) -> Page[Fields]:
    def placed(row: Row) -> Fields:
        return vars(record_of(row)) | {"position": row.position, "revoked_at_position": row.revoked_at_position}

    return _oldest_first(connection, user_id, sa.true(), paging, placed)


def _own(table: sa.Table, user_id: str, *columns: str) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(*(table.c[name] for name in columns)).where(table.c.user_id == user_id)


def reviews(connection: Connection, user_id: str, paging: Paging) -> Page[Fields]:
    def review(row: Row) -> Fields:
        return {name: getattr(row, name) for name in shown} | {"flow": flow_of(row)}

    shown = ("id", "status", "decision_id", "agent", "decision", "confidence", "created_at")
    return page(connection, _own(tables.reviews, user_id, *shown, *TERMS), tables.reviews.c.id, paging, review)


def keys(connection: Connection, user_id: str, paging: Paging) -> Page[Fields]:
    """Revoked ones too, since decisions name them."""
    query = _own(tables.keys, user_id, *SHOWN, "revoked_at")
    return page(connection, query, tables.keys.c.id, paging, lambda row: row._asdict())
