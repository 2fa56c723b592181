"""Places a term that neither the user's ladders nor the norms know, by the terms that it resembles.

Resemblance says "related", never "same": it clears no guard, and may raise one.
"""

import logging
import re
from heapq import nsmallest
from pathlib import Path

import numpy as np

from ariel.engine.flow import Flow, Parameter
from ariel.engine.norms import Concerns, Norms, Reading, merged
from ariel.engine.ontology import Ladder
from ariel.engine.profile import Profile
from ariel.engine.request import Hints, Likeness
from ariel.engine.terms import is_address
from ariel.learning.embeddings import Embedder, Vectors

log = logging.getLogger(__name__)

# No guard asks about a new sender, so none is placed this way.
_PLACED: tuple[Parameter, ...] = ("data_type", "data_recipient", "transmission_principle")
_OWN_TERMS = 200  # Of a ladder's terms, only this many of the best known are compared.
_NEAREST = 3  # Of the norms' entries, this many count.
_UNRELATED = 0.3  # A likeness up to this says nothing.
_DOUBT = 0.1  # A purpose has the risk of an entry that it resembles nearly as much as any other.
_BETWEEN_CLAUSES = re.compile(r"[,;.]|\b(?:and|also|then|plus)\b")
_CLAUSES = 6
_PHRASE_WORDS = 6


def unplaced(flow: Flow, profile: Profile) -> dict[Parameter, str]:
    """The flow's terms that resemblance has something to say about. Finding them is cheap; placing them is not."""
    key = profile.norms.key(flow)
    if profile.policy.mode == "paper" or key.data_subject not in profile.histories:
        return {}
    terms = {
        parameter: term
        for parameter in _PLACED
        if not (profile.baseline or profile).place(key.data_subject, parameter, term := key.term(parameter))
        and not is_address(term)
    }
    # Even on the user's own ladder, a purpose may hold a risk that only resemblance sees.
    if not profile.norms.purposes.read(key.transmission_principle).known:
        terms["transmission_principle"] = key.transmission_principle
    return terms


class Resemblance:
    def __init__(self, norms: Norms, embedder: Embedder) -> None:
        self.embedder, self._purposes = embedder, norms.purposes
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

    def place(self, flow: Flow, profile: Profile) -> Hints:
        ladders = profile.attitude(profile.norms.key(flow).data_subject).ladders
        terms = unplaced(flow, profile)
        likeness = {parameter: self._likeness(parameter, term, ladders[parameter]) for parameter, term in terms.items()}
        purpose = terms.get("transmission_principle")
        return Hints(likeness, self._risks(purpose) if purpose else None)

    def _likeness(self, parameter: Parameter, term: str, ladder: Ladder) -> Likeness:
        vector, (readings, vectors) = self.embedder.one(term), self._known[parameter]
        likeness = vectors @ vector
        nearest = {min(readings[i].members): float(likeness[i]) for i in np.argsort(-likeness)[:_NEAREST][::-1]}
        own = nsmallest(_OWN_TERMS, ladder.rungs, key=lambda name: ladder.rungs[name].variance)
        return Likeness(nearest, {name: float(self.embedder.one(name) @ vector) for name in own})

    def _risks(self, purpose: str) -> Concerns:
        """Each clause is read alone too, since a harmless one would drown a risky one."""
        readings, vectors = self._known["transmission_principle"]
        clauses = [clause.strip() for clause in _BETWEEN_CLAUSES.split(purpose) if clause.strip()]
        found = []
        for text in {purpose, *clauses[-_CLAUSES:]} if readings else ():
            likeness = vectors @ self.embedder.one(text)
            # A whole sentence is a little like many entries, so only its nearest counts.
            doubt = _DOUBT if len(text.split()) <= _PHRASE_WORDS else 0
            close = np.flatnonzero(likeness >= max(likeness.max() - doubt, _UNRELATED))
            seen = [readings[i].concerns for i in close[np.argsort(-likeness[close])]]
            # Any talk of consent is close to its waiver, so that needs to be nearest, or a word such as "not".
            if self._purposes.read(purpose).level is None:
                seen[1:] = [concerns for concerns in seen[1:] if "waived consent" not in concerns]
            found += [concerns for concerns in seen if concerns][:1]
        return merged(found)
