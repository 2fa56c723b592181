"""When each key was last used. Requests note it in memory, and a thread stores it once a minute."""

import logging
import threading
from dataclasses import replace
from datetime import datetime

from ariel.records import now
from ariel.records.accounts import Key
from ariel.store import keys
from ariel.store.database import Database

log = logging.getLogger(__name__)

_SECONDS = 60.0


class KeyUse:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._unstored: dict[str, datetime] = {}
        self._thread = threading.Thread(target=self._keep_storing, name="key-use", daemon=True)
        self._thread.start()

    def note(self, key: Key) -> None:
        if key.has_row:
            with self._lock:
                self._unstored[key.id] = now()

    def up_to_date(self, key: Key) -> Key:
        """The key with any later use that only this process knows of."""
        known = filter(None, (key.last_used_at, self._unstored.get(key.id)))
        return replace(key, last_used_at=max(known, default=None))

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _keep_storing(self) -> None:
        while not self._closed.wait(_SECONDS):
            self._store()
        self._store()

    def _store(self) -> None:
        with self._lock:
            uses = dict(self._unstored)
        if not uses:
            return
        try:
            with self._database.write() as connection:
                keys.set_last_uses(connection, uses)
        except Exception:
            log.warning("could not store when keys were last used", exc_info=True)
            return
        with self._lock:
            self._unstored = {key_id: at for key_id, at in self._unstored.items() if uses.get(key_id) != at}
