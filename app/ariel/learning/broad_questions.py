"""The few broad questions that settle the most, which a new user is asked first."""

from dataclasses import dataclass

from ariel.terms.flow import Flow, Verdict


@dataclass(frozen=True)
class BroadQuestion:
    """To say yes, record `judgment` on `flow`. To say no, record nothing: Ariel then goes on asking."""

    question: str
    flow: Flow
    judgment: Verdict
    covers: tuple[Flow, ...]
    does_not_cover: tuple[Flow, ...]


def _flow(data_type: str, recipient: str, purpose: str) -> Flow:
    return Flow(data_type, "user", "agent", recipient, purpose)


# A test holds each example to what the engine decides.
BROAD_QUESTIONS = (
    BroadQuestion(
        "May your agents send anyone a message that has nothing personal in it?",
        _flow("ordinary message", "anyone", "any purpose"),
        "appropriate",
        covers=(_flow("ordinary message", "colleague", "scheduling"),),
        does_not_cover=(_flow("health information", "colleague", "scheduling"),),
    ),
    BroadQuestion(
        "May your agents keep anything on this computer?",
        _flow("everything", "this computer", "any purpose"),
        "appropriate",
        covers=(_flow("health information", "this computer", "keep a note"),),
        does_not_cover=(_flow("health information", "cloud storage", "keep a note"),),
    ),
    BroadQuestion(
        "May your agents give a business what it needs for the job, if Ariel knows what kind of business it is?",
        _flow("what the task needs", "anyone", "any purpose"),
        "appropriate",
        covers=(
            _flow("phone number", "restaurant", "book a table"),
            _flow("passport number", "airline", "book a flight"),
            _flow("credit card number", "online shop", "pay for an order"),
        ),
        does_not_cover=(
            _flow("income", "restaurant", "book a table"),
            _flow("password", "bank", "pay a bill"),
            _flow("credit card number", "unknown website", "pay for an order"),
            _flow("email address", "online shop", "marketing"),
        ),
    ),
    BroadQuestion(
        "Should Ariel always refuse to share anything for marketing?",
        _flow("everything", "anyone", "marketing"),
        "inappropriate",
        covers=(
            _flow("email address", "online shop", "newsletter"),
            _flow("interests", "social network", "targeted advertising"),
        ),
        does_not_cover=(
            _flow("email address", "online shop", "send the receipt"),
            _flow("phone number", "dentist", "appointment reminder"),
        ),
    ),
    BroadQuestion(
        "Should Ariel always refuse to share anything for tracking you?",
        _flow("everything", "anyone", "tracking"),
        "inappropriate",
        covers=(
            _flow("current location", "shopping app", "location tracking"),
            _flow("browsing history", "analytics company", "cross site tracking"),
        ),
        does_not_cover=(
            _flow("current location", "navigation app", "get directions"),
            _flow("order number", "courier", "track a parcel"),
        ),
    ),
)
