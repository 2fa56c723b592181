"""An operator's rules."""

from dataclasses import dataclass, field
from datetime import datetime

from ariel.engine.statement import Rule
from ariel.records import Warnings


@dataclass(frozen=True)
class RuleRecord(Rule):
    """A limit that binds every user. A term that is null means any."""

    created_at: datetime = field(kw_only=True)


@dataclass(frozen=True)
class AddedRule(RuleRecord):
    """`warnings` name each term that Ariel cannot understand, and say how far the rule then reaches."""

    warnings: Warnings = field(default_factory=list)
