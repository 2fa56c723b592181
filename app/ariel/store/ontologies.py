"""Ontology versions. What one says never changes.

The newest is stored whole, since decisions read it. When another arrives, it becomes a patch on that one.
"""

from dataclasses import asdict
from typing import Any, cast

import sqlalchemy as sa
from pydantic import ConfigDict, TypeAdapter
from pydantic_core import from_json, to_json

from ariel.errors import NotFound
from ariel.ladders.ontology import Ontology
from ariel.records import Page, Paging, now
from ariel.records.ontologies import OntologyVersion
from ariel.store import patches, users
from ariel.store.database import Connection
from ariel.store.patches import Document
from ariel.store.rows import Row, page
from ariel.store.tables import ontologies
from ariel.store.users import UserState

_LONGEST_CHAIN = 100  # One version in this many is a patch on nothing, which bounds the work of reading any.

# The documents, which exports show, keep the names that they were released with.
_STORED_NAMES = {"attitudes": "stances", "llm": "aid"}
_ONTOLOGY = TypeAdapter[Ontology](
    cast(Any, Ontology | None),  # A dataclass takes a config only from a type around it.
    config=ConfigDict(alias_generator=lambda name: _STORED_NAMES.get(name, name), serialize_by_alias=True),
)
_OWN = ontologies.c.user_id == sa.bindparam("owner")
_FROM_IT_ON = _OWN & (ontologies.c.version >= sa.bindparam("number"))
_END = sa.select(sa.func.min(ontologies.c.version)).where(_FROM_IT_ON, ontologies.c.base.is_(None)).correlate(None)
# One statement, so that a version which becomes a patch meanwhile is seen with its base.
_CHAIN = (
    sa.select(ontologies)
    .where(_FROM_IT_ON, ontologies.c.version <= _END.scalar_subquery())
    .order_by(ontologies.c.version.desc())
)


def _version(row: Row) -> OntologyVersion:
    return OntologyVersion(row.version, row.generator, row.model, row.prompt_version, row.created_at, row.community)


def add(connection: Connection, user_id: str, version: int, ontology: Ontology) -> None:
    """The caller holds the user's lock."""
    document = _ONTOLOGY.dump_json(ontology).decode()
    values = {"user_id": user_id, "version": version, "generator": "fit", "document": document}
    if ontology.community:
        values["community"] = ontology.community.id
    if llm := ontology.llm:
        values |= {"generator": "llm", "model": llm.draft.model, "prompt_version": llm.draft.prompt_version}
    connection.execute(ontologies.insert().values(created_at=now(), **values))

    previous = (ontologies.c.user_id == user_id) & (ontologies.c.version == version - 1)
    if outdated := connection.scalar(sa.select(ontologies.c.document).where(previous)):
        base = version if (version - 1) % _LONGEST_CHAIN else None
        patch = patches.make(from_json(document) if base else {}, from_json(outdated))
        connection.execute(ontologies.update().where(previous).values(document=None, base=base, patch=patch))


def start_afresh(connection: Connection, state: UserState, ontology: Ontology) -> None:
    """Replaces every version with this one, and refuses the builds that are under way."""
    connection.execute(ontologies.delete().where(ontologies.c.user_id == state.user.id))
    version = (state.ontology_version or 0) + 1
    add(connection, state.user.id, version, ontology)
    users.change(connection, state.user.id, ontology_version=version, built_revision=state.history_revision)


def get(connection: Connection, user_id: str, version: int) -> tuple[OntologyVersion, Ontology]:
    chain = _chain(connection, user_id, version)
    return _version(chain[-1]), _ONTOLOGY.validate_json(chain[-1].document or to_json(_document(chain, {})))


def listing(connection: Connection, user_id: str, paging: Paging) -> Page[OntologyVersion]:
    about = ontologies.c["version", "generator", "model", "prompt_version", "created_at", "community"]
    query = sa.select(*about).where(ontologies.c.user_id == user_id)
    return page(connection, query, ontologies.c.version, paging, _version)


class Export:
    """Reads the pages of one user's export. It goes newest first, so each version is one patch from the last."""

    def __init__(self) -> None:
        self._version: int | None = None
        self._document: Document = {}

    def __call__(self, connection: Connection, user_id: str, paging: Paging) -> Page[dict[str, Any]]:
        def exported(row: Row) -> dict[str, Any]:
            chain = [row] if row.base in (None, self._version) else _chain(connection, user_id, row.version)
            self._version, self._document = row.version, _document(chain, self._document)
            return asdict(_version(row)) | {"document": self._document}

        query = sa.select(ontologies).where(ontologies.c.user_id == user_id)
        return page(connection, query, ontologies.c.version, paging, exported)


def _chain(connection: Connection, user_id: str, version: int) -> list[Row]:
    """The rows from the nearest one that needs no other, down to this version."""
    chain = list(connection.execute(_CHAIN, {"owner": user_id, "number": version}))
    if not chain or chain[-1].version != version:
        raise NotFound("ontology version")
    return chain


def _document(chain: list[Row], base: Document) -> Document:
    for row in chain:
        base = from_json(row.document) if row.document else patches.apply(base if row.base else {}, row.patch)
    return base
