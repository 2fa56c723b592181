"""Says what has moved on a user's ladders since an earlier version."""

from dataclasses import dataclass

from ariel.engine.profile import Mode
from ariel.ladders.ontology import Ontology
from ariel.records.ontologies import OntologyVersion
from ariel.services.ontologies.read import own_levels
from ariel.services.runtime import Runtime
from ariel.store import ontologies, users
from ariel.terms.flow import PARAMETERS, Parameter
from ariel.terms.meaning import USER


@dataclass(frozen=True)
class Move:
    subject: str
    parameter: Parameter
    term: str
    before: int | None
    after: int | None
    pinned_at: int | None  # With a pin, the move changes no decision.


def list_moves(runtime: Runtime, user_id: str, version: int) -> tuple[OntologyVersion, list[Move]]:
    """About every subject, the user first. A version holds no pins, so both sides are compared without them."""
    with runtime.database.read() as connection:
        state = users.get(connection, user_id)
        about, earlier = ontologies.get(connection, user_id, version)
        _, latest = ontologies.get(connection, user_id, state.ontology_version or version)
    pins = {(pin.parameter, runtime.norms.name(pin.parameter, pin.term)): pin.level for pin in state.pins}
    before, after = (_levels(each, state.user.settings.mode) for each in (earlier, latest))
    moves = []
    for (subject, parameter, name), (term, _) in (before | after).items():
        old, new = (levels.get((subject, parameter, name), (term, None))[1] for levels in (before, after))
        if old != new:
            moves.append(Move(subject, parameter, term, old, new, pins.get((parameter, name))))
    return about, sorted(moves, key=lambda move: (move.subject != USER, move.subject, move.parameter, move.term))


def _levels(ontology: Ontology, mode: Mode) -> dict[tuple[str, Parameter, str], tuple[str, int]]:
    return {
        (subject, parameter, name): placed
        for subject in ontology.attitudes
        for parameter in PARAMETERS
        for name, placed in own_levels(ontology, subject, parameter, mode).items()
    }
