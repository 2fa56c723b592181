"""Deletes what has outlived the retention period, a bounded number of rows at a time."""

from datetime import datetime

import sqlalchemy as sa

from ariel.records import first_id_at
from ariel.store.database import Connection
from ariel.store.tables import decisions, escalations, ontologies, reviews, users


def delete_before(connection: Connection, cutoff: datetime, limit: int) -> bool:
    """Returns whether more may be left. Decisions go first, since they hold on to ontology versions."""
    oldest, of_owner = first_id_at(cutoff), ontologies.c.user_id
    in_force = sa.exists().where(users.c.id == of_owner, users.c.ontology_version == ontologies.c.version)
    named = sa.exists().where(decisions.c.user_id == of_owner, decisions.c.ontology_version == ontologies.c.version)
    outlived = {
        decisions: decisions.c.id < oldest,
        escalations: (escalations.c.id < oldest) & (escalations.c.resolved_at < cutoff),
        # An open review links to its decision, so it goes with it.
        reviews: (reviews.c.id < oldest) | ((reviews.c.status == "open") & (reviews.c.decision_id < oldest)),
        ontologies: (ontologies.c.created_at < cutoff) & ~in_force & ~named,
    }
    for table, condition in outlived.items():
        # Skipping locked rows keeps this out of the way of an erasure, and of other workers.
        some = sa.select(*table.primary_key).where(condition).limit(limit).with_for_update(skip_locked=True, of=table)
        if connection.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(some))).rowcount:
            return True
    return False
