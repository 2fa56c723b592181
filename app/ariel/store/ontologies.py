"""Ontology versions. They are added and never changed."""

import sqlalchemy as sa
from pydantic import TypeAdapter

from ariel.engine.ontology import Ontology
from ariel.errors import NotFound
from ariel.records import Page, Paging, now
from ariel.records.ontologies import OntologyVersion
from ariel.store.database import Connection
from ariel.store.rows import Row, page
from ariel.store.tables import ontologies

_DOCUMENT = TypeAdapter(Ontology)
_GET = sa.select(ontologies).where(
    ontologies.c.user_id == sa.bindparam("owner"), ontologies.c.version == sa.bindparam("number")
)


def _version(row: Row) -> OntologyVersion:
    return OntologyVersion(row.version, row.generator, row.model, row.prompt_version, row.created_at)


def add(connection: Connection, user_id: str, version: int, ontology: Ontology) -> None:
    document = _DOCUMENT.dump_json(ontology).decode()
    values = {"user_id": user_id, "version": version, "generator": "fit", "document": document}
    if aid := ontology.aid:
        values |= {"generator": "llm", "model": aid.draft.model, "prompt_version": aid.draft.prompt_version}
    connection.execute(ontologies.insert().values(created_at=now(), **values))


def get(connection: Connection, user_id: str, version: int) -> tuple[OntologyVersion, Ontology]:
    if (row := connection.execute(_GET, {"owner": user_id, "number": version}).first()) is None:
        raise NotFound("ontology version")
    return _version(row), _DOCUMENT.validate_json(row.document)


def listing(connection: Connection, user_id: str, paging: Paging) -> Page[OntologyVersion]:
    about = ontologies.c["version", "generator", "model", "prompt_version", "created_at"]
    query = sa.select(*about).where(ontologies.c.user_id == user_id)
    return page(connection, query, ontologies.c.version, paging, _version)
