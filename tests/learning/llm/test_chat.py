import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from types import SimpleNamespace
from typing import Literal

import pytest
from prometheus_client import REGISTRY
from pydantic import BaseModel

from ariel.learning.llm import breaker
from ariel.learning.llm.chat import ATTEMPTS, REPLY_BYTES, Chat
from ariel.learning.llm.failure import ChatFailed
from ariel.settings import Settings
from tests.support.api import eventually
from tests.support.llm import FakeLlm, Reply, says

GOOD = '{"why": "so", "colour": "red"}'


class Answer(BaseModel):
    why: str = ""
    colour: Literal["red", "blue"]


def ask(chat, task="test", **options):
    return chat.ask(task, "Name a colour.", "SECRET", Answer, **options)


def failure(chat, **options):
    with pytest.raises(ChatFailed) as caught:
        ask(chat, **options)
    assert "SECRET" not in str(caught.value)
    return caught.value


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(breaker, "time", clock)
    return clock


def test_there_is_no_chat_unless_one_is_configured():
    assert Chat.open(Settings()) is None


def test_a_request_holds_only_what_every_endpoint_accepts(fake, chat):
    assert ask(chat).colour == "red"
    [call] = fake.calls
    assert call.path == "/v1/chat/completions"
    assert "authorization" not in call.headers
    assert call.body.keys() == {"model", "messages", "response_format"}
    assert call.body["response_format"]["json_schema"]["strict"] is True
    assert call.schema == {
        "type": "object",
        "properties": {"why": {"type": "string"}, "colour": {"enum": ["red", "blue"], "type": "string"}},
        "required": ["why", "colour"],
        "additionalProperties": False,
    }
    assert 'colour: {"enum":["red","blue"]' in call.system


@pytest.mark.parametrize(("name", "value"), [("temperature", 0), ("max_tokens", 900), ("max_completion_tokens", 900)])
def test_an_option_is_sent_alone_once_it_is_set(fake, open_chat, name, value):
    ask(open_chat(**{f"llm_{name}": value}, llm_api_key="key"))
    [call] = fake.calls
    assert call.body.keys() == {"model", "messages", "response_format", name}
    assert (call.body[name], call.headers["authorization"]) == (value, "Bearer key")


@pytest.mark.parametrize(
    "text",
    [f"```json\n{GOOD}\n```", f"Here it is: {GOOD} Anything else?", f'<think>{{"colour": "blue"}}?</think>\n{GOOD}'],
)
def test_the_object_is_found_where_the_schema_was_ignored(fake, chat, text):
    fake.script = [says(text)]
    assert ask(chat) == Answer(why="so", colour="red")


BAD_REPLIES = {
    "free text": (says("SECRET is red"), "not a whole JSON object"),
    "half an object": (says('{"why": "SECRET", "col'), "not a whole JSON object"),
    "two objects": (says(GOOD + GOOD), "not a whole JSON object"),
    "only thoughts": (says(f"<think>{GOOD}"), "not a whole JSON object"),
    "deep nesting": (says('{"a":' * 5000 + "}"), "not a whole JSON object"),
    "token cap": (says(GOOD, "length"), "cut off"),
    "cap spent on thinking": (says(None, "length"), "cut off"),
    "blank": (says(" "), "empty"),
    "no choices": (Reply({"choices": []}), "empty"),
    "refusal": (says(None, refusal="SECRET"), "declined"),
    "filter": (says(GOOD, "content_filter"), "declined"),
    "filter with its reason": (says(None, "content_filter: PROHIBITED_CONTENT"), "declined"),
    "filtered prompt": (Reply({"error": {"code": "content_filter", "message": "SECRET"}}, 400), "declined"),
    "wrong value": (says({"colour": "SECRET"}), "schema at colour"),
    "missing field": (says({"SECRET": 1}), "schema at colour"),
    "web page": (Reply("<html>SECRET</html>"), "no chat completion"),
    "error in a 200": (Reply({"error": {"message": "SECRET"}}), "no chat completion"),
    "absurd usage": (Reply(says(GOOD).body | {"usage": {"prompt_tokens": 10**400}}), "no chat completion"),
    "huge": (says(GOOD + " " * REPLY_BYTES), "longer than"),
}


@pytest.mark.parametrize("name", BAD_REPLIES)
def test_a_bad_reply_fails_by_its_cause(fake, chat, name):
    reply, cause = BAD_REPLIES[name]
    fake.script = [reply]
    assert cause in str(failure(chat))
    assert len(fake.calls) == 1


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (400, [{"error": {"code": 400, "message": "SECRET"}}], "ARIEL_LLM_TEMPERATURE"),
        (401, {"error": {"message": "SECRET"}}, "ARIEL_LLM_API_KEY"),
        (404, {"error": "SECRET"}, "ARIEL_LLM_MODEL"),
        (307, {"message": "SECRET"}, "Redirects are not followed"),
    ],
)
def test_a_rejection_is_explained_and_not_retried(fake, chat, status, body, advice):
    fake.script = [Reply(body, status, {"Location": fake.settings["llm_base_url"]})]
    failed = failure(chat)
    assert f"answered {status}" in str(failed) and advice in str(failed)
    assert (failed.said, len(fake.calls)) == ("SECRET", 1)


@pytest.mark.parametrize(
    "reply",
    [
        *(Reply("busy", status) for status in (408, 429, 500, 503, 529)),
        *(Reply([{"error": {}}], 429, {"Retry-After": value}) for value in ("soon", "-1", "nan", formatdate(0))),
        Reply(None),
        Reply("{", headers={"Content-Length": 99}),
    ],
)
def test_a_busy_or_broken_endpoint_is_tried_again(fake, chat, reply):
    fake.script = [reply] * (ATTEMPTS - 1)
    assert ask(chat).colour == "red"


def test_retries_end(fake, chat):
    fake.respond = lambda call: Reply("", 503)
    assert (failure(chat).cause, len(fake.calls)) == ("busy", ATTEMPTS)


def test_an_endpoint_that_is_down_is_named(open_chat):
    with FakeLlm() as gone:
        chat = open_chat(**gone.settings)
    assert "could not be reached (ConnectError)" in str(failure(chat))


def test_a_retry_waits_as_long_as_it_was_told(fake, chat):
    fake.script = [Reply("", 429, {"retry-after-ms": 150, "Retry-After": 3000})]
    start = time.monotonic()
    ask(chat)
    assert time.monotonic() - start >= 0.15


@pytest.mark.parametrize("as_date", [False, True])
def test_a_wait_past_the_deadline_holds_back_every_call(fake, chat, clock, as_date):
    fake.script = [Reply("", 429, {"Retry-After": formatdate(time.time() + 900, usegmt=True) if as_date else 900})]
    assert failure(chat).cause == "busy"
    clock.now = 800
    assert (failure(chat).cause, len(fake.calls)) == ("resting", 1)
    clock.now = 901
    assert ask(chat).colour == "red"


@pytest.mark.parametrize("fault", ["hang", "slow headers", "slow body"])
def test_the_deadline_covers_the_whole_call(fake, chat, fault):
    fake.hang = fault == "hang"
    fake.script = [Reply(says(GOOD + " " * 100_000).body, trickle=0.05 if fault == "slow headers" else 0.0005)]
    assert failure(chat, seconds=0.2).cause == "timeout"
    if fault != "slow headers":
        eventually(lambda: all(thread.name != "llm" for thread in threading.enumerate()))


def test_repeated_failures_start_a_rest_and_a_success_ends_the_count(fake, chat, clock):
    fake.nonsense = True
    assert {failure(chat).cause for _ in range(breaker.FAILURES)} == {"bad_reply"}
    assert (chat.resting, failure(chat).cause, len(fake.calls)) == (True, "resting", breaker.FAILURES)
    clock.now += breaker.REST_SECONDS
    assert (failure(chat).cause, chat.resting) == ("bad_reply", True)
    clock.now += breaker.REST_SECONDS
    fake.script = [says(GOOD)]
    ask(chat)
    assert (failure(chat).cause, chat.resting) == ("bad_reply", False)


def test_missed_short_deadlines_stop_only_the_calls_that_have_one(fake, chat, clock):
    fake.hang = True
    assert {failure(chat, seconds=0.01).cause for _ in range(breaker.FAILURES)} == {"timeout"}
    fake.hang = False
    assert not chat.resting and ask(chat).colour == "red"
    assert failure(chat, seconds=60).cause == "resting"


def test_background_calls_that_hang_start_a_rest(fake, open_chat):
    fake.hang, chat = True, open_chat(llm_timeout_seconds=0.01)
    assert {failure(chat).cause for _ in range(breaker.FAILURES)} == {"timeout"}
    assert chat.resting


def test_threads_get_their_own_answers(fake, chat):
    fake.other = lambda call: {"why": call.user, "colour": "red"}
    asked = list(map(str, range(24)))
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda text: chat.ask("test", "", text, Answer).why, asked)) == asked


def test_metrics_count_calls_retries_tokens_and_time(fake, chat):
    fake.script = [Reply("", 503), says(GOOD), says("nonsense")]
    ask(chat, "counted")
    failure(chat, task="counted")

    def value(name, **labels):
        return REGISTRY.get_sample_value(f"ariel_llm_{name}", {"task": "counted", **labels})

    assert [value("calls_total", outcome=outcome) for outcome in ("ok", "bad_reply")] == [1, 1]
    assert [value("tokens_total", kind=kind) for kind in ("prompt", "completion")] == [200, 20]
    assert (value("retries_total"), value("call_seconds_count")) == (1, 2)
