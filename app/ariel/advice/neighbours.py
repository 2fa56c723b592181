"""What lies near a flow: the user's judgments, and flows that an answer to it might settle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import islice

from ariel.engine.evidence import Evidence
from ariel.engine.profile import Profile
from ariel.engine.ruling import Precedent
from ariel.ladders.hints import NO_HINTS
from ariel.terms.flow import Flow
from ariel.terms.meaning import ANY
from ariel.terms.parsed import parse

_RECENT = 200
_EACH = 15
_COMMON = 6


def nearest(flow: Flow, profile: Profile, count: int) -> tuple[Precedent, ...]:
    """The judgments that share the most terms with the flow, and at least one beside the sender."""
    key = profile.norms.key(flow)
    if (history := profile.histories.get(key.data_subject)) is None:
        return ()
    evidence = Evidence(parse(key, profile.norms), history, profile, NO_HINTS)
    same = evidence.same
    return evidence.cite({}, same["data_type"] | same["data_recipient"] | same["transmission_principle"], count=count)


def variations(flow: Flow, profile: Profile, everyday: Sequence[Flow]) -> Iterator[Flow]:
    """Flows to try an answer on, the likeliest to be asked first. A recipient always keeps a purpose of its own."""
    norms, key = profile.norms, profile.norms.key(flow)
    history = profile.histories.get(key.data_subject)
    recent = nlargest(_RECENT, history.judgments, key=lambda judgment: judgment.position) if history else []
    own = [flow, *(judgment.flow for judgment in recent)]
    data = norms.data_types.read(key.data_type)
    related = sorted({*data.parts, *data.includes, *norms.data_types.wholes.get(key.data_type, ())})[:_EACH]
    of_its_topic = (name for name, entry in norms.data_types.entries.items() if entry.topic == data.topic)
    own_data = list(islice(dict.fromkeys(each.data_type for each in own), _EACH))
    common = [name for name, _ in Counter(each.data_type for each in everyday).most_common(_COMMON)]
    occasions = islice({(each.data_recipient, each.transmission_principle): each for each in own}.values(), _EACH)
    tried = [
        *(replace(flow, data_type=name) for name in related),
        *(replace(each, data_subject=flow.data_subject, data_sender=flow.data_sender) for each in everyday),
        *(replace(occasion, data_type=name) for occasion in occasions for name in (*own_data, *common)),
        *(replace(flow, data_type=name) for name in islice(of_its_topic, _EACH)),
    ]
    for each in tried:
        terms = norms.key(each).terms().items()
        if all(norms.of[parameter].read(term).topic != ANY for parameter, term in terms):
            yield each
