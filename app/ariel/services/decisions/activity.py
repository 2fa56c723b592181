"""Searches a user's log. Terms are compared as the engine reads them, which no index can do, so the work is bounded."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from itertools import groupby

from ariel import limits
from ariel.advice.bodies import body_of, names_to_search
from ariel.engine.profile import Profile
from ariel.inputs.activity import ActivityFilter
from ariel.records import Paging
from ariel.records.activity import Activity, Entry
from ariel.records.decisions import Decision
from ariel.services.runtime import Runtime
from ariel.store import decisions, users
from ariel.store.database import Connection
from ariel.terms.word_search import WordSearch, searched_terms


class Sieve:
    """Tells which decisions a filter wants."""

    def __init__(self, wanted: ActivityFilter, profile: Profile) -> None:
        self._wanted, self._profile, self._text = wanted, profile, WordSearch(wanted.text)
        self._is_wanted_data = cache(self._data_matches)
        self.is_wanted_recipient = cache(self._recipient_matches)

    def passes(self, made: Decision) -> bool:
        wanted = self._wanted
        return (
            wanted.decision in (None, made.check.decision if made.check else made.decision)
            and wanted.reason in (None, made.reason)
            and wanted.key_id in (None, made.key_id)
            and wanted.dry_run in (None, made.dry_run)
            and self._is_wanted_data(made.flow.data_type)
            and self.is_wanted_recipient(made.flow.data_recipient, made.recipient_role)
            and (not wanted.text or self._text.finds(self._texts(made)))
        )

    def _texts(self, made: Decision) -> Iterator[str]:
        yield from searched_terms(made.flow, self._profile.norms.key(made.flow))
        yield from names_to_search(self._profile, made.flow.data_recipient)
        yield made.agent
        if made.check:
            yield made.check.tool

    def _data_matches(self, typed: str) -> bool:
        if self._wanted.data_type is None:
            return True
        data_types = self._profile.norms.data_types
        name = data_types.name(typed)
        data, wanted = data_types.read(name), data_types.read(data_types.name(self._wanted.data_type))
        held = data.parts | data.heads
        return (
            WordSearch(self._wanted.data_type).finds([typed, name])
            or wanted.members <= held
            or not wanted.includes.isdisjoint(held)
        )

    def _recipient_matches(self, typed: str, role: str | None) -> bool:
        name_of, parties = self._profile.norms.parties.name, self._profile.parties(typed, role)
        bodies = (name_of(body_of(party, self._profile).name) for party in parties)
        if (listed := self._wanted.shared_with) and name_of(listed) not in bodies:
            return False
        if (wanted := self._wanted.data_recipient) is None:
            return True
        name, named = name_of(wanted), WordSearch(wanted).finds([typed, *names_to_search(self._profile, typed)])
        return named or any(name == party.identity or name in party.surely for party in parties)


class Stretch:
    """As much of the log as one call may read. It ends between entries, so no page holds half a check."""

    def __init__(self, connection: Connection, user_id: str, wanted: ActivityFilter, cursor: str | None) -> None:
        self._log = decisions.newest_first(connection, user_id, wanted.since, wanted.until, cursor)
        self._last: Decision | None = None
        self._is_exhausted = False

    def __iter__(self) -> Iterator[list[Decision]]:
        """The decisions of each entry. One counts as read when the next is asked for."""
        read = 0
        for _, group in groupby(self._log, entry_id):
            if read >= limits.SEARCHED_DECISIONS:
                return
            yield (entry := list(group))
            self._last, read = entry[-1], read + len(entry)
        self._is_exhausted = True

    @property
    def end(self) -> tuple[str | None, datetime | None]:
        """The cursor for the rest of the log, and the time reached."""
        return (None, None) if self._is_exhausted or not self._last else (self._last.id, self._last.created_at)


def entry_id(made: Decision) -> str:
    return made.check.id if made.check else made.id


def search_activity(runtime: Runtime, user_id: str, wanted: ActivityFilter, paging: Paging) -> Activity:
    """A check is found whole if one of its flows is."""
    found: dict[str, list[Decision]] = {}  # By id, since a concurrent call can come between the flows of a check.
    with runtime.database.read() as connection:
        sieve = Sieve(wanted, runtime.profiles.current(connection, users.get(connection, user_id)).profile)
        stretch = Stretch(connection, user_id, wanted, paging.cursor)
        for group in stretch:
            if (name := entry_id(group[0])) in found:
                found[name] += group
            elif any(map(sieve.passes, group)):
                if len(found) == paging.limit:
                    break
                found[name] = group
    entries = [Entry(name, (group[0].check or group[0]).decision, group[::-1]) for name, group in found.items()]
    return Activity(entries, *stretch.end)


def list_agents(runtime: Runtime, user_id: str) -> dict[str, str]:
    """The name of every key that is in the user's log, revoked or a platform's too, by its id."""
    with runtime.database.read() as connection:
        return {made.key_id: made.agent for made in decisions.latest_of_each_key(connection, user_id)}
