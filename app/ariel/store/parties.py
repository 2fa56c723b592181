"""Users' own parties."""

import sqlalchemy as sa

from ariel.errors import NotFound
from ariel.records import Page, Paging
from ariel.records.parties import PartyRecord
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import parties
from ariel.terms.party import Contact

_ALL = sa.select(parties).where(parties.c.user_id == sa.bindparam("owner")).order_by(parties.c.id)


def _record(row: Row) -> PartyRecord:
    return PartyRecord(row.id, row.name, row.also, row.role, row.created_at)


def of_user(connection: Connection, user_id: str) -> list[PartyRecord]:
    """Oldest first."""
    return [_record(row) for row in connection.execute(_ALL, {"owner": user_id})]


def as_told(connection: Connection, user_id: str) -> list[Contact]:
    return [Contact(each.name, tuple(each.also), each.role) for each in of_user(connection, user_id)]


def listing(connection: Connection, user_id: str, paging: Paging) -> Page[PartyRecord]:
    return page(connection, sa.select(parties).where(parties.c.user_id == user_id), parties.c.id, paging, _record)


def add(connection: Connection, user_id: str, party: PartyRecord) -> None:
    connection.execute(parties.insert(), {"user_id": user_id, **vars(party)})


def remove(connection: Connection, user_id: str, party_id: str) -> None:
    if not connection.execute(parties.delete().where(parties.c.user_id == user_id, parties.c.id == party_id)).rowcount:
        raise NotFound("party")
