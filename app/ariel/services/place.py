"""Places the terms of a request that its user's profile cannot, and remembers where."""

import threading

from cachetools import LRUCache

from ariel.engine.flow import Flow
from ariel.engine.ontology import Placements
from ariel.learning.resemblance import Resemblance, unplaced
from ariel.services.load import Loaded


class Placer:
    def __init__(self, resemblance: Resemblance | None) -> None:
        self._resemblance = resemblance
        self._lock = threading.Lock()
        self._placed: LRUCache[object, Placements] = LRUCache(5000)

    def ready(self, flow: Flow, loaded: Loaded) -> Placements | None:
        """The placements, if giving them takes no work."""
        if self._resemblance is None or not unplaced(flow, loaded.profile):
            return {}
        with self._lock:
            return self._placed.get((loaded.state.stamp, flow))

    def place(self, flow: Flow, loaded: Loaded) -> Placements:
        """Runs the embedding model, so it belongs off the event loop."""
        placements = self.ready(flow, loaded)
        if placements is None and self._resemblance:
            placements = self._resemblance.place(flow, loaded.profile)
            with self._lock:
                self._placed[loaded.state.stamp, flow] = placements
        return placements or {}
