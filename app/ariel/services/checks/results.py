"""Learns from a tool's result. Its shape is noted at once, and its text is read after the caller has its answer."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from ariel.audience.actions import action_of
from ariel.audience.results import Shown, fields_in, page_in, shown_in
from ariel.audience.shapes import parsed
from ariel.audience.things import Thing
from ariel.inputs.checks import ResultInput
from ariel.reading.field_names import named_by
from ariel.reading.paths import UNDECLARED, leaves
from ariel.records import new_id
from ariel.services.checks.carried import IDENTIFYING, SECRET, field_on, is_plumbing, origin
from ariel.services.checks.memory import Memory
from ariel.services.checks.turns import InTurn, read_in_turns
from ariel.terms.meaning import UNREAD
from ariel.terms.urls import without_secrets


async def note_result(memory: Memory, in_turn: InTurn, given: ResultInput) -> Callable[[], Awaitable[None]]:
    """Returns the rest of the work."""
    action, reading = action_of(given.tool, given.server), new_id()
    shown = await in_turn(partial(shown_in, given.result, given.tool, action, given.arguments))
    page = page_in(given.result, action, given.arguments)
    facts: dict[tuple[str, str], Any] = (
        {("page", given.server.name): memory.runtime.norms.parties.without_pages(without_secrets(page))} if page else {}
    )
    for reference, label in fields_in(given.result).items() if page else ():
        facts["field", field_on(given.server.name, reference)] = named_by(label, memory.runtime.norms.data_types) or []
    # Until it has been read, each thing holds what Ariel has not seen.
    things = _by_id(shown, [Thing(**vars(each.thing) | {"is_read": False}) for each in shown])
    await asyncio.to_thread(memory.keep, facts, things, reading, is_done=False)
    return partial(_read, memory, in_turn, given, shown, reading)


async def _read(memory: Memory, in_turn: InTurn, given: ResultInput, shown: list[Shown], reading: str) -> None:
    texts = list(dict.fromkeys([given.result, *(each.text for each in shown if each.ids)]))
    readable = {"": [parsed(text) for text in texts]}
    values = {path: str(value) for path, value in leaves(readable)}
    # Only what an id stands for needs a model. Secrets are found by their patterns.
    steps = memory.runtime.reader.steps(readable, UNDECLARED, (), (), by_model=any(each.ids for each in shown))
    pieces = await read_in_turns(steps, in_turn)
    found = [piece for piece in pieces if piece.category and piece.place == "value" and piece.path[1:]]
    facts: dict[tuple[str, str], Any] = {}
    holds: dict[str, Thing] = {text: Thing() for text in texts}
    for piece in found:
        text, leaf = texts[int(piece.path[1])], values.get(piece.path, "")
        value = leaf[piece.start : piece.end]
        if piece.category in IDENTIFYING:
            facts["from", origin(given.server.name, value)] = True
        elif piece.category and not is_plumbing(piece, leaf):
            holds[text].holds.append((piece.category, piece.data_type, piece.whose))
            if piece.category in SECRET:
                facts["value", value] = [piece.category, piece.data_type, piece.whose]
    for piece in (each for each in pieces if each.place == "rest" and each.path[1:]):
        for text in texts[int(piece.path[1]) :]:
            holds[text].holds.append(("unread", UNREAD, "user"))
    things = _by_id(shown, [Thing(is_read=each.thing.is_read).join(holds.get(each.text, Thing())) for each in shown])
    await asyncio.to_thread(memory.keep, facts, things, reading, is_done=True)


def _by_id(shown: list[Shown], things: list[Thing]) -> dict[str, Thing]:
    found: dict[str, Thing] = {}
    for each, thing in zip(shown, things, strict=True):
        for id in each.ids:
            found.setdefault(id, Thing()).join(thing)
    return found
