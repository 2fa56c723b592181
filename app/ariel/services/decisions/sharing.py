"""Says what has been shared with whom, and stops sharing with someone."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from ariel.advice.bodies import Body, body_of
from ariel.engine.match import SURELY
from ariel.engine.profile import Profile
from ariel.inputs.activity import ActivityFilter, SharingFilter
from ariel.records.activity import SharedData, SharedWith, Sharing
from ariel.records.decisions import Decision
from ariel.records.judgments import JudgmentRecord
from ariel.services.decisions.activity import Sieve, Stretch, entry_id
from ariel.services.judgments.record import add_judgment
from ariel.services.runtime import Runtime
from ariel.store import judgments, users
from ariel.store.database import Connection
from ariel.terms.flow import LASTING, Flow
from ariel.terms.meaning import AGENT, ANY_PURPOSE, EVERYTHING, USER
from ariel.terms.norms import Norms


def list_sharing(runtime: Runtime, user_id: str, given: SharingFilter, cursor: str | None) -> Sharing:
    """A dry run shares nothing, and neither does an allowed flow of a check that was not allowed as a whole."""
    wanted = ActivityFilter.model_construct(**dict(given), decision="allow", dry_run=False)
    allowed: dict[Body, list[Decision]] = defaultdict(list)
    with runtime.database.read() as connection:
        profile = runtime.profiles.current(connection, users.get(connection, user_id)).profile
        sieve, stretch = Sieve(wanted, profile), Stretch(connection, user_id, wanted, cursor)
        named: dict[str, Body] = {}
        for made in (made for group in stretch for made in group if sieve.passes(made)):
            parties = profile.parties(made.flow.data_recipient, made.recipient_role)
            # Of a list, only the members that the filter means.
            meant = [each for each in parties if sieve.is_wanted_recipient(each.name, made.recipient_role)]
            for body in (body_of(party, profile) for party in meant or parties):
                allowed[named.setdefault(runtime.norms.parties.name(body.name), body)].append(made)
        items = [
            SharedWith(
                data_recipient=body.name,
                title=body.title,
                data=_data_of(own, runtime.norms),
                times=len(set(map(entry_id, own))),
                last_at=own[0].created_at,
                stopped_at=_stopped_at(connection, user_id, body.name, profile),
            )
            for body, own in allowed.items()
        ]
    return Sharing(items, *stretch.end)


def _data_of(allowed: Sequence[Decision], norms: Norms) -> list[SharedData]:
    """Each kind once, as it was last worded."""
    kinds: dict[tuple[str, str], list[Decision]] = defaultdict(list)
    for made in allowed:
        kinds[norms.data_types.name(made.flow.data_type), norms.roles.name(made.flow.data_subject)].append(made)
    return [
        SharedData(own[0].flow.data_type, subject, len(set(map(entry_id, own)))) for (_, subject), own in kinds.items()
    ]


def _stopped_at(connection: Connection, user_id: str, recipient: str, profile: Profile) -> datetime | None:
    """By a Stop of it under any name, or of whatever it lies within."""
    found = (each for flow in profile.parse(_everything_to(recipient)) for each in profile.statements.matching(flow))
    stops = [no.judgment for no, how in found if no.judgment and how == SURELY and no.is_stop and no.limit == LASTING]
    return max((judgments.get(connection, user_id, each.id).created_at for each in stops), default=None)


def _everything_to(recipient: str) -> Flow:
    return Flow(EVERYTHING, USER, AGENT, recipient, ANY_PURPOSE)


def stop_sharing(runtime: Runtime, user_id: str, recipient: str) -> JudgmentRecord:
    """Records the one refusal that beats all earlier approvals to this recipient."""
    return add_judgment(runtime, user_id, _everything_to(recipient), "inappropriate")
