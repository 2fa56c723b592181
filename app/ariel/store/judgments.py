"""The history of judgments. A row never changes but for its status, and only `rewrites` deletes one."""

import sys
from collections.abc import Collection, Sequence
from heapq import nlargest
from typing import NamedTuple

import sqlalchemy as sa

from ariel.errors import NotFound
from ariel.ladders.timeline import last_approval
from ariel.records import Page, Paging, now
from ariel.records.judgments import JudgmentRecord, JudgmentStatus
from ariel.store.database import Connection
from ariel.store.rows import Row, columns_of, constant, flow_of, page
from ariel.store.tables import judgments
from ariel.terms.flow import LASTING, TERMS, Flow, Judgment, Limit

_STANDING = judgments.c.status == constant("standing")
_LIMITED = judgments.c.status == "limited"
_HAS_A_LIMIT = judgments.c.expires_at.is_not(None) | judgments.c.key_id.is_not(None)
_OWN = judgments.c.user_id == sa.bindparam("owner")
_LOAD = sa.select(*judgments.c["id", "judgment", "position", "recipient_role", "source", *TERMS]).where(_OWN, _STANDING)
_LASTING = sa.select(judgments).where(_OWN, ~_HAS_A_LIMIT)
_ENDED_OR_SINCE = _LASTING.where(~_STANDING | (judgments.c.position >= sa.bindparam("since")))
_ENDED = _LASTING.where(judgments.c.status != "standing").order_by(judgments.c.position)
_CHUNK = 5000


class NewJudgment(NamedTuple):
    flow_digest: str
    record: JudgmentRecord
    stood_for: int = 0  # If it is stored as revoked: for how many positions of the history it stood.


def record_of(row: Row) -> JudgmentRecord:
    limit, status = Limit(row.expires_at, row.key_id), row.status
    if status == "limited":
        status = "expired" if limit.has_lapsed(now()) else "standing"
    return JudgmentRecord(
        row.id, flow_of(row), row.judgment, status, row.source, row.created_at, row.recipient_role, *limit
    )


def with_status(status: JudgmentStatus) -> sa.ColumnElement[bool]:
    """As callers see it: a limited judgment stands until its time is up, and no worker has to mark that."""
    if status == "standing":
        return _STANDING | (_LIMITED & _unexpired())
    return _LIMITED & ~_unexpired() if status == "expired" else judgments.c.status == status


def _unexpired() -> sa.ColumnElement[bool]:
    return judgments.c.expires_at.is_(None) | (judgments.c.expires_at > now())


def limited(connection: Connection, user_id: str) -> list[Judgment]:
    """The unexpired ones, with the withdrawn approvals among them."""
    withdrawn = (judgments.c.status == "revoked") & (judgments.c.judgment == "appropriate")
    query = sa.select(judgments).where(_OWN, _HAS_A_LIMIT, _unexpired(), _LIMITED | withdrawn)
    return [
        _judgment(row, withdrawn_at=row.revoked_at_position) for row in connection.execute(query, {"owner": user_id})
    ]


def standing(connection: Connection, user_id: str) -> list[Judgment]:
    # Terms recur within and across cached histories, so each is kept once.
    return [
        Judgment(judgment_id, Flow(*map(sys.intern, terms)), verdict, position, role=role, source=source)
        for judgment_id, verdict, position, role, source, *terms in connection.execute(_LOAD, {"owner": user_id}).all()
    ]


def _standing_after(connection: Connection, user_id: str, earlier: Sequence[Judgment]) -> list[Judgment]:
    """Reads only what has changed since an earlier timeline. Positions only grow, and no judgment comes back."""
    if stood := [each for each in earlier if not each.replaced and each.withdrawn_at is None]:
        last = max(stood, key=lambda each: each.position)
        rows = {row.id: row for row in connection.execute(_ENDED_OR_SINCE, {"owner": user_id, "since": last.position})}
        if last.id in rows:  # Otherwise that was of an erased user with the same id.
            added = [_judgment(row) for row in rows.values() if row.status == "standing"]
            return [each for each in stood if each.id not in rows] + added
    return standing(connection, user_id)


def timeline(connection: Connection, user_id: str, earlier: Sequence[Judgment] = ()) -> list[Judgment]:
    """The standing judgments, the withdrawn approvals, and what has been replaced since the last approval.

    An `earlier` result for this user, if the history was not rewritten since, saves reading its judgments again.
    """
    found = _standing_after(connection, user_id, earlier)
    ended = connection.execute(_ENDED, {"owner": user_id}).all()
    approved_at = max([last_approval(found), *(row.position for row in ended if row.judgment == "appropriate")])
    # Of each flow's rows, the one that was the latest just after that approval, if a later row has replaced it.
    replaced = {row.flow_digest: row for row in ended if row.position <= approved_at}
    if replaced:
        since = sa.select(judgments.c.flow_digest).where(
            judgments.c.user_id == user_id, judgments.c.position > approved_at, ~_HAS_A_LIMIT
        )
        rows = (replaced.get(flow_digest) for flow_digest in set(connection.scalars(since)))
        found += [_judgment(row, replaced=True) for row in rows if row and row.status == "superseded"]
    withdrawn = (row for row in ended if (row.status, row.judgment) == ("revoked", "appropriate"))
    return found + [_judgment(row, withdrawn_at=row.revoked_at_position or row.position) for row in withdrawn]


def _judgment(row: Row, *, replaced: bool = False, withdrawn_at: int | None = None) -> Judgment:
    limit, role = Limit(row.expires_at, row.key_id), row.recipient_role
    return Judgment(row.id, flow_of(row), row.judgment, row.position, replaced, withdrawn_at, role, limit, row.source)


def of_flows(connection: Connection, user_id: str, digests: Collection[str]) -> dict[str, Judgment]:
    """The standing judgments of these flows, by digest."""
    query = sa.select(judgments).where(judgments.c.user_id == user_id, _STANDING, judgments.c.flow_digest.in_(digests))
    return {row.flow_digest: _judgment(row) for row in connection.execute(query)}


def standing_record(connection: Connection, user_id: str, digest: str) -> JudgmentRecord | None:
    query = sa.select(judgments).where(judgments.c.user_id == user_id, _STANDING, judgments.c.flow_digest == digest)
    row = connection.execute(query).first()
    return record_of(row) if row else None


def count_standing(connection: Connection, user_id: str) -> int:
    return connection.execute(sa.select(sa.func.count()).where(judgments.c.user_id == user_id, _STANDING)).scalar_one()


def count_limited(connection: Connection, user_id: str) -> int:
    query = sa.select(sa.func.count()).where(judgments.c.user_id == user_id, _HAS_A_LIMIT, _LIMITED, _unexpired())
    return connection.execute(query).scalar_one()


def any_has_a_role(connection: Connection, user_id: str) -> bool:
    with_role = sa.exists().where(
        judgments.c.user_id == user_id, with_status("standing"), judgments.c.recipient_role.is_not(None)
    )
    return bool(connection.scalar(sa.select(with_role)))


def fingerprint(connection: Connection, user_id: str) -> tuple[int, int | None]:
    """Changes whenever the standing judgments do, since positions only grow and an undo brings back a whole state."""
    query = sa.select(sa.func.count(), sa.func.max(judgments.c.position))
    count, latest = connection.execute(query.where(judgments.c.user_id == user_id, _STANDING)).one()
    return count, latest


def supersede(connection: Connection, user_id: str, digests: Collection[str]) -> None:
    """Ends all the judgments of these flows, limited or not."""
    update = judgments.update().where(judgments.c.user_id == user_id).values(status="superseded")
    listed = list(digests)
    for start in range(0, len(listed), _CHUNK):
        of_flows = update.where(judgments.c.flow_digest.in_(listed[start : start + _CHUNK]))
        connection.execute(of_flows.where(_STANDING))
        connection.execute(of_flows.where(_HAS_A_LIMIT, _LIMITED, _unexpired()))


def supersede_limited(connection: Connection, user_id: str, given: Collection[tuple[str, Limit]]) -> None:
    """Ends the judgments that have both the flow's digest and the limit of one of these."""
    own = judgments.c.user_id == user_id
    rows = connection.execute(sa.select(judgments).where(own, _HAS_A_LIMIT, _LIMITED, _unexpired()))
    if ended := [{"which": row.id} for row in rows if (row.flow_digest, Limit(row.expires_at, row.key_id)) in given]:
        update = judgments.update().where(own, judgments.c.id == sa.bindparam("which"))
        connection.execute(update.values(status="superseded"), ended)


def latest(connection: Connection, user_id: str, digests: Collection[str]) -> dict[str, JudgmentRecord]:
    """The last judgment of each of these flows, whatever has become of it, by digest."""
    query = sa.select(judgments).where(_OWN, judgments.c.flow_digest.in_(digests))
    rows = connection.execute(query.order_by(judgments.c.position), {"owner": user_id})
    return {row.flow_digest: record_of(row) for row in rows}


def add(connection: Connection, user_id: str, first_position: int, rows: Sequence[NewJudgment]) -> None:
    for start in range(0, len(rows), _CHUNK):
        values = [
            {"id": new.id, "user_id": user_id, "position": position, "flow_digest": digest, **columns_of(new.flow)}
            | {
                "judgment": new.judgment,
                "status": _stored_status(new),
                "source": new.source,
                "created_at": new.created_at,
            }
            | {"recipient_role": new.recipient_role, **new.limit._asdict()}
            | {"revoked_at_position": position + stood_for if new.status == "revoked" else None}
            for position, (digest, new, stood_for) in enumerate(rows[start : start + _CHUNK], first_position + start)
        ]
        connection.execute(judgments.insert(), values)


def _stored_status(new: JudgmentRecord) -> str:
    return "limited" if new.status == "standing" and new.limit != LASTING else new.status


def get(connection: Connection, user_id: str, judgment_id: str) -> JudgmentRecord:
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.id == judgment_id)
    if (row := connection.execute(query).first()) is None:
        raise NotFound("judgment")
    return record_of(row)


def revoke(connection: Connection, user_id: str, judgment_id: str, position: int) -> None:
    """Also revokes any other that stands for its flow, as one can where new norms have merged two wordings."""
    own = judgments.c.user_id == user_id
    itself = judgments.c.id == judgment_id
    row = connection.execute(sa.select(judgments).where(own, itself)).one()
    ended = itself if row.status == "limited" else _STANDING & (judgments.c.flow_digest == row.flow_digest)
    connection.execute(judgments.update().where(own, ended).values(status="revoked", revoked_at_position=position))


def listing(
    connection: Connection, user_id: str, status: JudgmentStatus | None, paging: Paging
) -> Page[JudgmentRecord]:
    query = sa.select(judgments).where(judgments.c.user_id == user_id)
    if status:
        query = query.where(with_status(status))
    return page(connection, query, judgments.c.position, paging, record_of)


def past(connection: Connection, user_id: str, paging: Paging) -> Page[JudgmentRecord]:
    """The revoked and the expired."""
    query = sa.select(judgments).where(judgments.c.user_id == user_id, with_status("revoked") | with_status("expired"))
    return page(connection, query, judgments.c.position, paging, record_of)


def among(connection: Connection, user_id: str, positions: Collection[int], paging: Paging) -> Page[JudgmentRecord]:
    """One page of the judgments at these positions."""
    before = (
        int(paging.cursor) if paging.cursor and paging.cursor.isascii() and paging.cursor.isdigit() else sys.maxsize
    )
    shown = nlargest(paging.limit + 1, (position for position in positions if position < before))
    query = sa.select(judgments).where(judgments.c.user_id == user_id, judgments.c.position.in_(shown))
    return page(connection, query, judgments.c.position, paging, record_of)
