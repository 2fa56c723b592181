"""What lies near a flow: the user's judgments, and flows that an answer to it might settle."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import chain, islice, zip_longest

from ariel.engine.entailment import Comparison
from ariel.engine.flow import PARAMETERS, Flow, Parameter
from ariel.engine.profile import Profile, Request
from ariel.engine.ruling import Precedent

_TERMS_EACH = 25
_RECENT = 200


def nearest(flow: Flow, profile: Profile, count: int) -> tuple[Precedent, ...]:
    """The judgments that share the most terms with the flow, and at least one beside the sender."""
    key = profile.norms.key(flow)
    if (history := profile.histories.get(key.data_subject)) is None:
        return ()
    comparison = Comparison(key, history, profile, Request(flow))
    same = comparison.same
    return comparison.cite(same["data_type"] | same["data_recipient"] | same["transmission_principle"], count=count)


def variations(flow: Flow, profile: Profile) -> Iterator[Flow]:
    """Flows that differ in one term, taking the ladders in turn."""
    each = ([replace(flow, **{p: term}) for term in islice(_terms(flow, p, profile), _TERMS_EACH)] for p in PARAMETERS)
    return filter(None, chain.from_iterable(zip_longest(*each)))


def _terms(flow: Flow, parameter: Parameter, profile: Profile) -> Iterator[str]:
    """The term's parts and wholes, the user's own recent terms, and then others of its topic."""
    known, key = profile.norms.of[parameter], profile.norms.key(flow)
    name = getattr(key, parameter)
    reading = known.read(name)
    yield from sorted({*reading.parts, *known.wholes.get(name, ())} - {name})[: _TERMS_EACH // 2]
    if history := profile.histories.get(key.data_subject):
        recent = nlargest(_RECENT, history.judgments, key=lambda judgment: judgment.position)
        yield from dict.fromkeys(getattr(judgment.flow, parameter) for judgment in recent)
    if parameter != "data_sender":
        yield from (other for other, entry in known.entries.items() if entry.topic == reading.topic)
