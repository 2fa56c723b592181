"""A user's judgments that hold for a time or for one key. Kept out of the profile, they teach it nothing."""

from bisect import bisect_right
from collections.abc import Iterable
from datetime import datetime

from ariel.engine.answers import Answer, Holding
from ariel.engine.coverage import Index
from ariel.engine.flow import Judgment
from ariel.engine.norms import Norms
from ariel.records.judgments import LASTING, Limit


class Limited:
    def __init__(self, judgments: Iterable[tuple[Judgment, Limit]], norms: Norms) -> None:
        self.judgments = list(judgments)
        self._answers = Index((Answer(norms.key(judgment.flow), judgment) for judgment, _ in self.judgments), norms)
        self._limits = {judgment.position: limit for judgment, limit in self.judgments}
        self._expiries = sorted(limit.expires_at for limit in self._limits.values() if limit.expires_at)

    def holding(self, key_id: str | None, moment: datetime, *, for_any_key: bool = False) -> Holding | None:
        """Those that hold for this key, or for any, at this moment."""

        def holds(judgment: Judgment) -> bool:
            limit = self.limit_of(judgment)
            return (for_any_key or limit.key_id in (None, key_id)) and not limit.has_lapsed(moment)

        return Holding(self._answers, holds) if self.judgments else None

    def limit_of(self, judgment: Judgment) -> Limit:
        return self._limits.get(judgment.position, LASTING)

    def next_expiry(self, moment: datetime) -> datetime | None:
        place = bisect_right(self._expiries, moment)
        return self._expiries[place] if place < len(self._expiries) else None
