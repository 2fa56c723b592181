"""The one preview. It makes the real change, takes it back, and asks the real engine what would differ."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from ariel import limits
from ariel.engine.profile import Profile
from ariel.engine.request import Request
from ariel.engine.ruling import Ruling
from ariel.learning.fit import fit
from ariel.records import new_id
from ariel.records.changes import Effect, Named, Several, Shift
from ariel.records.escalations import Escalation, Settlement
from ariel.records.judgments import Judged
from ariel.services.accounts.keys import agent_names
from ariel.services.changes.probes import Probe, differing, probes
from ariel.services.decisions.snapshots import UserSnapshot
from ariel.services.escalations.settle import ruling_on, settlements
from ariel.services.judgments.record import approvals_ended
from ariel.services.runtime import Runtime
from ariel.store import escalations
from ariel.terms.flow import Judgment, Limit

Action = Callable[[Runtime], object]  # Any use case that changes what one user's decisions rest on.

_SEARCHED_REFUSALS = 20  # Of a large import's, for the approvals that they end.


def effect_of(runtime: Runtime, user_id: str, action: Action) -> Effect:
    """It raises whatever the change would, and stores nothing."""
    runtime.load(user_id)  # So that the user's lock is not held while their history is read.
    with runtime.database.rehearsal() as database, database.read() as connection:
        profiles = runtime.profiles.for_a_rehearsal(user_id)
        pretending = replace(runtime, database=database, profiles=profiles, journal=None)
        before, waiting = pretending.load(user_id), escalations.pending(connection, user_id)
        action(pretending)
        after, left = pretending.load(user_id), escalations.several(connection, [each.id for each in waiting])
    added, ended = differing(after.profile, before.profile), differing(before.profile, after.profile)
    is_same = before.state.profile_stamp == after.state.profile_stamp
    if not is_same:
        before, after = _rebuilt(runtime, before), _rebuilt(runtime, after)
    shifts, lifted = _shifts(runtime, before, after, [] if is_same else probes(runtime, before, after, added, ended))
    refusals = [
        Judged(each.flow, each.verdict, each.role, each.limit) for each in added if each.verdict != "appropriate"
    ]
    overruled = approvals_ended(refusals[:_SEARCHED_REFUSALS], before)
    key_ids = {each.limit.key_id for each in (*added, *ended, *overruled, *lifted)} | {each.key_id for each in shifts}
    return Effect(
        added=_several(added),
        ended=_several([each for each in ended if each not in overruled]),
        shifts=shifts,
        lifted=_several(lifted),
        overruled=_several(overruled),
        settled=_settled(runtime, after, waiting, left),
        agents=agent_names(runtime, [*filter(None, key_ids)], user_id),
        revision=before.state.history_revision,
    )


def _rebuilt(runtime: Runtime, loaded: UserSnapshot) -> UserSnapshot:
    """The user as they will be once the worker has caught up."""
    state, old = loaded.state, loaded.profile
    if state.built_revision == state.history_revision:
        return loaded
    policy, draft = replace(old.policy, rewritten=False), old.ontology.llm.draft if old.ontology.llm else None
    model = runtime.placer.resemblance
    ontology = fit(old.timeline, old.norms, draft, policy.mind_change, policy.contacts, model, policy.community)
    profile = Profile(old.timeline, ontology, policy, old.norms, old.limited)
    return replace(loaded, state=replace(state, profile_revision=new_id()), profile=profile)


def _shifts(
    runtime: Runtime, before: UserSnapshot, after: UserSnapshot, tried: Iterable[Probe]
) -> tuple[list[Shift], list[Judgment]]:
    """Also returns the refusals that give way."""

    def ruling(user: UserSnapshot, probe: Probe) -> Ruling:
        request = Request(probe.flow, role=probe.role, once=user.refused_once(probe.key_id))
        return ruling_on(runtime, user, request, probe.key_id, probe.tool)

    refusals = {each.id: each for each in (*before.profile.standing.values(), *before.profile.limited)}
    shifts: list[Shift] = []
    lifted: list[Judgment] = []
    for probe in tried:
        was, will_be = ruling(before, probe), ruling(after, probe)
        if was.outcome == will_be.outcome:
            continue
        shifts.append(Shift(probe.flow, will_be.outcome, probe.role, probe.key_id))
        if (was.outcome, was.reason) == ("deny", "answered_once"):
            lifted += (replace(each, limit=Limit(None, probe.key_id)) for each in before.refused_once(probe.key_id))
        elif was.outcome == "deny" and was.reason in ("exact", "implied"):
            lifted += (refusals[each.judgment_id] for each in was.precedents)
    return shifts, list(dict.fromkeys(lifted))


def _settled(
    runtime: Runtime, after: UserSnapshot, waiting: list[Escalation], left: dict[str, Escalation]
) -> list[Settlement]:
    """Those that the change closes itself, and then those that the engine can decide after it."""
    closed = [
        Settlement.of(each, status) for each in waiting if (status := left[each.id].status) in ("approved", "denied")
    ]
    return closed + settlements(runtime, after, [each for each in waiting if left[each.id].status == "pending"])


def _several(judged: list[Judgment]) -> Several:
    named = [Named(each.id, each.flow, each.verdict, each.limit) for each in judged[: limits.KEPT_APPROVALS]]
    return Several(named, len(judged))
