"""The engine as the subject of an evaluation: the server's fit, placing and decision, without its store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ariel.engine.decide import decide
from ariel.engine.profile import Policy, Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Ruling
from ariel.evaluation.trials import Decider, Learner
from ariel.ladders.community import Community
from ariel.ladders.hints import NO_HINTS
from ariel.learning.fit import fit
from ariel.learning.resemblance import Resemblance
from ariel.settings import Settings
from ariel.terms.flow import Flow, Judgment, Parameter
from ariel.terms.norms import Norms


@dataclass(frozen=True, slots=True)
class Engine:
    norms: Norms
    resemblance: Resemblance | None
    community: Community | None = None  # The fit's. A policy decides with it only if it names it too.

    @classmethod
    def open(cls, norms: Norms, settings: Settings) -> "Engine":
        return cls(norms, Resemblance.open(norms, settings.model_folder) if settings.embeddings else None)

    def under(self, policies: Mapping[str, Policy]) -> Learner:
        def learn(history: Sequence[Judgment]) -> dict[str, Decider]:
            ontology = fit(history, self.norms, model=self.resemblance, community=self.community)
            return {
                name: partial(self.decide, Profile(history, ontology, policy, self.norms), {})
                for name, policy in policies.items()
            }

        return learn

    def profile(self, history: Sequence[Judgment], policy: Policy) -> Profile:
        return Profile(history, fit(history, self.norms, model=self.resemblance), policy, self.norms)

    def decide(
        self, profile: Profile, llm_levels: Mapping[Parameter, int], flow: Flow, role: str | None = None
    ) -> Ruling:
        hints = self.resemblance.place(flow, profile) if self.resemblance else NO_HINTS
        return decide(Request(flow, role=role), profile, replace(hints, llm_levels=llm_levels))
