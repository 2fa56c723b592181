"""What the community may say of one request. It gives a chance, and may stand in for a need."""

from typing import NamedTuple

from ariel.engine.community import Community, errand_of
from ariel.engine.facets import facets_of
from ariel.engine.flow import Verdict
from ariel.engine.norms import Norms
from ariel.engine.pins import Pins, pins_on, raises_any
from ariel.engine.profile import Profile
from ariel.engine.request import Hints
from ariel.engine.scope import OUTSIDE_TOPICS, Scope, may_have_a_role_in


class Opinion(NamedTuple):
    chance: float  # That this user approves.
    custom: Verdict | None  # What most people say, where that stands in for the table of needs.
    pinned: bool


def opinion_on(asked: Scope, profile: Profile, hints: Hints) -> Opinion | None:
    """None unless the user's fit was made with this very community, and it knows something of the flow."""
    community, fitted = profile.policy.community, profile.ontology.community
    if community is None or fitted is None or fitted.id != community.id:
        return None
    flow = facets_of(asked.key, asked.party, asked.aim, asked.need, hints.relevance, profile.norms)
    if not community.knows(flow):
        return None
    pins = pins_on(asked, profile.policy.pins, profile.norms)
    if _call_it_safer(pins, flow.subject, profile):
        return None
    chance = community.chance(flow, fitted.leanings.get(flow.subject, {}), asked.aim)
    if chance < 0.5:
        return Opinion(chance, "inappropriate" if community.mostly_refuses(flow) else None, bool(pins))
    return Opinion(chance, "appropriate" if _is_customary(asked, community, profile.norms) else None, bool(pins))


def _call_it_safer(pins: Pins, subject: str, profile: Profile) -> bool:
    """Whether the user has moved a term towards safe, which others' doubts do not overrule."""
    places = ((level, profile.place(subject, *pin)) for pin, level in pins.items())
    return not raises_any(pins, profile.norms) and any(own and level < own.level for level, own in places)


def _is_customary(asked: Scope, community: Community, norms: Norms) -> bool:
    subject = norms.roles.read(asked.key.data_subject)
    may_be_about_a_child = subject.concerns or not subject.known or "children" in asked.data.concerns
    if may_be_about_a_child or "credentials" in asked.data.concerns:
        return False
    if asked.data.concerns and asked.need == "unrelated":
        return False  # However many people give their tax number to a restaurant.
    if asked.party.role is None and may_have_a_role_in(OUTSIDE_TOPICS, asked.party, norms):
        return False
    return errand_of(asked.key, asked.party, asked.aim) in community.errands
