"""Keeps a refusal of a party on the names and addresses that leave it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ariel.engine.party import OwnParty
from ariel.records import now
from ariel.records.judgments import LASTING, Judged
from ariel.services.decisions.snapshots import Loaded
from ariel.services.judgments.record import approvals_ended


def carried_over(before: Loaded, parties: Sequence[OwnParty]) -> list[Judged]:
    """What to record once the user has these parties. Exceptions are given anew, or the copies would end them."""
    if not (copies := list(_copies(before, parties))):
        return []
    name = before.profile.norms.parties.name
    left = {name(each.flow.data_recipient) for _, each in copies}
    exceptions = [
        (each.position, Judged(each.flow, each.verdict, each.role, before.limited.limit_of(each)))
        for each in approvals_ended([each for _, each in copies], before)
        if name(each.flow.data_recipient) in left
    ]
    return [each for _, each in sorted([*copies, *exceptions], key=lambda pair: pair[0])]


def _copies(before: Loaded, parties: Sequence[OwnParty]) -> Iterator[tuple[int, Judged]]:
    """Each with the position of the refusal that it copies."""
    norms, moment = before.profile.norms, now()
    old, new = before.profile.policy.parties.named, norms.parties.own(parties).named
    lasting = before.profile.judgments
    positions = {norms.key(each.flow): each.position for each in lasting}
    for refusal, limit in [*((each, LASTING) for each in lasting), *before.limited.judgments]:
        if refusal.verdict != "inappropriate" or limit.has_lapsed(moment):
            continue
        members = norms.parties.members(refusal.flow.data_recipient)
        for refused in sorted(old.keys() & {name for each in members for name in (each.name, each.refused_as)}):
            party, staying = old[refused][0], new[refused][1] if refused in new else (refused,)
            for typed in (party.name, *party.also):
                flow = replace(refusal.flow, data_recipient=typed)
                if norms.parties.name(typed) not in staying and positions.get(norms.key(flow), -1) < refusal.position:
                    yield refusal.position, Judged(flow, refusal.verdict, refusal.role, limit)
