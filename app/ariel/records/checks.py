"""Checks: one tool call put to Ariel, and what was found in its values."""

from typing import Literal

Category = Literal[
    "email", "phone", "address", "payment", "government id", "credentials", "identity",
    "health", "money", "legal", "intimate", "beliefs", "location", "unread",
]  # fmt: skip
