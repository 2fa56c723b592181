"""Pins terms to levels. A pin binds the next decision, about any subject, and no build moves it."""

from collections.abc import Sequence
from functools import partial

from ariel import limits
from ariel.errors import Invalid, NotFound
from ariel.inputs.ontologies import PinInput
from ariel.records import Page, new_id
from ariel.records.ontologies import Pin
from ariel.services.escalations.settle import changing
from ariel.services.runtime import Runtime
from ariel.store import users


def list_pins(runtime: Runtime, user_id: str) -> Page[Pin]:
    with runtime.database.read() as connection:
        return Page(list(users.get(connection, user_id).pins[::-1]), None)


def add_pin(runtime: Runtime, user_id: str, wanted: PinInput) -> Pin:
    """It replaces any pin of the same term."""
    pin, name = (
        Pin(new_id(), wanted.parameter, wanted.term, wanted.level),
        partial(runtime.norms.name, wanted.parameter),
    )
    with changing(runtime, user_id) as connection:
        pins: Sequence[Pin] = users.get(connection, user_id, lock=True).pins
        pins = [other for other in pins if other.parameter != pin.parameter or name(other.term) != name(pin.term)]
        if len(pins) >= limits.PINS:
            raise Invalid("term", f"a user can have at most {limits.PINS} pins")
        users.set_pins(connection, user_id, [*pins, pin])
    return pin


def remove_pin(runtime: Runtime, user_id: str, pin_id: str) -> None:
    with changing(runtime, user_id) as connection:
        pins = users.get(connection, user_id, lock=True).pins
        if all(pin.id != pin_id for pin in pins):
            raise NotFound("pin")
        users.set_pins(connection, user_id, [pin for pin in pins if pin.id != pin_id])
