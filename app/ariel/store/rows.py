"""Conversions between rows and values that several tables share."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from ariel.errors import Invalid
from ariel.records import Item, Page, Paging
from ariel.store.database import Connection
from ariel.terms.flow import TERMS, Flow, FlowKey

Row = sa.Row[*tuple[Any, ...]]
Query = sa.Select[*tuple[Any, ...]]

_inserting = cache(sa.Table.insert)


class NewRow(NamedTuple):
    """A row that is yet to be inserted."""

    table: sa.Table
    values: Mapping[str, Any]


def insert(connection: Connection, rows: Iterable[NewRow]) -> None:
    for table, values in rows:
        connection.execute(_inserting(table), values)


def digest_flow(key: FlowKey) -> str:
    """Stands for a flow in an index, where five long terms would not fit."""
    return hashlib.blake2b("\0".join(key).encode(), digest_size=16).hexdigest()


def flow_of(row: Row) -> Flow:
    return Flow(*(getattr(row, name) for name in TERMS))


def columns_of(flow: Flow) -> dict[str, str]:
    return {name: getattr(flow, name) for name in TERMS}


def constant(value: str) -> sa.BindParameter[str]:
    """A value written into the statement, since a planner matches no partial index to a parameter."""
    return sa.literal(value, literal_execute=True)


def page(
    connection: Connection, query: Query, order: sa.Column[Any], paging: Paging, convert: Callable[[Row], Item]
) -> Page[Item]:
    if paging.cursor:
        numeric = isinstance(order.type, sa.Integer)
        if not re.fullmatch("[0-9]{1,9}" if numeric else "[0-9a-f]{32}", paging.cursor):
            raise Invalid("cursor", "must be the `next` of an earlier page of this list")
        query = query.where(order < (int(paging.cursor) if numeric else paging.cursor))
    rows = connection.execute(query.order_by(order.desc()).limit(paging.limit + 1)).all()
    shown = rows[: paging.limit]
    return Page([convert(row) for row in shown], str(getattr(shown[-1], order.name)) if rows[paging.limit :] else None)
