"""My ladders: the levels, how they have moved, and pins."""

from typing import Annotated

from fastapi import Path, Response

from ariel.engine.flow import Parameter
from ariel.engine.norms import LEVELS
from ariel.errors import NotFound
from ariel.inputs.ontologies import PinInput
from ariel.records.ontologies import OntologyView
from ariel.services.ontologies import pins
from ariel.services.ontologies.read import get_ontology, list_ontologies
from ariel.web.visits import Id, Offset, Paged, Visit, go, page_router

router = page_router()

_SHOWN = 100


def _view(visit: Visit, about: int) -> OntologyView:
    """`about` counts the subjects from 1, since a term must not be in an address."""
    view = get_ontology(visit.runtime, visit.user)
    if about > len(view.data_subjects):
        raise NotFound("subject")
    return get_ontology(visit.runtime, visit.user, subject=view.data_subjects[about - 1]) if about else view


def _levels(visit: Visit, view: OntologyView) -> dict[tuple[Parameter, str], tuple[str, int]]:
    return {
        (parameter, visit.runtime.norms.name(parameter, term)): (term, level.level)
        for parameter, ladder in view.ladders.items()
        for level in ladder
        for term in level.terms
    }


@router.get("/ladders")
def ladders(visit: Visit, about: Offset = 0) -> Response:
    pinned = pins.list_pins(visit.runtime, visit.user).items
    return visit.page("ladders", view=_view(visit, about), about=about, pins=pinned)


@router.get("/ladders/versions")
def versions(visit: Visit, paging: Paged, about: Offset = 0) -> Response:
    return visit.page("versions", versions=list_ontologies(visit.runtime, visit.user, paging), about=about)


@router.get("/ladders/versions/{version}")
def compare(
    visit: Visit, version: Annotated[int, Path(ge=1, lt=2**31)], about: Offset = 0, start: Offset = 0
) -> Response:
    view = _view(visit, about)
    earlier = get_ontology(visit.runtime, visit.user, version, view.data_subject)
    before, after = _levels(visit, earlier), _levels(visit, view)
    moves = [
        (key[0], term, old, new)
        for key, (term, _) in sorted((before | after).items())
        if (old := before.get(key, ("", None))[1]) != (new := after.get(key, ("", None))[1])
    ]
    return visit.page("compare", earlier=earlier, moves=moves, about=about, start=start, end=start + _SHOWN)


@router.get("/ladders/{parameter}/{number}")
def level(
    visit: Visit,
    parameter: Parameter,
    number: Annotated[int, Path(ge=1, le=LEVELS)],
    about: Offset = 0,
    start: Offset = 0,
) -> Response:
    terms = [term for each in _view(visit, about).ladders[parameter] if each.level == number for term in each.terms]
    return visit.page(
        "level", parameter=parameter, number=number, terms=terms, about=about, start=start, end=start + _SHOWN
    )


@router.post("/pins")
def add_pin(visit: Visit) -> Response:
    levels = {str(number): number for number in range(1, LEVELS + 1)}
    pins.add_pin(visit.runtime, visit.user, visit.read(PinInput, level=levels.get(visit.field("level"), 0)))
    return go("/ladders", "pinned")


@router.post("/pins/{id}/remove")
def remove_pin(visit: Visit, id: Id) -> Response:
    pins.remove_pin(visit.runtime, visit.user, id)
    return go("/ladders", "unpinned")
