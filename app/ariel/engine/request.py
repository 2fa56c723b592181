"""What the engine is asked."""

from collections.abc import Sequence
from typing import NamedTuple

from ariel.engine.match import Statements
from ariel.terms.flow import Asker, Flow, Judgment

NO_RULES = Statements()


class Request(NamedTuple):
    flow: Flow
    role: str | None = None  # The recipient's, as the integrator declares it.
    ask: bool = False  # Turn an entailed deny into a question.
    infer: bool = True  # Otherwise only an answer to this very flow allows.
    may_be: tuple[str, ...] = ()  # What else a check's finding could be.
    is_guess: bool = False  # A check is not sure that the call holds this data.
    is_impersonal: bool = False  # A check found nothing but ids and flags.
    rules: Statements = NO_RULES
    once: Sequence[Judgment] = ()  # The one-time answers that this caller may use, oldest first.
    asker: Asker | None = None  # With none, no limited judgment holds.
