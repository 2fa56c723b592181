"""One question to the LLM: a checked answer within a deadline, or ChatFailed."""

import threading
import time
from concurrent.futures import Future
from typing import Any, Self

import httpx
import tenacity

from ariel import metrics
from ariel.learning.llm import wire
from ariel.learning.llm.breaker import Breaker
from ariel.learning.llm.failure import ChatFailed
from ariel.settings import Settings

__all__ = ["Chat", "ChatFailed"]

ATTEMPTS = 4
BACK_OFF_SECONDS = 0.5
REPLY_BYTES = 1_000_000


class Chat:
    """Any number of threads may share one."""

    def __init__(self, settings: Settings) -> None:
        self.model = settings.llm_model or ""
        self.prompt_tokens = settings.llm_prompt_tokens
        self.requests, self._counting = 0, threading.Lock()  # Each attempt is one.
        self._url, self._seconds = f"{settings.llm_base_url}/chat/completions", settings.llm_timeout_seconds
        optional = {
            "temperature": settings.llm_temperature,
            "max_tokens": settings.llm_max_tokens,
            "max_completion_tokens": settings.llm_max_completion_tokens,
        }
        # Some models refuse each of these, even as null.
        self._options = {name: value for name, value in optional.items() if value is not None}
        headers = {"Accept-Encoding": "identity"}
        if settings.llm_api_key:
            headers["Authorization"] = f"Bearer {settings.llm_api_key.get_secret_value()}"
        self._client = httpx.Client(headers=headers, limits=httpx.Limits(max_connections=None))
        # An endpoint that is too slow for a short deadline may serve the background well, so those are counted apart.
        self._faults, self._lateness = Breaker(), Breaker()

    @classmethod
    def open(cls, settings: Settings) -> Self | None:
        return cls(settings) if settings.llm_base_url else None

    def close(self) -> None:
        self._client.close()

    @property
    def resting(self) -> bool:
        """Whether every call fails at once, after repeated failures or at the endpoint's request."""
        return self._faults.open

    def ask(self, task: str, system: str, user: str, reply: type[wire.M], *, seconds: float | None = None) -> wire.M:
        """`reply` is a flat model, `task` labels the metrics, and `seconds` covers the whole call with its retries."""
        seconds = self._seconds if seconds is None else seconds
        hurried = seconds < self._seconds
        if self.resting or (hurried and self._lateness.open):
            metrics.LLM_CALLS.labels(task, "resting").inc()
            raise ChatFailed("The LLM is left alone for a while, since it kept failing or asked for that.", "resting")
        body = {"model": self.model, **wire.request(system, user, reply), **self._options}
        try:
            with metrics.LLM_SECONDS.labels(task).time():
                completion = _retrying(task, seconds)(self._attempt, body, time.monotonic() + seconds)
            if usage := completion.usage:
                metrics.LLM_TOKENS.labels(task, "prompt").inc(usage.prompt_tokens or 0)
                metrics.LLM_TOKENS.labels(task, "completion").inc(usage.completion_tokens or 0)
            answer = completion.answer(reply)
        except ChatFailed as failure:
            metrics.LLM_CALLS.labels(task, failure.cause).inc()
            # One user's terms may be declined by an endpoint that serves everyone else.
            if failure.cause != "declined":
                (self._lateness if hurried and failure.cause == "timeout" else self._faults).failed(failure.retry_after)
            raise
        metrics.LLM_CALLS.labels(task, "ok").inc()
        self._faults.succeeded()
        if hurried:
            self._lateness.succeeded()
        return answer

    def _attempt(self, body: dict[str, Any], deadline: float) -> wire.Completion:
        """httpx times each read and not the whole, nor a name's look-up, so the request runs in a thread."""
        outcome: Future[wire.Completion] = Future()

        def post() -> None:
            try:
                outcome.set_result(self._post(body, deadline))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=post, name="llm", daemon=True).start()
        try:
            return outcome.result(deadline - time.monotonic())
        except (TimeoutError, httpx.TimeoutException):
            raise ChatFailed("The LLM did not answer in time.", "timeout") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            message = f"The LLM endpoint could not be reached ({type(error).__name__}). Check ARIEL_LLM_BASE_URL."
            raise ChatFailed(message, "unreachable", said=str(error)) from None

    def _post(self, body: dict[str, Any], deadline: float) -> wire.Completion:
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        if self._client.is_closed:
            raise ChatFailed("The LLM's client is closed.", "not_asked")
        with self._counting:
            self.requests += 1
        received = bytearray()
        with self._client.stream("POST", self._url, json=body, timeout=left) as response:
            for chunk in response.iter_bytes():
                received += chunk
                if len(received) > REPLY_BYTES:
                    raise ChatFailed(f"The LLM's reply was longer than {REPLY_BYTES} bytes.")
                if time.monotonic() > deadline:
                    raise TimeoutError
        return wire.completion(response.status_code, response.headers, bytes(received))


def _retrying(task: str, seconds: float) -> tenacity.Retrying:
    back_off = tenacity.wait_exponential(BACK_OFF_SECONDS) + tenacity.wait_random(0, BACK_OFF_SECONDS / 2)

    def pause(state: tenacity.RetryCallState) -> float:
        failure = state.outcome.exception() if state.outcome else None
        return max(back_off(state), failure.retry_after if isinstance(failure, ChatFailed) else 0)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda e: isinstance(e, ChatFailed) and e.cause in ("busy", "unreachable")),
        wait=pause,
        stop=tenacity.stop_after_attempt(ATTEMPTS) | tenacity.stop_before_delay(seconds),
        before_sleep=lambda _: metrics.LLM_RETRIES.labels(task).inc(),
        reraise=True,
    )
