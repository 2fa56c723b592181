"""Why a call gave no answer."""

from typing import Literal

from ariel.errors import ArielError

Cause = Literal["timeout", "unreachable", "busy", "rejected", "declined", "bad_reply", "resting", "not_asked"]


class ChatFailed(ArielError):
    """The message holds neither users' text, the reply's text nor the key, so it may be logged.

    `said` is the endpoint's own account of an error. It may quote the prompt, so it must not be.
    """

    code = "llm_failed"

    def __init__(self, message: str, cause: Cause = "bad_reply", *, retry_after: float = 0, said: str = "") -> None:
        super().__init__(message)
        self.cause, self.retry_after, self.said = cause, retry_after, said
