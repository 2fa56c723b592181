"""Every outcome but yes. A message is written for the model, and holds nothing of the user's history."""

from collections.abc import Iterable


class NotAllowed(Exception):
    """The data must not be sent."""


class Refused(NotAllowed):
    """The answer is no. `arguments` names those that a guarded call must leave out."""

    def __init__(self, message: str, arguments: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.arguments = tuple(arguments)


class StillWaiting(NotAllowed):
    """The user has yet to answer. `links` lead to the questions, and carry no authority."""

    def __init__(self, message: str, links: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.links = tuple(links)


class Unanswered(NotAllowed):
    """The question expired or was cancelled during the wait. Another call asks it anew."""


class Unavailable(NotAllowed):
    """Ariel could not be reached, failed, or gave an answer that is no decision."""


class Misconfigured(NotAllowed):
    """The address, key, user or declaration is wrong, so trying again will not help."""


def unavailable(cause: str) -> Unavailable:
    return Unavailable(f"Nothing was sent: the privacy service is unavailable ({cause}). Try again later.")


def misconfigured(cause: str) -> Misconfigured:
    return Misconfigured(f"Nothing was sent: the privacy check is set up wrongly ({cause}). Retrying will not help.")
