"""Users, and the revisions that say whether a copy of their data is still good."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ariel.errors import NotFound
from ariel.ladders.timeline import MindChange
from ariel.records import Page, Paging, new_id, now
from ariel.records.accounts import User, UserSettings
from ariel.records.ontologies import Pin
from ariel.store import builds
from ariel.store.database import Connection
from ariel.store.rows import Row
from ariel.store.tables import rule_book, users

_RULES_REVISION = sa.select(rule_book.c.revision).scalar_subquery().label("rules_revision")
_GET = sa.select(users, _RULES_REVISION).where(users.c.id == sa.bindparam("id"))
_LOCK = _GET.with_for_update(key_share=True, of=users)


@dataclass(frozen=True)
class UserState:
    user: User
    revision: str
    profile_revision: str
    escalations_opened: int
    ontology_version: int | None
    history_revision: int
    built_revision: int
    norms: str | None
    pins: tuple[Pin, ...]
    mind_change: MindChange | None
    rules_revision: str
    rewritten_at: int

    @property
    def stamp(self) -> tuple[str, int | None, str]:
        """Changes with everything that can change a decision, except the time."""
        return self.revision, self.ontology_version, self.rules_revision

    @property
    def profile_stamp(self) -> tuple[str, int | None]:
        """The same, but for escalations, one-time answers and rules, which are no reason to load the history again."""
        return self.profile_revision, self.ontology_version


def _user(row: Row) -> User:
    settings = UserSettings(row.mode, row.conflicts, row.contribute, row.use_community)
    return User(row.id, row.domain, settings, row.created_at)


def get(connection: Connection, user_id: str, *, lock: bool = False) -> UserState:
    """Every change to a user's data starts by locking this row, which puts the changes in one order."""
    row = connection.execute(_LOCK if lock else _GET, {"id": user_id}).first()
    if row is None:
        raise NotFound("user")
    return UserState(
        _user(row),
        row.revision,
        row.profile_revision,
        row.escalations_opened,
        row.ontology_version,
        row.history_revision,
        row.built_revision,
        row.norms,
        tuple(Pin(**pin) for pin in row.pins or ()),
        None if row.mind_change_noticed is None else MindChange(row.mind_change_after, row.mind_change_noticed),
        row.rules_revision,
        row.rewritten_at,
    )


def listing(connection: Connection, paging: Paging) -> Page[User]:
    query = sa.select(users).where(users.c.id > (paging.cursor or "")).order_by(users.c.id)
    rows = connection.execute(query.limit(paging.limit + 1)).all()
    shown = [_user(row) for row in rows[: paging.limit]]
    return Page(shown, shown[-1].id if rows[paging.limit :] else None)


def contributors(connection: Connection) -> Sequence[str]:
    return connection.scalars(sa.select(users.c.id).where(users.c.contribute).order_by(users.c.id)).all()


def create(connection: Connection, user_id: str, settings: UserSettings) -> bool:
    """Returns whether the user is new."""
    insert = (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(users)
    values = {"history_revision": 0, "built_revision": 0, **vars(settings)}
    statement = insert.values(
        id=user_id, revision=new_id(), profile_revision=new_id(), created_at=now(), **values
    ).on_conflict_do_nothing()
    return connection.execute(statement.returning(users.c.id)).first() is not None


def change(connection: Connection, user_id: str, **values: object) -> None:
    """Gives the user new revisions, which outdates every cached copy."""
    update = users.update().where(users.c.id == user_id)
    connection.execute(update.values(revision=new_id(), profile_revision=new_id(), **values))


def change_escalations(connection: Connection, user_id: str) -> None:
    """Outdates the cached copies of the user's escalations and one-time answers, and of nothing else."""
    connection.execute(users.update().where(users.c.id == user_id).values(revision=new_id()))


def set_pins(connection: Connection, user_id: str, pins: Sequence[Pin]) -> None:
    change(connection, user_id, pins=[vars(pin) for pin in pins] or None)


def change_history(connection: Connection, state: UserState, changes: int = 1) -> None:
    change(connection, state.user.id, history_revision=state.history_revision + changes)
    builds.want(connection, state.user.id)


def erase(connection: Connection, user_id: str) -> None:
    if not connection.execute(users.delete().where(users.c.id == user_id)).rowcount:
        raise NotFound("user")
