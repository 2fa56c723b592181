"""Users, their keys and their sessions."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ariel.engine.profile import Conflicts, Mode

Role = Literal["admin", "user", "agent", "metrics"]

# The key in ARIEL_ADMIN_KEY has no row: it ends when the setting changes.
ENVIRONMENT_KEY_ID = "environment"
# Stands for the key of a session that the OpenID provider opened, and starts the id of an access token's caller.
SIGN_ON = "sign-on"


@dataclass(frozen=True)
class UserSettings:
    mode: Mode
    conflicts: Conflicts
    contribute: bool = False  # The next community file may learn from this user's judgments.
    use_community: bool = True


@dataclass(frozen=True)
class User:
    id: str
    domain: str | None
    settings: UserSettings
    created_at: datetime


@dataclass(frozen=True)
class Key:
    id: str
    role: Role
    name: str
    user_id: str | None
    evidence: bool
    created_at: datetime
    data_sender: str | None = None
    expires_at: datetime | None = None
    ends_with: str | None = None
    last_used_at: datetime | None = None

    @property
    def has_row(self) -> bool:
        return self.id != ENVIRONMENT_KEY_ID and not self.id.startswith(SIGN_ON)


@dataclass(frozen=True)
class NewKey(Key):
    """The only time that the key itself is shown."""

    key: str = field(kw_only=True)


@dataclass(frozen=True)
class SignInLink:
    """It works once."""

    url: str
    expires_at: datetime


@dataclass(frozen=True)
class Session:
    """`browser` is such as "Firefox on Android", by the browser's own account."""

    id: str
    user_id: str
    created_at: datetime
    expires_at: datetime
    browser: str | None = None
