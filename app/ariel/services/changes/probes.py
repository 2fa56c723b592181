"""The requests on which a change is tried: no list of all that it opens and closes could end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import chain, islice
from typing import NamedTuple

from ariel.advice.neighbours import variations
from ariel.engine.profile import Profile
from ariel.learning.broad_questions import BROAD_QUESTIONS
from ariel.learning.questions import everyday_flows
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.judgments.carrying import changed_names
from ariel.services.runtime import Runtime
from ariel.store import decisions
from ariel.terms.flow import Flow, Judgment

_CHANGED, _VARIED = 300, 3  # Of the judgments that the change adds or ends.
_LATEST = 100  # Of the user's judgments, and of their agents' requests.
_LOGGED = 500  # Of the latest decisions, among which those requests are.
_NAMES, _FOR_A_NAME = 25, 40


class Probe(NamedTuple):
    flow: Flow
    role: str | None = None
    key_id: str | None = None
    tool: str | None = None


def differing(profile: Profile, other: Profile) -> list[Judgment]:
    """The judgments that stand in the one and not in the other, oldest first."""
    theirs = {each.id for each in _standing(other)}
    return sorted((each for each in _standing(profile) if each.id not in theirs), key=lambda each: each.position)


def probes(
    runtime: Runtime, before: UserSnapshot, after: UserSnapshot, added: Sequence[Judgment], ended: Sequence[Judgment]
) -> list[Probe]:
    """What the change names comes first, then what really occurs in this person's life, and then made-up flows."""
    changed = [*added[:_CHANGED], *ended[:_CHANGED]]
    latest = nlargest(_LATEST, _standing(before.profile), key=lambda each: each.position)
    # An answer for one agent changes nothing for the others.
    key_id, role = (changed[0].limit.key_id, changed[0].role) if changed else (None, None)
    # A yes for every agent may lift what was refused to one.
    noes = (each for each in before.profile.limited if each.verdict == "inappropriate")
    once = [each for each in (*before.answers, *after.answers) if each.is_refusal]
    refused_keys = {each.limit.key_id for each in noes} | {each.key_id for each in once}
    recipients = {each.flow.data_recipient for each in changed}
    with runtime.database.read() as connection:
        logged = islice(decisions.newest_first(connection, before.state.user.id, None, None, None), _LOGGED)
        log = [each for each in logged if not each.dry_run][:_LATEST]
    near = (flow for each in changed[:_VARIED] for flow in variations(each.flow, before.profile, everyday_flows()))
    found = chain(
        (Probe(each.flow, each.role, each.limit.key_id) for each in changed),
        (
            Probe(each.flow, each.role, refused)
            for refused in sorted(filter(None, refused_keys))
            for each in changed[:_FOR_A_NAME]
        ),
        (Probe(each.judgment.flow, each.judgment.role, each.key_id) for each in once),
        (Probe(each.flow, each.recipient_role, key_id, each.tool) for each in log),
        (Probe(each.flow, each.role, each.limit.key_id or key_id) for each in latest),
        map(Probe, _with_changed_terms(before.profile, after.profile, latest)),
        (Probe(flow, None, key_id) for each in BROAD_QUESTIONS for flow in each.covers),
        (Probe(flow, role if flow.data_recipient in recipients else None, key_id) for flow in near),
        (Probe(flow, None, key_id) for flow in everyday_flows()),
    )
    distinct: dict[object, Probe] = {}
    for probe in found:
        distinct.setdefault((runtime.norms.key(probe.flow), probe.key_id), probe)
    return list(distinct.values())


def _standing(profile: Profile) -> list[Judgment]:
    return [*profile.standing.values(), *(each for each in profile.limited if each.withdrawn_at is None)]


def _with_changed_terms(before: Profile, after: Profile, latest: Sequence[Judgment]) -> Iterator[Flow]:
    """The user's own flows, with each name whose contact changes and each term whose pin does."""
    terms = [
        ("data_recipient", name) for name in changed_names(before.policy.contacts, after.policy.contacts, after.norms)
    ]
    terms += sorted(term for term, _ in before.policy.pins.items() ^ after.policy.pins.items())
    # Refusals first, since those are what a change must not lift unseen.
    own = [each.flow for each in sorted(latest, key=lambda each: each.verdict == "appropriate")[:_FOR_A_NAME]]
    for parameter, term in terms[:_NAMES]:
        yield from (replace(flow, **{parameter: term}) for flow in own)
