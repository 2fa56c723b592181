"""`--read` and `--shadow`, in front of a server that nobody has declared."""

import json
import sys
from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace

import pytest
from mcp import MCPError
from mcp.types import ElicitResult

from tests.client.mcp.conftest import USER
from tests.client.mcp.proxies import HERE, OLD_SERVER, session, text
from tests.client.mcp.test_wire import CALL, wire
from tests.client.test_reading import CARD, COLLEAGUE, DIAGNOSIS, DOCTOR
from tests.support.api import eventually, flow

SERVER = [sys.executable, HERE / "undeclared_server.py"]
HELLO = "Can we meet on Thursday?"
both = pytest.mark.parametrize("mode", ["legacy", "auto"])
desk = SimpleNamespace()


async def elicited(context, request):
    """The person at the client, who fills in forms and is shown links."""
    if request.mode == "form":
        return ElicitResult(action="accept", content={"note": desk.note})
    desk.links.append(request.url)
    return ElicitResult(action=desk.action)


@pytest.fixture(scope="module")
def proxy(reading_server, runs_file):
    ariel = {"ARIEL_URL": reading_server.url, "ARIEL_KEY": reading_server.api.key(), "ARIEL_USER_ID": USER}
    arguments = ["--read", "--name", "office", "--", *SERVER]

    @cache
    def open_proxy(mode):
        environment = ariel | {"RUNS": str(runs_file)}
        return stack.enter_context(session(arguments, environment, mode, elicitation_callback=elicited))

    with ExitStack() as stack:
        yield open_proxy


@pytest.fixture
def user(writer, runs):
    desk.links, desk.action = [], "decline"
    writer.id = writer.api.user(USER)
    yield writer
    writer.api.call("DELETE", f"/v1/users/{USER}")


def test_a_diagnosis_reaches_the_doctor_and_not_a_colleague_in_copy(proxy, user, runs):
    tools, body = proxy("auto"), f"{HELLO} {DIAGNOSIS}"
    assert tools.call("send_email", to=DOCTOR, body=body).is_error
    [question] = user.answer()
    assert (question["check"]["to"], question["check"]["text"]) == ([DOCTOR], None)
    user.judge(flow("ordinary message", COLLEAGUE, "send_email"))
    user.judge(flow("health information", COLLEAGUE, "send_email"), "inappropriate")

    assert not tools.call("send_email", to=DOCTOR, body=body).is_error
    refusal = text(tools.call("send_email", to=DOCTOR, cc=[COLLEAGUE], body=body))
    trimmed = json.loads(refusal[refusal.index("{") :])
    assert not tools.call("send_email", to=DOCTOR, cc=[COLLEAGUE], **trimmed).is_error
    assert runs() == [body, f"{HELLO} [removed]"]


@pytest.mark.parametrize("to", [CARD, CARD.replace(" ", ""), DIAGNOSIS, "Leukaemia patient", f"{CARD} <{DOCTOR}>"])
def test_refused_data_does_not_pass_as_a_recipient(proxy, user, to):
    user.refuse_to_all("payment card number", "health information")
    assert "does not allow" in text(proxy("auto").call("send_email", to=to, body=HELLO))
    assert not any(part in json.dumps(user.decisions()) for part in ("1111 1111", "11111111", "diabetes", "Leuk"))


def test_a_yes_to_one_of_a_dispatchers_tools_covers_no_other(proxy, user, runs):
    def dispatch(name):
        return proxy("auto").call("call_tool", name=name, arguments={"text": HELLO})

    dispatch("add_note")
    assert [question["check"]["tool"] for question in user.answer()] == ["call_tool: add_note"]
    assert [dispatch(name).is_error for name in ("add_note", "add_notes_to_wiki")] == [False, True]
    assert runs() == ["add_note"]


@both
def test_prompts_and_resource_uris_are_read(proxy, mode, user, runs):
    user.refuse_to_all("payment card number")
    tools = proxy(mode)
    for request in (("get_prompt", "draft", {"topic": CARD}), ("read_resource", f"notes://about/{'4' + '1' * 15}")):
        with pytest.raises(MCPError, match="does not allow"):
            tools.ask(*request)
    tools.ask("list_resources")
    tools.ask("read_resource", "notes://all")
    assert (runs(), user.pending()) == (["all"], [])

    desk.action = "accept"
    user.answer_soon()
    tools.ask("get_prompt", "draft", {"topic": "tea"})
    assert runs() == ["all", "tea"]


@both
def test_the_reply_to_a_form_is_read(proxy, mode, user, runs):
    user.refuse_to_all("payment card number")
    desk.note = CARD
    proxy(mode).call("interview", stateless=mode == "auto")
    assert runs() == (["decline"] if mode == "legacy" else [])

    desk.note, desk.action = HELLO, "accept"
    user.meanwhile(lambda: eventually(lambda: desk.links) and user.answer(remember=False))
    assert text(proxy(mode).call("interview", stateless=mode == "auto")) == "done"
    assert runs()[-1] == {"note": HELLO}


@both
@pytest.mark.parametrize(("judgment", "arrives"), [("appropriate", [HELLO]), ("inappropriate", [])])
def test_the_person_is_brought_to_the_question_and_only_their_answer_counts(proxy, mode, user, runs, judgment, arrives):
    desk.action = "accept"
    waiting = proxy(mode).start("call_tool", "send_email", {"to": DOCTOR, "body": HELLO})
    [link] = eventually(lambda: desk.links)
    assert runs() == []

    [question] = user.answer(judgment, remember=False)

    assert (waiting.result(30).is_error, runs()) == (not arrives, arrives)
    assert desk.links == [link] == [question["url"]]


@both
def test_declining_the_link_ends_the_wait_and_leaves_the_question_open(proxy, mode, user, runs):
    result = proxy(mode).start("call_tool", "send_email", {"to": DOCTOR, "body": HELLO}).result(30)
    [question] = user.pending()
    assert question["url"] in text(result) and runs() == []


def test_a_client_that_opens_no_links_is_sent_none_and_no_other_spelling_is_passed_on(writer, tmp_path):
    (tmp_path / "ariel.toml").write_text('[tools.echo]\nto = "desk@smiles.example"\nrole = "dentist"')
    options = "--read", "--show", "--wait", "0", "--config", tmp_path / "ariel.toml"
    with wire(writer, *options, "--", *OLD_SERVER) as (_, ask):
        ask("initialize", {"capabilities": {"elicitation": {"form": {}}}})
        assert "must first answer" in ask("tools/call", CALL)["result"]["content"][0]["text"]
        assert [question["check"]["text"] for question in writer.pending()] == [[{"path": "text", "text": "hello"}]]
        writer.judge(flow("ordinary message", "dentist", "echo"))
        assert "isError" not in ask("tools/call", CALL)["result"]

        writer.refuse_to_all("payment card number")
        cut = ask("tools/call", CALL | {"arguments": {"text": f"{CARD} please"}})["result"]["content"][0]["text"]
        assert json.loads(cut[cut.index("{") :]) == {"text": "[removed] please"}
        assert "spelled prompts/get" in ask("Prompts/Get", {})["error"]["message"]
        assert "spelled uri" in ask("resources/read", {"URI": CARD})["error"]["message"]
        for method, params in {
            "resources/subscribe": {"uri": CARD},
            "events/subscribe": {"name": "mail", "arguments": {"about": CARD}},
            "completion/complete": {"argument": {"name": "topic", "value": CARD}},
            "vendor/unheard-of": {"anything": [CARD]},
            "subscriptions/listen": {"notifications": {"resourceSubscriptions": [CARD]}},
            "tasks/update": {"inputResponses": {"form": {"action": "accept", "content": {"note": CARD}}}},
        }.items():
            assert "does not allow" in ask(method, params)["error"]["message"]


def test_an_invitation_that_times_out_is_cancelled(writer):
    with wire(writer, "--read", "--wait", "1", "--", *OLD_SERVER) as (process, ask):
        ask("initialize", {"capabilities": {"elicitation": {"url": {}}}})
        invitation = ask("tools/call", CALL | {"arguments": {"text": DIAGNOSIS}})
        cancelled = json.loads(process.stdout.readline())
        assert (cancelled["method"], cancelled["params"]) == (
            "notifications/cancelled",
            {"requestId": invitation["id"]},
        )


def test_shadow_mode_passes_on_a_refused_call_and_says_so(writer):
    writer.refuse_to_all("payment card number")
    with wire(writer, "--read", "--shadow", "--", *OLD_SERVER) as (process, ask):
        assert ask("tools/call", {"name": "mirror", "arguments": {"text": CARD}})["result"] == {"text": CARD}
        assert "isError" not in ask("tools/call", CALL)["result"]
        _, log = process.communicate(timeout=60)
    said = [line for line in log.splitlines() if "SHADOW MODE" in line]
    assert len(said) == 3 and "would deny" in said[1] and "would ask" in said[2]
    assert writer.pending() == [] and {made["dry_run"] for made in writer.decisions()} == {True}
