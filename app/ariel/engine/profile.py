"""What the engine is given: one request, and all that is known of its user."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ariel.engine.flow import Flow, Judgment, Parameter, Verdict
from ariel.engine.history import History, standing
from ariel.engine.ontology import Ontology

Mode = Literal["paper"]
Conflicts = Literal["vote", "escalate"]


@dataclass(frozen=True, slots=True)
class Policy:
    mode: Mode = "paper"
    conflicts: Conflicts = "vote"


@dataclass(frozen=True, slots=True)
class Request:
    flow: Flow
    ask: bool = False  # Turn an entailed deny into a question.
    once: Verdict | None = None  # The user's one-time answer to this agent on this flow, while it lasts.


class Profile:
    def __init__(self, judgments: Iterable[Judgment], ontology: Ontology | None, policy: Policy) -> None:
        self.ontology = ontology
        self.policy = policy
        self.history = History(standing(judgments), self.level)

    def level(self, parameter: Parameter, term: str) -> int | None:
        return self.ontology.level(parameter, term) if self.ontology else None
