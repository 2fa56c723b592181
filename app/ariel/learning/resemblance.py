"""All that the embedding model says of a flow: what its purpose means, and which known terms its others resemble.

Resemblance says "related", never "same": it clears no guard.
"""

import logging
from heapq import nsmallest
from pathlib import Path

import numpy as np

from ariel.engine.profile import Profile
from ariel.ladders.hints import Hints, Likeness
from ariel.ladders.ontology import Ladder
from ariel.learning.embeddings import Embedder, Vectors
from ariel.learning.purposes import PurposeReader
from ariel.terms.flow import Flow, FlowKey, Parameter
from ariel.terms.folding import is_address
from ariel.terms.meaning import USER
from ariel.terms.norms import Norms
from ariel.terms.purposes import Purpose

log = logging.getLogger(__name__)

# No guard asks about a new sender, so none is placed this way.
_PLACED: tuple[Parameter, ...] = ("data_type", "data_recipient", "transmission_principle")
_OWN_TERMS = 200  # Of a ladder's terms, only this many of the best known are compared.
_NEAREST = 3  # Of the norms' entries, this many count.


def needs_the_model(flow: Flow, profile: Profile) -> bool:
    """Finding out is cheap; running the model is not."""
    key = profile.norms.key(flow)
    if not profile.standing:
        return False
    return not profile.norms.purposes.read(key.transmission_principle).known or bool(_unplaced(flow, profile, None))


def _unplaced(flow: Flow, profile: Profile, purpose: Purpose | None) -> dict[Parameter, str]:
    """The flow's terms that have no level."""
    key, party = profile.norms.key(flow), profile.parties(flow.data_recipient)[0]
    earliest = profile.baseline or profile
    return {
        parameter: term
        for parameter in _PLACED
        if not is_address(term := key.term(parameter))
        and not earliest.ladders.place(key.data_subject, parameter, term, party, purpose)
    }


class Resemblance:
    def __init__(self, norms: Norms, embedder: Embedder) -> None:
        self._norms, self.embedder = norms, embedder
        self.purposes = PurposeReader(norms, embedder)
        self._known: dict[Parameter, tuple[list[str], Vectors]] = {}
        for parameter in _PLACED:
            names = sorted(norms.of[parameter].entries, key=lambda name: (len(name), name))
            self._known[parameter] = names, embedder.lasting(names)

    @classmethod
    def open(cls, norms: Norms, folder: Path) -> "Resemblance | None":
        try:
            return cls(norms, Embedder(folder))
        except Exception:
            log.warning("the embedding model cannot be loaded, so Ariel runs on the norms alone", exc_info=True)
            return None

    def place(self, flow: Flow, profile: Profile) -> Hints:
        if not needs_the_model(flow, profile):
            return Hints()
        key = profile.norms.key(flow)
        purpose, ladders = (
            self.purposes.read(key.transmission_principle),
            profile.ladders.attitude(key.data_subject).ladders,
        )
        terms = _unplaced(flow, profile, purpose)
        if profile.norms.data_types.read(key.data_type).ordinary:
            terms["data_type"] = key.data_type
        likeness = {each: self._likeness(each, term, ladders[each]) for each, term in terms.items()}
        return Hints(likeness, purpose, self.relevance(key, purpose))

    def relevance(self, key: FlowKey, purpose: Purpose) -> float | None:
        """How much the data has to do with a task that is described in its own words."""
        if not purpose.kinds or key.data_subject != USER or self._norms.purposes.read(key.transmission_principle).known:
            return None
        return round(float(self.embedder.one(key.data_type) @ self.embedder.one(key.transmission_principle)), 3)

    def _likeness(self, parameter: Parameter, term: str, ladder: Ladder) -> Likeness:
        vector, (names, vectors) = self.embedder.one(term), self._known[parameter]
        likeness = vectors @ vector
        nearest = {names[index]: float(likeness[index]) for index in np.argsort(-likeness)[:_NEAREST]}
        own = nsmallest(_OWN_TERMS, ladder.rungs, key=lambda name: ladder.rungs[name].variance)
        return Likeness(nearest, {name: float(self.embedder.one(name) @ vector) for name in own})
