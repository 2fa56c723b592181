"""Pins terms to levels. A pin binds the next decision, about any subject, and no build moves it."""

from collections.abc import Iterable

from ariel import limits
from ariel.errors import Invalid, NotFound
from ariel.inputs.ontologies import PinInput
from ariel.records import Page, new_id
from ariel.records.ontologies import Pin
from ariel.services.escalations.settle import changing
from ariel.services.runtime import Runtime
from ariel.store import users
from ariel.store.database import Connection
from ariel.terms.norms import Norms


def list_pins(runtime: Runtime, user_id: str) -> Page[Pin]:
    with runtime.database.read() as connection:
        return Page(list(users.get(connection, user_id).pins[::-1]), None)


def add_pin(runtime: Runtime, user_id: str, wanted: PinInput) -> Pin:
    with changing(runtime, user_id) as connection:
        return add_pins(connection, runtime.norms, user_id, [wanted])[-1]


def add_pins(connection: Connection, norms: Norms, user_id: str, wanted: Iterable[PinInput]) -> list[Pin]:
    """Each replaces any pin of the same term. Returns all the user's pins, oldest first."""
    new = {(each.parameter, norms.name(each.parameter, each.term)): Pin(new_id(), **dict(each)) for each in wanted}
    old = users.get(connection, user_id, lock=True).pins
    pins = [*(pin for pin in old if (pin.parameter, norms.name(pin.parameter, pin.term)) not in new), *new.values()]
    if len(pins) > limits.PINS:
        raise Invalid("term", f"a user can have at most {limits.PINS} pins")
    users.set_pins(connection, user_id, pins)
    return pins


def remove_pin(runtime: Runtime, user_id: str, pin_id: str) -> None:
    with changing(runtime, user_id) as connection:
        pins = users.get(connection, user_id, lock=True).pins
        if all(pin.id != pin_id for pin in pins):
            raise NotFound("pin")
        users.set_pins(connection, user_id, [pin for pin in pins if pin.id != pin_id])
