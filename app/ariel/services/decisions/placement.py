"""Places the terms of a request that its user's profile cannot, and remembers where."""

import threading
from collections.abc import Mapping
from typing import NamedTuple

from cachetools import LRUCache

from ariel.engine.decide import unmapped
from ariel.engine.flow import Flow, Parameter
from ariel.engine.ontology import Draft, Placements
from ariel.engine.profile import Profile
from ariel.learning.resemblance import Resemblance, unplaced
from ariel.services.decisions.snapshots import Loaded
from ariel.services.ontologies.llm_mapper import Mapper
from ariel.store.mappings import Wanted


class Placed(NamedTuple):
    """What the engine needs beside the request."""

    profile: Profile
    placements: Placements
    mapped: Mapping[Parameter, int]


class Placer:
    def __init__(self, resemblance: Resemblance | None, mapper: Mapper | None) -> None:
        self._resemblance, self.mapper = resemblance, mapper
        self._lock = threading.Lock()
        self._placed: LRUCache[object, Placements] = LRUCache(5000)

    def awaited(self, flow: Flow, loaded: Loaded) -> dict[Wanted, Draft]:
        """The terms to ask the LLM about."""
        if self.mapper is None or (aid := loaded.profile.aid) is None:
            return {}
        return {wanted: aid.draft for wanted, level in self._mapped(flow, loaded).items() if level is None}

    def ready(self, flow: Flow, loaded: Loaded) -> Placed | None:
        """Gives up where the embedding model would have to run."""
        profile, mapped = self._by_llm(flow, loaded)
        if self._resemblance is None or not unplaced(flow, profile):
            return Placed(profile, {}, mapped)
        with self._lock:
            placements = self._placed.get((loaded.state.stamp, profile.aid is None, flow))
        return None if placements is None else Placed(profile, placements, mapped)

    def place(self, flow: Flow, loaded: Loaded) -> Placed:
        """May run the embedding model, so it belongs off the event loop. It never calls the LLM."""
        if placed := self.ready(flow, loaded):
            return placed
        profile, mapped = self._by_llm(flow, loaded)
        placements = self._resemblance.place(flow, profile) if self._resemblance else {}
        with self._lock:
            self._placed[loaded.state.stamp, profile.aid is None, flow] = placements
        return Placed(profile, placements, mapped)

    def _by_llm(self, flow: Flow, loaded: Loaded) -> tuple[Profile, dict[Parameter, int]]:
        """If the LLM has not placed every term that it should, the flow is decided as it would be with no LLM."""
        if self.mapper is None:
            return loaded.profile.unaided, {}
        asked = self._mapped(flow, loaded)
        mapped = {wanted.parameter: level for wanted, level in asked.items() if level}
        return (loaded.profile, mapped) if len(mapped) == len(asked) else (loaded.profile.unaided, {})

    def _mapped(self, flow: Flow, loaded: Loaded) -> dict[Wanted, int | None]:
        if self.mapper is None or (aid := loaded.profile.aid) is None:
            return {}
        terms = [Wanted(loaded.state.user.id, aid.draft.id, *term) for term in unmapped(flow, loaded.profile).items()]
        return {wanted: self.mapper.level(wanted) for wanted in terms}
