"""Gives a user's rows the digests that other norms call for."""

from collections.abc import Callable

import sqlalchemy as sa

from ariel.store.database import Connection
from ariel.store.rows import flow_of
from ariel.store.tables import escalations, judgments, reviews
from ariel.terms.flow import TERMS, Flow

_LIVE = {judgments: ("standing", "limited"), escalations: ("pending",), reviews: ("open",)}


def flows(connection: Connection, user_id: str, digest: Callable[[Flow], str]) -> None:
    for table, statuses in _LIVE.items():
        own = table.c.user_id == user_id
        rows = connection.execute(
            sa.select(*table.c["id", "flow_digest", *TERMS]).where(own, table.c.status.in_(statuses))
        )
        moved = [
            {"which": row.id, "flow_digest": new}
            for row in rows.all()
            if (new := digest(flow_of(row))) != row.flow_digest
        ]
        if moved:
            connection.execute(table.update().where(own, table.c.id == sa.bindparam("which")), moved)
