"""A user's own parties, and whom Ariel takes a recipient to be."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class PartyRecord:
    id: str
    name: str
    also: list[str]
    role: str | None
    created_at: datetime
