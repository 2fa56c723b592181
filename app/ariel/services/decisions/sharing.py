"""Says what has been shared with whom, and stops sharing with someone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from ariel.inputs.activity import ActivityFilter, SharingFilter
from ariel.records.activity import SharedData, SharedWith, Sharing
from ariel.records.decisions import Decision
from ariel.records.judgments import JudgmentRecord
from ariel.services.decisions.activity import Sieve, Stretch, entry_id
from ariel.services.judgments.record import add_judgment
from ariel.services.runtime import Runtime
from ariel.store import judgments, users
from ariel.store.database import Connection
from ariel.store.rows import digest_flow
from ariel.terms.flow import Flow
from ariel.terms.meaning import AGENT, ANY_PURPOSE, EVERYTHING, USER
from ariel.terms.norms import Norms


def list_sharing(runtime: Runtime, user_id: str, given: SharingFilter, cursor: str | None) -> Sharing:
    """A dry run shares nothing, and neither does an allowed flow of a check that was not allowed as a whole."""
    wanted = ActivityFilter.model_construct(**dict(given), decision="allow", dry_run=False)
    allowed: dict[str, list[Decision]] = defaultdict(list)
    titles: dict[str, str] = {}
    with runtime.database.read() as connection:
        profile = runtime.profiles.current(connection, users.get(connection, user_id)).profile
        sieve, stretch = Sieve(wanted, profile), Stretch(connection, user_id, wanted, cursor)
        for made in (made for group in stretch for made in group if sieve.passes(made)):
            parties = profile.parties(made.flow.data_recipient, made.recipient_role)
            # Of a list, only the members that the filter means.
            meant = [each for each in parties if sieve.is_wanted_recipient(each.name, made.recipient_role)]
            for party in meant or parties:
                allowed[party.identity].append(made)
                titles.setdefault(party.identity, party.title)
        stops = _stops(connection, runtime.norms, user_id, allowed)
    items = [
        SharedWith(
            data_recipient=titles[name] if runtime.norms.parties.name(titles[name]) == name else name,
            title=titles[name],
            data=_data_of(own, runtime.norms),
            times=len(set(map(entry_id, own))),
            last_at=own[0].created_at,
            stopped_at=stops.get(name),
        )
        for name, own in allowed.items()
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


def _stops(connection: Connection, norms: Norms, user_id: str, recipients: Iterable[str]) -> dict[str, datetime]:
    names = {digest_flow(norms.key(_everything_to(name))): name for name in recipients}
    standing = judgments.records_of_flows(connection, user_id, names)
    return {names[digest]: each.created_at for digest, each in standing.items() if each.judgment == "inappropriate"}


def _everything_to(recipient: str) -> Flow:
    return Flow(EVERYTHING, USER, AGENT, recipient, ANY_PURPOSE)


def stop_sharing(runtime: Runtime, user_id: str, recipient: str) -> JudgmentRecord:
    """Records the one refusal that beats all earlier approvals to this recipient."""
    return add_judgment(runtime, user_id, _everything_to(recipient), "inappropriate")
