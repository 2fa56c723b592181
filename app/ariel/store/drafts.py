"""Each user's latest ladders by an LLM, and when new ones are due."""

from datetime import datetime

import sqlalchemy as sa
from pydantic import TypeAdapter

from ariel.ladders.ontology import Draft
from ariel.store import jobs
from ariel.store.database import Connection
from ariel.store.jobs import Job
from ariel.store.tables import drafts

_DOCUMENT = TypeAdapter(Draft)


def get(connection: Connection, user_id: str) -> Draft | None:
    document = connection.scalar(sa.select(drafts.c.document).where(drafts.c.user_id == user_id))
    return _DOCUMENT.validate_json(document) if document else None


def want(connection: Connection, user_id: str, source: str) -> None:
    """Queues a draft, unless the last one was from this same source. The caller holds the user's lock."""
    own = drafts.c.user_id == user_id
    last = connection.execute(sa.select(drafts.c.source, drafts.c.not_before).where(own)).first()
    if last is None:
        connection.execute(drafts.insert().values(user_id=user_id, source=source))
        jobs.add(connection, "draft", user_id)
    elif last.source != source:
        connection.execute(drafts.update().where(own).values(source=source))
        jobs.add(connection, "draft", user_id, due_at=last.not_before)


def finish(connection: Connection, job: Job, draft: Draft | None, not_before: datetime) -> bool:
    """Returns whether the draft was kept, which it is not once another worker has taken the job over."""
    if held := jobs.finish(connection, job, rest_until=not_before):
        own = drafts.update().where(drafts.c.user_id == job.user_id)
        connection.execute(own.values(document=draft and _DOCUMENT.dump_json(draft).decode(), not_before=not_before))
    return held


def discard(connection: Connection, user_id: str) -> None:
    """Also the one that is being written. The next build queues a new one."""
    connection.execute(drafts.delete().where(drafts.c.user_id == user_id))
    jobs.remove(connection, "draft", user_id)
