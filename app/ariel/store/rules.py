"""The operator's rules, and the revision that says whether a copy of them is still good."""

from dataclasses import fields

import sqlalchemy as sa

from ariel.errors import NotFound
from ariel.records import Page, Paging, new_id
from ariel.records.rules import RuleRecord
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import rule_book, rules

_PLAIN_FIELDS = [field.name for field in fields(RuleRecord) if field.name != "except_recipients"]


def _record(row: Row) -> RuleRecord:
    plain = {name: getattr(row, name) for name in _PLAIN_FIELDS}
    return RuleRecord(except_recipients=tuple(row.except_recipients), **plain)


def revision(connection: Connection) -> str:
    found: str = connection.execute(sa.select(rule_book.c.revision)).scalar_one()
    return found


def change(connection: Connection) -> None:
    """Outdates every cached copy. Each change starts here, which puts the changes in one order."""
    connection.execute(rule_book.update().values(revision=new_id()))


def all_rules(connection: Connection) -> list[RuleRecord]:
    return [_record(row) for row in connection.execute(sa.select(rules))]


def listing(connection: Connection, paging: Paging) -> Page[RuleRecord]:
    return page(connection, sa.select(rules), rules.c.id, paging, _record)


def count(connection: Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).select_from(rules)).scalar_one()


def add(connection: Connection, rule: RuleRecord) -> None:
    connection.execute(rules.insert(), vars(rule))


def remove(connection: Connection, rule_id: str) -> None:
    if not connection.execute(rules.delete().where(rules.c.id == rule_id)).rowcount:
        raise NotFound("rule")
