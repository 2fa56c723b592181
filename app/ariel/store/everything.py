"""The pages of an export that no other list gives."""

from typing import Any

import sqlalchemy as sa

from ariel.engine.flow import TERMS
from ariel.records import Page, Paging
from ariel.records.judgments import JudgmentRecord, JudgmentStatus
from ariel.store import tables
from ariel.store.database import Connection
from ariel.store.judgments import record_of, with_status
from ariel.store.keys import SHOWN
from ariel.store.rows import Row, flow_of, page

Fields = dict[str, Any]


def judgments(
    connection: Connection, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    """Oldest first, unlike other pages: that is the order in which an import must meet them."""
    column = tables.judgments.c
    query = sa.select(tables.judgments).where(column.user_id == user_id, column.position > int(paging.cursor or 0))
    if status:
        query = query.where(with_status(status))
    rows = connection.execute(query.order_by(column.position).limit(paging.limit)).all()
    items = [record_of(row) for row in rows]
    return Page(items, str(rows[-1].position) if len(rows) == paging.limit else None)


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
