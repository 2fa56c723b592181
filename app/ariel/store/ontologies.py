"""Ontology versions. What one says never changes."""

import zlib
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import from_json

from ariel.errors import NotFound
from ariel.ladders.ontology import Ontology
from ariel.records import Page, Paging, now
from ariel.records.ontologies import OntologyVersion
from ariel.store import users
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import ontologies
from ariel.store.users import UserState

_ONTOLOGY = TypeAdapter(Ontology)


def _version(row: Row) -> OntologyVersion:
    return OntologyVersion(row.version, row.generator, row.model, row.prompt_version, row.created_at, row.community)


def add(connection: Connection, user_id: str, version: int, ontology: Ontology) -> None:
    """The caller holds the user's lock."""
    compressed = zlib.compress(_ONTOLOGY.dump_json(ontology))
    values = {"user_id": user_id, "version": version, "generator": "fit", "compressed": compressed}
    if ontology.community:
        values["community"] = ontology.community.id
    if llm := ontology.llm:
        values |= {"generator": "llm", "model": llm.draft.model, "prompt_version": llm.draft.prompt_version}
    connection.execute(ontologies.insert().values(created_at=now(), **values))


def start_afresh(connection: Connection, state: UserState, ontology: Ontology) -> None:
    """Replaces every version with this one, and refuses the builds that are under way."""
    connection.execute(ontologies.delete().where(ontologies.c.user_id == state.user.id))
    version = (state.ontology_version or 0) + 1
    add(connection, state.user.id, version, ontology)
    users.change(connection, state.user.id, ontology_version=version, built_revision=state.history_revision)


def get(connection: Connection, user_id: str, version: int) -> tuple[OntologyVersion, Ontology]:
    query = sa.select(ontologies).where(ontologies.c.user_id == user_id, ontologies.c.version == version)
    if (row := connection.execute(query).first()) is None:
        raise NotFound("ontology version")
    return _version(row), _ONTOLOGY.validate_json(zlib.decompress(row.compressed))


def listing(connection: Connection, user_id: str, paging: Paging) -> Page[OntologyVersion]:
    about = ontologies.c["version", "generator", "model", "prompt_version", "created_at", "community"]
    query = sa.select(*about).where(ontologies.c.user_id == user_id)
    return page(connection, query, ontologies.c.version, paging, _version)


def with_documents(connection: Connection, user_id: str, paging: Paging) -> Page[dict[str, Any]]:
    def exported(row: Row) -> dict[str, Any]:
        return asdict(_version(row)) | {"document": from_json(zlib.decompress(row.compressed))}

    query = sa.select(ontologies).where(ontologies.c.user_id == user_id)
    return page(connection, query, ontologies.c.version, paging, exported)
