"""Places a term that neither the user's ladders nor the norms know, by the terms that it resembles.

Resemblance says "related", never "same": it clears no guard, and may raise one.
"""

import logging
from heapq import nsmallest
from pathlib import Path

import numpy as np

from ariel.engine import ontology as scale
from ariel.engine.flow import Flow, Parameter
from ariel.engine.norms import Norms, Reading
from ariel.engine.ontology import Ladder, Placement, Placements, level_of, score_of
from ariel.engine.profile import Profile
from ariel.engine.terms import is_address
from ariel.learning.embeddings import Embedder, Vectors

log = logging.getLogger(__name__)

# No guard asks about a new sender, so none is placed this way.
_PLACED: tuple[Parameter, ...] = ("data_type", "data_recipient", "transmission_principle")
_OWN_TERMS = 200  # Of a ladder's terms, only this many of the best known are compared.
UNRELATED = 0.3
NEAREST = 3
OWN = 1.0
SHRINK = 0.1


def unplaced(flow: Flow, profile: Profile) -> dict[Parameter, str]:
    """The flow's terms that only resemblance could place. Finding them is cheap; placing them is not."""
    key = profile.norms.key(flow)
    if profile.policy.mode == "paper" or (history := profile.histories.get(key.data_subject)) is None:
        return {}
    return {
        parameter: term
        for parameter in _PLACED
        if (term := getattr(key, parameter)) not in history.placements[parameter]
        and not profile.place(key.data_subject, parameter, term)
        and not is_address(term)
    }


class Resemblance:
    def __init__(self, norms: Norms, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[Parameter, tuple[list[Reading], Vectors]] = {}
        for parameter in _PLACED:
            known = norms.of[parameter]
            # A risk must be seen in all its wordings; for a level, an entry's name is enough.
            names = sorted(known.aliases if known is norms.purposes else known.entries, key=lambda n: (len(n), n))
            self._known[parameter] = [known.entries[known.aliases[name]] for name in names], embedder.many(names)

    @classmethod
    def open(cls, norms: Norms, folder: Path) -> "Resemblance | None":
        try:
            return cls(norms, Embedder(folder))
        except Exception:
            log.warning("the embedding model cannot be loaded, so Ariel runs on the norms alone", exc_info=True)
            return None

    def place(self, flow: Flow, profile: Profile) -> Placements:
        ladders = profile.stance(profile.norms.key(flow).data_subject).ladders
        placed = {p: self._place(p, term, ladders[p]) for p, term in unplaced(flow, profile).items()}
        return {parameter: placement for parameter, placement in placed.items() if placement}

    def _place(self, parameter: Parameter, term: str, ladder: Ladder) -> Placement | None:
        vector, (readings, vectors) = self._embedder.one(term), self._known[parameter]
        likeness = vectors @ vector
        nearest = [(float(likeness[i]), readings[i]) for i in np.argsort(-likeness)[:NEAREST]]
        own = nsmallest(_OWN_TERMS, ladder.rungs.items(), key=lambda item: item[1].variance)
        scored = [
            *((like, 1.0, score_of(entry.level) + ladder.topics.get(entry.topic or "", 0)) for like, entry in nearest),
            *((float(self._embedder.one(name) @ vector), OWN, rung.score) for name, rung in own),
        ]
        related = [((like - UNRELATED) * w, score) for like, w, score in scored if like > UNRELATED]
        if not related:
            return None
        score = sum(weight * score for weight, score in related) / (SHRINK + sum(weight for weight, _ in related))
        concerns = nearest[0][1].concerns if nearest and nearest[0][0] > UNRELATED else None
        return Placement(level_of(score), score, scale.PRIOR_VARIANCE, "resemblance", concerns)
