"""Notices a pin that would hold nothing, because its term is misspelt or belongs on another ladder."""

from difflib import get_close_matches
from itertools import islice

from ariel.engine.profile import Profile
from ariel.inputs.ontologies import PinInput
from ariel.services.runtime import Runtime
from ariel.store import decisions, users
from ariel.terms.flow import PARAMETERS, Parameter
from ariel.terms.folding import is_address
from ariel.terms.meaning import AGENT, EVERYONE
from ariel.terms.norms import Norms

_RECENT_DECISIONS = 1000
_COMPARED_NAMES = 5000
_SUGGESTIONS = 3

Names = dict[Parameter, dict[str, None]]  # In order, the user's own first.


def better_pins(runtime: Runtime, user_id: str, wanted: PinInput) -> list[tuple[Parameter, str]] | None:
    """None if Ariel knows the term on that ladder. Otherwise what the user may have meant, which can be nothing."""
    with runtime.database.read() as connection:
        profile = runtime.profiles.current(connection, users.get(connection, user_id)).profile
        recent = islice(decisions.newest_first(connection, user_id, None, None, None), _RECENT_DECISIONS)
        keys = [runtime.norms.key(made.flow) for made in recent]
    keys += profile.standing
    names: Names = {
        parameter: dict.fromkeys([*(key.term(parameter) for key in keys), *_general_names(runtime.norms, parameter)])
        for parameter in PARAMETERS
    }
    if _is_known(profile, names, wanted.parameter, wanted.term):
        return None
    elsewhere = [(each, wanted.term) for each in PARAMETERS if _is_known(profile, names, each, wanted.term)]
    name, candidates = runtime.norms.name(wanted.parameter, wanted.term), names[wanted.parameter]
    alike = get_close_matches(name, list(islice(candidates, _COMPARED_NAMES)), _SUGGESTIONS, cutoff=0.75)
    return elsewhere + [(wanted.parameter, each) for each in alike]


def _general_names(norms: Norms, parameter: Parameter) -> list[str]:
    """Any role could be a sender, but a pin there holds only one that really sends."""
    return [AGENT, EVERYONE] if parameter == "data_sender" else list(norms.of[parameter].entries)


def _is_known(profile: Profile, names: Names, parameter: Parameter, term: str) -> bool:
    name = profile.norms.name(parameter, term)
    if name in names[parameter]:
        return True
    if parameter == "data_recipient":
        return all(each.is_own or each.role or is_address(each.name) for each in profile.parties(term))
    return parameter == "data_type" and profile.norms.data_types.read(name).understood
