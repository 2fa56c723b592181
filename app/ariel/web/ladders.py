"""My ladders: the levels, and how they have moved."""

from itertools import groupby
from operator import attrgetter
from typing import Annotated

from fastapi import Path, Response

from ariel.errors import NotFound
from ariel.records.ontologies import OntologyView
from ariel.services.ontologies import pins
from ariel.services.ontologies.moves import list_moves
from ariel.services.ontologies.read import get_ontology, list_ontologies
from ariel.terms.flow import Parameter
from ariel.terms.meaning import LEVELS
from ariel.web.visits import Offset, Paged, Visit, page_router

router = page_router()

_SHOWN = 100


def _view(visit: Visit, about: int) -> OntologyView:
    """`about` counts the subjects from 1, since a term must not be in an address."""
    view = get_ontology(visit.runtime, visit.user)
    if about > len(view.data_subjects):
        raise NotFound("subject")
    return get_ontology(visit.runtime, visit.user, subject=view.data_subjects[about - 1]) if about else view


@router.get("/ladders")
def ladders(visit: Visit, about: Offset = 0) -> Response:
    pinned = pins.list_pins(visit.runtime, visit.user).items
    return visit.page("ladders", view=_view(visit, about), about=about, pins=pinned)


@router.get("/ladders/versions")
def versions(visit: Visit, paging: Paged) -> Response:
    return visit.page("versions", versions=list_ontologies(visit.runtime, visit.user, paging))


@router.get("/ladders/versions/{version}")
def compare(visit: Visit, version: Annotated[int, Path(ge=1, lt=2**31)], start: Offset = 0) -> Response:
    earlier, moves = list_moves(visit.runtime, visit.user, version)
    end = start + _SHOWN
    groups = [(*ladder, list(own)) for ladder, own in groupby(moves[start:end], attrgetter("subject", "parameter"))]
    up_to_date, more = get_ontology(visit.runtime, visit.user).up_to_date, end if moves[end:] else None
    return visit.page("compare", earlier=earlier, groups=groups, more=more, up_to_date=up_to_date)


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
