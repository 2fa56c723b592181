import pytest
from mcp import MCPError
from mcp.types import PromptReference

from tests.client.mcp.proxies import HEADER, session, text
from tests.support.api import eventually, flow

PHONE = "555 0100"
both = pytest.mark.parametrize("transport", ["stdio", "http"])
each_wait = pytest.mark.parametrize("waits", [True, False])
pytestmark = pytest.mark.usefixtures("user", "runs")


def terms(question):
    return tuple(question["flow"][term] for term in ("data_type", "data_recipient", "transmission_principle"))


@both
@each_wait
def test_an_allowed_call_runs_once_with_its_progress_and_result(proxy, transport, waits, user, runs):
    user.judge(flow())
    progress = []

    async def report(*step):
        progress.append(step)

    arguments = {"time": "19:00", "phone": PHONE}
    result = proxy(transport, waits=waits).ask("call_tool", "book", arguments, progress_callback=report)

    assert (result.is_error, result.structured_content) == (False, {"table": 7})
    assert runs() == [arguments]
    assert eventually(lambda: progress) == [(1, 2, "looking")]
    assert len(user.decisions()) == 1
    assert PHONE not in str(user.decisions())


@both
@each_wait
def test_a_refusal_names_the_argument_and_a_call_without_it_runs(proxy, transport, waits, user, runs):
    user.judge(flow(), "inappropriate")
    tools = proxy(transport, waits=waits)

    result = tools.call("book", time="19:00", phone=PHONE)

    assert result.is_error
    assert "without these arguments: phone." in text(result)
    assert not tools.call("book", time="20:00").is_error
    assert runs() == [{"time": "20:00"}]


@both
@pytest.mark.parametrize(("judgment", "count"), [("appropriate", 1), ("inappropriate", 0)])
def test_a_call_waits_for_the_answer_and_blocks_no_other(proxy, transport, judgment, count, user, runs):
    tools = proxy(transport, waits=True)
    waiting = tools.start("call_tool", "book", {"phone": PHONE})
    eventually(user.pending)
    tools.call("book", time="20:00")
    assert runs() == [{"time": "20:00"}]

    user.answer(judgment)

    assert waiting.result(60).is_error == (not count)
    assert runs()[1:] == [{"phone": PHONE}] * count


@both
def test_retries_ask_once_and_go_through_after_a_late_answer(proxy, transport, user, runs):
    tools = proxy(transport, waits=False)
    first, second = tools.call("book", phone=PHONE), tools.call("book", phone=PHONE)

    [question] = user.answer()

    assert first.is_error
    assert f"{user.url}/" in text(first)
    assert question["id"] in text(first)
    assert (text(second), runs()) == (text(first), [])
    assert not tools.call("book", phone=PHONE).is_error
    assert runs() == [{"phone": PHONE}]


@both
def test_a_one_time_answer_covers_one_call(proxy, transport, user, runs):
    tools = proxy(transport, waits=False)
    tools.call("book", phone=PHONE)
    user.answer(remember=False)

    assert [tools.call("book", phone=PHONE).is_error for _ in range(2)] == [False, True]
    assert runs() == [{"phone": PHONE}]


def test_a_one_time_answer_covers_all_rounds_of_one_call(proxy, user, runs):
    tools = proxy("http", waits=False)
    tools.call("confirm", note="window")
    user.answer(remember=False)

    assert text(tools.call("confirm", note="window")) == "confirmed"
    assert tools.call("confirm", note="window").is_error
    assert runs() == [{"note": "window"}]


@both
def test_a_cancelled_call_does_not_run_when_the_answer_comes(proxy, transport, user, runs):
    tools = proxy(transport, waits=True)
    abandoned = tools.start("call_tool", "book", {"phone": "555 0199"})
    eventually(user.pending)
    abandoned.cancel()
    tools.call("book", time="20:00")

    user.answer()

    assert not tools.call("book", phone=PHONE).is_error
    assert runs() == [{"time": "20:00"}, {"phone": PHONE}]
    assert [made["decision"] for made in user.decisions()] == ["allow", "escalate"]


@both
def test_an_answer_on_an_undeclared_argument_covers_only_that_one(proxy, transport, user, runs):
    tools = proxy(transport, waits=False)
    tools.ask("list_tools")
    tools.call("search", note="crème brûlée")

    assert list(map(terms, user.answer())) == [("search.note", "booking service", "search")]
    assert text(tools.call("search", note="crème brûlée")) == "found"
    assert tools.call("search", note="soup", city="Oslo").is_error
    assert tools.call("book", note="soup").is_error
    assert sorted(terms(question)[0] for question in user.pending()) == ["book.note", "search.city"]
    assert runs() == [{"note": "crème brûlée"}]


def test_the_recipient_can_come_from_an_argument(proxy, user, runs):
    for data_type in ("home address", "full name"):
        user.judge(flow(data_type, "school@example.org", "mail", data_subject="my child"))
    tools = proxy("stdio", waits=False)

    assert text(tools.call("mail", address="school@example.org", body="hello")) == "sent"
    assert tools.call("mail", address="shop@example.org", body="hello").is_error
    assert runs() == [{"address": "school@example.org", "body": "hello"}]


@both
@each_wait
def test_the_rest_of_the_protocol_passes_through(proxy, transport, waits, user):
    tools = proxy(transport, waits=waits)
    review = PromptReference(name="review")

    assert tools.client.protocol_version == ("2025-11-25" if waits == (transport == "http") else "2026-07-28")
    assert len(tools.ask("list_tools").tools) == 5
    assert tools.ask("read_resource", "menu://monday").contents[0].text == "soup on monday"
    assert tools.ask("get_prompt", "review", {"dish": "soup"}).messages[0].content.text == "Review the soup."
    assert tools.ask("complete", review, {"name": "dish", "value": "so"}).completion.values == ["soup"]
    failed = tools.call("book", time="never")
    assert failed.is_error
    assert "We are closed." in text(failed)
    with pytest.raises(MCPError, match="wine://list"):
        tools.ask("read_resource", "wine://list")
    assert user.decisions() == []


def test_the_server_gets_the_environment_without_ariels_part(proxy):
    assert proxy("stdio", waits=True).call("environment").structured_content == {"SERVER_TOKEN": "s3cret"}


def test_with_ariel_down_only_calls_without_data_run(http_server, user, down_url, runs):
    environment = user.environment | {"ARIEL_URL": down_url, "SERVER_TOKEN": "s3cret"}
    with session(["--url", f"{http_server}/sse", "--sse", *HEADER], environment, "legacy") as tools:
        result = tools.call("book", phone=PHONE)
        assert (result.is_error, runs()) == (True, [])
        assert "unavailable" in text(result)
        assert not tools.call("book").is_error
