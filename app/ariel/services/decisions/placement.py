"""Places the terms of a request that its user's profile cannot, and remembers where."""

import threading
from dataclasses import replace

from cachetools import LRUCache

from ariel.engine.decide import decide
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.ladders.hints import NO_HINTS, Hints
from ariel.ladders.ontology import Draft
from ariel.learning.resemblance import Resemblance, needs_the_model
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.ontologies.llm_mapper import Mapper
from ariel.store.mappings import Wanted
from ariel.terms.flow import Flow
from ariel.terms.norms import Norms
from ariel.terms.purposes import Purpose


class Placer:
    def __init__(self, resemblance: Resemblance | None, mapper: Mapper | None) -> None:
        self.resemblance, self.mapper = resemblance, mapper
        self._lock = threading.Lock()
        self._placed: LRUCache[object, Hints] = LRUCache(5000)
        self._purposes: LRUCache[str, Purpose] = LRUCache(5000)

    def awaited(self, flow: Flow, loaded: UserSnapshot) -> dict[Wanted, Draft]:
        """The terms to ask the LLM about."""
        if self.mapper is None or (llm := loaded.profile.ontology.llm) is None:
            return {}
        return {wanted: llm.draft for wanted, level in self._mapped(flow, loaded).items() if level is None}

    def ready(self, flow: Flow, loaded: UserSnapshot) -> Hints | None:
        """Gives up where the embedding model would have to run."""
        hints: Hints | None = NO_HINTS
        if self.resemblance and needs_the_model(flow, loaded.profile):
            with self._lock:
                hints = self._placed.get((loaded.state.profile_stamp, flow))
            if hints is None and _is_exact_whatever_models_say(flow, loaded):
                return self._with_purpose(NO_HINTS, flow, loaded)
        return hints and self._with_purpose(self._with_llm_levels(hints, flow, loaded), flow, loaded)

    def place(self, flow: Flow, loaded: UserSnapshot) -> Hints:
        """May run the embedding model, so it belongs off the event loop. It never calls the LLM."""
        purpose = self.purpose(flow, loaded)
        if hints := self.ready(flow, loaded):
            return hints
        hints = self.resemblance.place(flow, loaded.profile) if self.resemblance else NO_HINTS
        with self._lock:
            self._placed[loaded.state.profile_stamp, flow] = hints
        return self._with_llm_levels(replace(hints, purpose=purpose or hints.purpose), flow, loaded)

    def purpose(self, flow: Flow, loaded: UserSnapshot) -> Purpose | None:
        """The model's reading, where a rule or a limited judgment needs it. It may run the model."""
        if self.resemblance is None or (name := _purpose_to_read(flow, loaded)) is None:
            return None
        with self._lock:
            purpose = self._purposes.get(name)
        purpose = purpose or self.resemblance.purposes.read(name)
        with self._lock:
            self._purposes[name] = purpose
        return purpose

    def _with_purpose(self, hints: Hints, flow: Flow, loaded: UserSnapshot) -> Hints | None:
        if hints.purpose or self.resemblance is None or (name := _purpose_to_read(flow, loaded)) is None:
            return hints
        with self._lock:
            purpose = self._purposes.get(name)
        return replace(hints, purpose=purpose) if purpose else None

    def _with_llm_levels(self, hints: Hints, flow: Flow, loaded: UserSnapshot) -> Hints:
        levels = {wanted.parameter: level for wanted, level in self._mapped(flow, loaded).items() if level}
        return replace(hints, llm_levels=levels) if levels else hints

    def _mapped(self, flow: Flow, loaded: UserSnapshot) -> dict[Wanted, int | None]:
        if self.mapper is None or (llm := loaded.profile.ontology.llm) is None:
            return {}
        if not (unmapped := loaded.profile.unmapped(flow)) or _is_covered(flow, loaded.profile):
            return {}
        terms = [Wanted(loaded.state.user.id, llm.draft.id, *term) for term in unmapped.items()]
        return {wanted: self.mapper.level(wanted) for wanted in terms}


def as_an_action(flow: Flow, hints: Hints, norms: Norms) -> Hints:
    """A tool's name says what is done, and not why. Only a name such as `subscribe_to_newsletter` shows a risk."""
    by_words = norms.purpose_words.read(norms.purposes.name(flow.transmission_principle))
    risks, kinds = by_words.sure_risks & {"marketing", "sale"}, hints.purpose or by_words
    return replace(hints, purpose=Purpose(kinds.kind, kinds.kinds, risks, risks, read=True))


def _is_covered(flow: Flow, profile: Profile) -> bool:
    """Whether the user's own answers decide, so that nothing need go to the LLM."""
    return decide(Request(flow), profile).reason in ("exact", "implied")


def _purpose_to_read(flow: Flow, loaded: UserSnapshot) -> str | None:
    """Rules and limited judgments are outside the profile, and need a reading even where the profile needs none."""
    if not (loaded.rules.names_purposes or loaded.profile.limited):
        return None
    purposes = loaded.profile.norms.purposes
    name = purposes.name(flow.transmission_principle)
    return None if purposes.read(name).known else name


def _is_exact_whatever_models_say(flow: Flow, loaded: UserSnapshot) -> bool:
    """A model can overturn a judgment of this very flow only by finding a risk that the user has since refused."""
    key = loaded.profile.norms.key
    if any(key(each.judgment.flow) == key(flow) for each in loaded.answers):
        return False
    noes = [each.judgment for each in loaded.answers if each.is_refusal]
    request = Request(flow, infer=False, once=noes)
    return decide(request, loaded.profile).reason == "exact"
