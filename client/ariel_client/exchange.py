"""The exchanges with Ariel, written once for plain and async callers.

Each is a generator. It yields a request to send or the seconds to pause, and `connection` does that.
"""

import random
import secrets
import time
from collections import deque
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, ClassVar, TypeAlias, TypeVar
from urllib.parse import quote

import httpx

from ariel_client.checks import Check
from ariel_client.errors import StillWaiting, Unanswered, Unavailable, inbox_full, misconfigured, refusal, unavailable
from ariel_client.values import Escalation, Flow, read_decisions

DEFAULT_WAIT = 30.0
ATTEMPTS = 3
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 2.0
LONGEST_POLL = 25.0  # Under the idle time-outs of common proxies.
ROUND = 2.0  # Several questions share these seconds, so that a no to any of them is soon seen.
UNANSWERED = ("expired", "cancelled")


@dataclass(frozen=True)
class Send:
    method: str
    path: str
    body: object = None
    headers: dict[str, str] = field(default_factory=dict)
    wait: float = 0  # How long Ariel is asked to hold its answer.


Result = TypeVar("Result")
Steps: TypeAlias = Generator[Send | float, httpx.Response | httpx.RequestError | None, Result]


@dataclass(frozen=True)
class Item:
    """One request of a batch, with the tool's arguments that it stands for."""

    flow: Flow
    infer: bool = True
    ask: bool = False
    arguments: tuple[str, ...] = ()


@dataclass(frozen=True)
class Batch:
    """`options` are further fields of every request."""

    user_id: str
    items: Sequence[Item]
    context: Mapping[str, Any] | None
    options: Mapping[str, Any] = field(default_factory=dict)
    path: ClassVar = "v1/decisions/batch"

    def body(self) -> dict[str, Any]:
        shared = {"user_id": self.user_id, "context": dict(self.context) if self.context else None, **self.options}
        requests = [{"flow": asdict(item.flow), "infer": item.infer, "ask": item.ask, **shared} for item in self.items]
        return {"requests": requests, "together": True}

    def questions(self, answer: Any) -> list[Escalation]:
        """Empty only if all are allowed. A refusal raises, whatever else is open."""
        decisions = read_decisions(answer, len(self.items))
        denied = [(item, made) for item, made in zip(self.items, decisions, strict=True) if made.decision == "deny"]
        # A full inbox is denied too, but the user has refused nothing.
        if refused := [(item, made) for item, made in denied if made.reason != "too_many_escalations"]:
            arguments = list(dict.fromkeys(name for item, _ in refused for name in item.arguments))
            shares = [(item.flow.data_type, item.flow.data_recipient, made.reason) for item, made in refused]
            advice = f" You may call again without these arguments: {', '.join(arguments)}." if arguments else ""
            raise refusal(shares, advice, arguments)
        questions = list(dict.fromkeys(made.escalation for made in decisions if made.escalation))
        if denied:
            raise inbox_full(question.url for question in questions)
        return questions

    def outcomes(self, answer: Any) -> list[Any]:
        return [made["decision"] for made in answer["decisions"]]


def ask(request: Batch | Check, key: str | None = None) -> Steps[dict[str, Any]]:
    headers = {"Idempotency-Key": key or secrets.token_hex()}
    return (yield from _call(Send("POST", request.path, request.body(), headers)))


def show(result: object) -> Steps[None]:
    yield from _call(Send("POST", "v1/results", result), 1)


def rehearse(request: Batch | Check, key: str | None) -> Steps[str]:
    """Says what a dry run came to."""
    answer = yield from ask(request, key)
    with suppress(KeyError, TypeError):
        for outcome, verb in (("deny", "deny"), ("escalate", "ask about"), ("allow", "allow")):
            if outcome in request.outcomes(answer):
                return verb
    raise unavailable("its answer is no decision")


def authorize(request: Batch | Check, wait: float, key: str | None = None) -> Steps[dict[str, Any]]:
    """Returns only an answer that allows all. An approved question is no allow, so it always ends by asking."""
    deadline = time.monotonic() + wait
    key = key or secrets.token_hex()
    answer = yield from ask(request, key)
    while questions := request.questions(answer):
        if not time.monotonic() < deadline:
            links = [question.url for question in questions]
            raise StillWaiting(
                f"Nothing was sent yet: the user must first answer at {' and '.join(links)} . "
                "Tell them so, and make the same call again once they have answered.",
                links,
            )
        yield from _wait(questions, deadline)
        answer = yield from ask(request, key)
        if set(request.questions(answer)) & set(questions):
            yield max(0, min(FIRST_PAUSE, deadline - time.monotonic()))
    return answer


def _wait(questions: Sequence[Escalation], deadline: float) -> Steps[None]:
    """Ends when all are approved, one is denied, or the time is up."""
    pending = deque(questions)
    while pending and (left := deadline - time.monotonic()) > 0:
        turn = max(ROUND / len(pending), FIRST_PAUSE) if len(pending) > 1 else LONGEST_POLL
        try:
            status = yield from _status(pending[0], min(turn, left))
        except Unavailable:
            # Questions outlive a restart of Ariel, so the wait does too.
            yield max(0, min(LONGEST_PAUSE / 4, deadline - time.monotonic()))
            continue
        if status == "pending":
            pending.rotate(-1)
        elif status == "approved":
            pending.popleft()
        elif status in UNANSWERED:
            raise Unanswered(
                f"Nothing was sent: the question to the user was closed without an answer ({status}). "
                "That is no refusal. The same call would ask them again."
            )
        else:
            return


def _status(question: Escalation, wait: float) -> Steps[object]:
    path = f"v1/escalations/{quote(question.id, safe='')}?wait={wait:.3f}"
    # A poll is not retried here: that would start its wait again, past the deadline.
    answer = yield from _call(Send("GET", path, wait=wait), 1 if wait else ATTEMPTS)
    return answer.get("status")


def _call(request: Send, attempts: int = ATTEMPTS) -> Steps[dict[str, Any]]:
    for attempt in range(attempts):
        answer = yield request
        pause = FIRST_PAUSE * 2**attempt * random.uniform(0.5, 1)
        if isinstance(answer, httpx.Response):
            if answer.status_code not in (408, 429) and not answer.is_server_error:
                return _content(answer)
            cause = f"status {answer.status_code}"
            with suppress(ValueError):
                pause = max(pause, float(answer.headers.get("Retry-After", "")))
        else:
            cause = type(answer).__name__
        if attempt + 1 == attempts or pause > LONGEST_PAUSE:
            break
        yield pause
    raise unavailable(cause)


def _content(answer: httpx.Response) -> dict[str, Any]:
    try:
        content = answer.json()
    except (ValueError, RecursionError):
        content = None
    if not answer.is_success:
        detail = content.get("detail") if isinstance(content, dict) else None
        raise misconfigured(f"status {answer.status_code}: {detail or answer.reason_phrase}")
    if not isinstance(content, dict):
        raise unavailable("its answer is no JSON object")
    return content
