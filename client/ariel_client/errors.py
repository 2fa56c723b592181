"""Every outcome but yes. A message is written for the model, and holds nothing of the user's history."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

LONGEST_OFFER = 4000


class NotAllowed(Exception):
    """The data must not be sent."""


class Refused(NotAllowed):
    """The answer is no. `arguments` names those that a guarded call must leave out, or, if they were read, change.

    `trimmed` is the arguments that were read, without what is not allowed. Messages get logged, so this one omits it.
    """

    def __init__(self, message: str, arguments: Iterable[str] = (), trimmed: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.arguments = tuple(arguments)
        self.trimmed = trimmed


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


def for_model(outcome: NotAllowed) -> str:
    """The message, and what is left of the arguments that were trimmed."""
    if not isinstance(outcome, Refused) or not outcome.trimmed:
        return str(outcome)
    left = {name: outcome.trimmed[name] for name in outcome.arguments if name in outcome.trimmed}
    offer = json.dumps(left, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return f"{outcome} Without it, they are: {offer}" if left and len(offer) <= LONGEST_OFFER else str(outcome)


def refusal(
    shares: Sequence[tuple[str, str, str]], advice: str, arguments: Iterable[str], trimmed: dict[str, Any] | None = None
) -> Refused:
    """`shares` holds the data type, the recipient and the reason of each flow that was denied."""
    who = "a rule of this service" if {reason for _, _, reason in shares} == {"rule"} else "the user"
    what = ", ".join(dict.fromkeys(f"{data_type} with {recipient}" for data_type, recipient, _ in shares))
    message = f"Nothing was sent: {who} does not allow sharing {what}.{advice} Do not pass that data in any other way."
    return Refused(message, arguments, trimmed)


def inbox_full(links: Iterable[str]) -> StillWaiting:
    return StillWaiting(
        "Nothing was sent: the user has too many open questions to be asked another. "
        "Tell them so, and make the same call again once they have answered those.",
        links,
    )


def unavailable(cause: str) -> Unavailable:
    return Unavailable(f"Nothing was sent: the privacy service is unavailable ({cause}). Try again later.")


def misconfigured(cause: str) -> Misconfigured:
    return Misconfigured(f"Nothing was sent: the privacy check is set up wrongly ({cause}). Retrying will not help.")
