"""Reads a user's ontology versions as levels with their terms."""

from collections.abc import Iterable

from ariel.engine.profile import Mode
from ariel.ladders.ontology import Ontology
from ariel.records import Page, Paging
from ariel.records.ontologies import Level, OntologyVersion, OntologyView, Pin
from ariel.services.accounts.users import reading
from ariel.services.runtime import Runtime
from ariel.store import judgments, ontologies, users
from ariel.terms.flow import PARAMETERS, Parameter


def list_ontologies(runtime: Runtime, user_id: str, paging: Paging) -> Page[OntologyVersion]:
    with reading(runtime, user_id) as connection:
        return ontologies.listing(connection, user_id, paging)


def get_ontology(
    runtime: Runtime, user_id: str, version: int | None = None, subject: str | None = None
) -> OntologyView:
    """The given version, or the one in force with the pins.

    The subject defaults to the user, or else the one most judged.
    """
    with runtime.database.read() as connection:
        state = users.get(connection, user_id)
        caught_up = state.built_revision == state.history_revision or not judgments.count_standing(connection, user_id)
        pins, version = () if version else state.pins, version or state.ontology_version
        if version is None:
            return OntologyView(None, caught_up, None, None, None, None, None, [], {each: [] for each in PARAMETERS})
        about, ontology = ontologies.get(connection, user_id, version)
    sizes = {
        each: sum(len(ladder.rungs) for ladder in own.ladders.values()) for each, own in ontology.attitudes.items()
    }
    shown = runtime.norms.roles.name(subject or "user")
    if subject is None and shown not in sizes:
        shown = max(sizes, key=sizes.__getitem__, default=shown)
    return OntologyView(
        **vars(about),
        up_to_date=caught_up and version == state.ontology_version,
        data_subject=shown,
        data_subjects=sorted(sizes),
        ladders={
            each: _levels(ontology, shown, each, state.user.settings.mode, _pinned(runtime, pins, each))
            for each in PARAMETERS
        },
    )


def _pinned(runtime: Runtime, pins: Iterable[Pin], parameter: Parameter) -> dict[str, Pin]:
    return {runtime.norms.name(parameter, pin.term): pin for pin in pins if pin.parameter == parameter}


def own_levels(ontology: Ontology, subject: str, parameter: Parameter, mode: Mode) -> dict[str, tuple[str, int]]:
    """By name, each term as it was typed and the level that this mode decides by. Pins are left aside."""
    attitude = (ontology.llm or ontology).attitudes.get(subject)
    drafted = ontology.llm.draft.levels[parameter] if ontology.llm and mode == "paper" else {}
    rungs = attitude.ladders[parameter].rungs if attitude else {}
    return {name: (rung.term, drafted.get(name, rung.level)) for name, rung in sorted(rungs.items())}


def _levels(ontology: Ontology, subject: str, parameter: Parameter, mode: Mode, pins: dict[str, Pin]) -> list[Level]:
    descriptions = (ontology.llm.draft if ontology.llm else ontology).descriptions[parameter]
    levels = {level: Level(level, description, []) for level, description in sorted(descriptions.items())}
    for name, (term, level) in own_levels(ontology, subject, parameter, mode).items():
        if name not in pins:
            levels[level].terms.append(term)
    for pin in pins.values():
        levels[pin.level].terms.append(pin.term)
    return list(levels.values())
