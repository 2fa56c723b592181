"""What every use case works with."""

import threading
from dataclasses import dataclass, field

from ariel.community.file import load_community
from ariel.ladders.community import Community
from ariel.learning.llm.chat import Chat
from ariel.learning.resemblance import Resemblance
from ariel.norms.load import load_norms
from ariel.reading.arguments import Reader
from ariel.reading.disclosures import DisclosureReader
from ariel.records.changes import Change
from ariel.services.accounts.key_use import KeyUse
from ariel.services.accounts.provider import Provider
from ariel.services.decisions.placement import Placer
from ariel.services.decisions.snapshots import Profiles, UserSnapshot
from ariel.services.ontologies.llm_mapper import Mapper
from ariel.settings import Settings
from ariel.store import schema, users
from ariel.store.database import Database
from ariel.store.decision_writer import DecisionWriter
from ariel.terms.norms import Norms


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    database: Database
    norms: Norms
    community: Community | None
    profiles: Profiles
    placer: Placer
    chat: Chat | None
    writer: DecisionWriter
    key_use: KeyUse
    reader: Reader
    provider: Provider | None
    webhook_gone: threading.Event = field(default_factory=threading.Event)
    journal: list[Change] | None = None  # In the copy that serves one form: what that has changed.

    @classmethod
    def open(cls, settings: Settings, *, deciding: bool = False) -> "Runtime":
        """Connects, and brings the schema up to date. Only a server or worker loads the embedding model."""
        norms = load_norms(settings.norms_file)
        community = load_community(settings.community_file)
        database = Database(settings.database_url, settings.database_connections)
        try:
            schema.migrate(database)
        except BaseException:
            database.close()
            raise
        resemblance = Resemblance.open(norms, settings.model_folder) if deciding and settings.embeddings else None
        chat = Chat.open(settings)
        placer = Placer(resemblance, Mapper(database, chat, settings.llm_mapping_seconds) if chat else None)
        return cls(
            settings,
            database,
            norms,
            community,
            Profiles(settings.cached_judgments, norms, community, with_llm=chat is not None),
            placer,
            chat,
            DecisionWriter(database),
            KeyUse(database),
            Reader(
                norms.data_types, DisclosureReader(resemblance.embedder, settings.model_folder) if resemblance else None
            ),
            Provider(settings.oidc_issuer) if settings.oidc_issuer else None,
        )

    def load(self, user_id: str) -> UserSnapshot:
        with self.database.read() as connection:
            return self.profiles.current(connection, users.get(connection, user_id))

    def close(self) -> None:
        for part in (self.placer.mapper, self.chat, self.writer, self.key_use, self.database):
            if part:
                part.close()
