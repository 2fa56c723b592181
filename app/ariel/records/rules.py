"""An operator's rules."""

from dataclasses import dataclass, field
from datetime import datetime

from ariel.engine.rules import Rule


@dataclass(frozen=True)
class RuleRecord(Rule):
    """A limit that binds every user. A term that is null means any."""

    created_at: datetime = field(kw_only=True)
