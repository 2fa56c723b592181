"""Which judgments are about a whole or a part of the data asked for."""

from ariel.engine.history import History
from ariel.engine.norms import Vocabulary


def wholes(term: str, history: History, data_types: Vocabulary) -> int:
    """The judgments of data that surely contains all of this."""
    reading = data_types.read(term)
    first = min(reading.members) if reading.known else term
    judged, found = history.readings["data_type"], 0
    for whole in data_types.wholes.get(first, ()):
        for candidate in (whole, *history.lists.get(whole, ())):
            if candidate in judged and reading.members <= judged[candidate].parts:
                found |= history.using("data_type", candidate)
    return found


def parts(held: frozenset[str], history: History) -> int:
    """The judgments of data that lies wholly within what is held."""
    judged, found = history.readings["data_type"], 0
    for part in held:
        if part in judged:
            found |= history.using("data_type", part)
        for candidate in history.lists.get(part, ()):
            if judged[candidate].members <= held:
                found |= history.using("data_type", candidate)
    return found
