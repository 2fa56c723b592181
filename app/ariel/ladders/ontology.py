"""What is stored of one user's fit: four ladders for each data subject, and the belief behind them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ariel.ladders.belief import Belief
from ariel.ladders.levels import advised
from ariel.terms.flow import Parameter
from ariel.terms.purposes import Purpose

PlacedBy = Literal["pin", "history", "norms", "words", "resemblance", "llm"]


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a term stands."""

    level: int
    prior: float  # Its score, less what the user's own judgments add.
    by: PlacedBy
    pinned_by: float = 0  # How far a pin has moved it, in log-odds.


@dataclass(frozen=True, slots=True)
class Rung:
    term: str  # As the user typed it.
    level: int
    score: float
    variance: float


@dataclass(frozen=True, slots=True)
class Ladder:
    rungs: dict[str, Rung]  # By the term's name in the norms.


@dataclass(frozen=True, slots=True)
class Attitude:
    """What the user's judgments about one data subject show. Those about another never bear on it."""

    ladders: dict[Parameter, Ladder]
    belief: Belief = field(default_factory=Belief)


@dataclass(frozen=True, slots=True)
class Draft:
    """The four ladders as an LLM wrote them."""

    id: str
    model: str
    prompt_version: str
    descriptions: dict[Parameter, dict[int, str]]
    levels: dict[Parameter, dict[str, int]]  # By the term's name in the norms.


@dataclass(frozen=True, slots=True)
class LlmFit:
    """A draft, and the fit that takes it as a prior."""

    draft: Draft
    leniency: dict[Parameter, float]  # How much safer than the norms the draft puts a ladder's terms on average.
    attitudes: dict[str, Attitude]

    def advise(self, parameter: Parameter, term: str, prior: float) -> float:
        level = self.draft.levels[parameter].get(term)
        return advised(prior, level, self.leniency[parameter]) if level else prior


@dataclass(frozen=True, slots=True)
class CommunityFit:
    """The fit that takes a community as its prior. It gives confidence, and never moves a ladder."""

    id: str
    beliefs: dict[str, Belief] = field(default_factory=dict)  # By data subject.


@dataclass(frozen=True, slots=True)
class Ontology:
    attitudes: dict[str, Attitude]  # By data subject. No LLM bears on these.
    descriptions: dict[Parameter, dict[int, str]] = field(default_factory=dict)
    # It was built from this many approvals, none of them past this position in the history.
    approvals: int = 0
    position: int = -1
    llm: LlmFit | None = None
    # The fit as it was just after the last approval, where the user has refused or withdrawn something since.
    baseline: "Ontology | None" = None
    # How the model read the judged purposes that the lexicon lacks. `unread` says that there was no model to do so.
    purposes: dict[str, Purpose] = field(default_factory=dict)
    unread: bool = False
    community: CommunityFit | None = None

    @property
    def without_llm(self) -> "Ontology":
        return replace(self, llm=None, baseline=self.baseline and self.baseline.without_llm)
