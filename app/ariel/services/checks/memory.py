"""What one agent's key remembers of tools' results, by digests that only that key can make."""

import time
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from ariel import limits
from ariel.audience.things import Thing
from ariel.errors import Unavailable
from ariel.records import now
from ariel.services.checks.digests import Digest
from ariel.services.runtime import Runtime
from ariel.store import memories, users

_READING = timedelta(seconds=30)  # After this, a result counts as one that could not be read.
_WAIT_SECONDS, _POLL_SECONDS = 5, 0.02


@dataclass(frozen=True)
class Memory:
    runtime: Runtime
    user_id: str
    digest: Digest

    def recall(self, kind: str, names: Collection[str]) -> dict[str, Any]:
        by_digest = {self.digest.of(kind, name): name for name in names}
        if not by_digest:
            return {}
        with self.runtime.database.read() as connection:
            found = memories.recall(connection, self.user_id, by_digest)
        return {by_digest[each]: facts for each, facts in found.items()}

    def things(self, ids: Collection[str]) -> dict[str, Thing]:
        return {id: Thing().join(Thing(**facts)) for id, facts in self.recall("thing", ids).items()}

    def keep(
        self, facts: Mapping[tuple[str, str], Any], things: Mapping[str, Thing], reading: str, *, is_done: bool
    ) -> None:
        """`facts` are by kind and name. `reading` stands for a result, for which checks wait until it `is_done`."""
        kept, marks = {self.digest.of(*name): each for name, each in facts.items()}, self.digest.of("reading", "")
        by_digest = {self.digest.of("thing", id): thing for id, thing in things.items()}
        with self.runtime.database.write() as connection:
            users.get(connection, self.user_id, lock=True)
            before = memories.recall(connection, self.user_id, [marks, *by_digest])
            kept |= {each: asdict(Thing(**before.get(each, {})).join(thing)) for each, thing in by_digest.items()}
            kept[marks] = {each: end for each, end in _unfinished(before.get(marks)).items() if each != reading}
            kept[marks] |= {} if is_done else {reading: (now() + _READING).timestamp()}
            memories.keep(connection, self.user_id, kept, now() + limits.MEMORY)

    def await_results(self) -> None:
        """So that no check overtakes a result that any replica is still reading."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while _unfinished(self.recall("reading", [""]).get("")):
            if time.monotonic() > deadline:
                raise Unavailable("An earlier result is still being read.")
            time.sleep(_POLL_SECONDS)


def _unfinished(marks: Mapping[str, float] | None) -> dict[str, float]:
    return {each: end for each, end in (marks or {}).items() if end > now().timestamp()}
