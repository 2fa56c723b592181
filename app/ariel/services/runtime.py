"""What every use case works with."""

from dataclasses import dataclass

from ariel.services.load import Profiles
from ariel.settings import Settings
from ariel.store import schema
from ariel.store.database import Database


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    database: Database
    profiles: Profiles

    @classmethod
    def open(cls, settings: Settings) -> "Runtime":
        """Connects, and brings the schema up to date."""
        database = Database(settings.database_url, settings.database_connections)
        try:
            schema.migrate(database)
        except BaseException:
            database.close()
            raise
        return cls(settings, database, Profiles(settings.cached_judgments))

    def close(self) -> None:
        self.database.close()
