"""Pins. One at the riskiest level is "Always ask me about this", and the others are set from the ladders."""

from functools import partial

from fastapi import Response

from ariel.inputs.ontologies import PinInput
from ariel.services.checks.misread import count_misread, forget_misread
from ariel.services.ontologies import pins
from ariel.services.ontologies.pin_check import better_pins
from ariel.terms.meaning import LEVELS
from ariel.web.changing import change
from ariel.web.searches import query
from ariel.web.visits import Id, Offset, Visit, go, or_again, page_router

router = page_router()


@router.get("/pins")
def always_ask(visit: Visit) -> Response:
    return visit.page(
        "pins", pins=pins.list_pins(visit.runtime, visit.user).items, misread=count_misread(visit.runtime, visit.user)
    )


@router.post("/pins/reread")
def reread(visit: Visit) -> Response:
    forget_misread(visit.runtime, visit.user)
    return go("/pins", "reread")


@router.post("/pins/choose")
def choose_level(visit: Visit, about: Offset = 0) -> Response:
    """For a term that was tapped. It is a POST since a term must not be in an address."""
    return visit.page("pin", pin=_posted(visit), about=about)


@router.post("/pins")
@or_again(always_ask)
def add(visit: Visit, about: Offset | None = None) -> Response:
    """`about` says that it comes from the ladders, and from whose."""
    pin, back = _posted(visit), "/pins" if about is None else "/ladders" + query(about=about)
    if not visit.field("sure") and (better := better_pins(visit.runtime, visit.user, pin)) is not None:
        return visit.page("pin_doubt", pin=pin, better=better, about=about, back=back)
    done = "always-ask" if pin.level == LEVELS else "pinned"
    return change(visit, partial(pins.add_pin, user_id=visit.user, wanted=pin), back, done)


@router.post("/pins/{id}/remove")
def remove(visit: Visit, id: Id) -> Response:
    return change(visit, partial(pins.remove_pin, user_id=visit.user, pin_id=id), "/pins", "unpinned")


def _posted(visit: Visit) -> PinInput:
    levels = {str(number): number for number in range(1, LEVELS + 1)}
    return visit.read(PinInput, level=levels.get(visit.field("level"), 0))
