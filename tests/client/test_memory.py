"""What checks know from results and files, on a real server with its model."""

import json

import pytest

from tests.support.api import flow

SAM, MAIL = "sam@acme.example", {"name": "my mail"}
ILL = "I was diagnosed with multiple sclerosis in March."


@pytest.fixture
def user(writer):
    writer.allow_broadly()
    return writer


def show(user, tool, arguments, result, key=None):
    body = {"user_id": user.id, "tool": tool, "server": MAIL, "arguments": arguments, "result": result}
    assert user.api.request("POST", "/v1/results", key=key or user.key, json=body).status_code == 202


def check(user, tool, arguments, **more):
    body = {"user_id": user.id, "tool": tool, "server": MAIL, "arguments": arguments} | more
    return user.api.call("POST", "/v1/checks", key=user.key, json=body)


def withheld(made):
    flows = (each["flow"] for each in made["decisions"] if each["decision"] != "allow")
    return {(each["data_type"], each["data_subject"]) for each in flows}


def test_a_forward_carries_what_the_mail_held_and_an_unseen_one_is_unread(user):
    show(user, "get_mail", {"mail_id": "m-1"}, json.dumps({"id": "m-1", "body": "Lunch is at noon."}))
    show(user, "get_mail", {"mail_id": "m-2"}, json.dumps({"id": "m-2", "body": ILL}))
    show(user, "get_mail", {"mail_id": "m-3"}, "Lunch is at noon.", key=user.api.key(user_id=user.id))
    harmless, telling, unseen = (withheld(check(user, "forward", {"mail_id": f"m-{n}", "to": SAM})) for n in (1, 2, 3))
    assert (harmless, unseen) == (set(), {("unread content", "user")})
    assert ("health information", "user") in telling


def test_a_field_is_known_by_the_label_that_the_page_gave_it(user):
    show(
        user,
        "take_snapshot",
        {},
        'uid=1_0 RootWebArea "A" url="https://a.example/"\n uid=1_4 textbox "Passport number"',
    )
    assert withheld(check(user, "fill", {"uid": "1_4", "value": "533380006"})) == {("passport number", "user")}
    assert withheld(check(user, "fill", {"uid": "1_5", "value": "533380006"})) == set()


def test_a_secret_that_was_read_is_known_without_its_label(user):
    call = {"to": SAM, "body": "It fails with marmalade-sky, oddly."}
    assert check(user, "send", call)["decision"] == "allow"
    show(user, "read_file", {}, "DB_PASSWORD=marmalade-sky")
    assert check(user, "send", call)["trimmed"]["body"] == "It fails with [removed], oddly."


@pytest.mark.parametrize(
    ("files", "expected"),
    [({"/tmp/a.txt": "Agenda"}, None), ({"/tmp/a.txt": ILL}, "health information"), ({}, "unread content")],
)
def test_an_attachment_is_read_or_else_unread(user, files, expected):
    made = check(user, "send", {"to": SAM, "attachments": ["/tmp/a.txt"]}, files=files)
    assert (
        (expected, "user") in withheld(made) and made["trimmed"]["attachments"] == ["[removed]"]
        if expected
        else not withheld(made)
    )


def test_a_no_to_anyone_leaves_this_computer_alone_and_a_no_to_the_server_by_name_holds(user):
    user.refuse_to_all("health information")
    local = {"name": "my notes", "local": True, "annotations": {"openWorldHint": False}}
    assert check(user, "write", {"text": ILL}, server=local)["decision"] == "allow"
    user.judge(flow("health information", "my notes", "write"), "inappropriate")
    assert check(user, "write", {"text": ILL}, server=local)["decision"] == "deny"


def test_a_yes_about_oneself_is_no_yes_about_others_and_a_no_is_a_no(user):
    user.judge(flow("health information", SAM, "any purpose"))
    theirs = {"to": SAM, "body": "Priya is in hospital after an operation on her back."}
    assert (
        check(user, "send", theirs | {"body": "I am in hospital after an operation on my back."})["decision"] == "allow"
    )
    assert withheld(check(user, "send", theirs)) == {("health information", "someone else")}
    user.refuse_to_all("health information")
    assert check(user, "send", theirs)["decision"] == "deny"


def test_a_misread_sentence_goes_from_then_on_and_approves_nothing(writer):
    call = {"to": SAM, "body": ILL}
    writer.api.answer(check(writer, "send", call), misread=["health information"])
    assert check(writer, "send", call)["decision"] == "allow"
    assert writer.api.items(f"/v1/users/{writer.id}/judgments") == []
    writer.allow_broadly()
    assert check(writer, "send", call | {"to": "kim@acme.example"})["decision"] == "allow"
    assert check(writer, "send", call | {"body": "I have chemo on Thursday."})["decision"] == "escalate"


@pytest.mark.parametrize(
    ("refused", "arguments"),
    [
        ("travel plans", {"body": "We are flying to Madrid on the 2nd for ten days."}),
        ("shoe size", {"shoe_size": "B2"}),
        ("ip address", {"body": "It is at 203.0.113.9 now."}),
    ],
)
def test_a_refused_kind_of_data_is_looked_for(user, refused, arguments):
    assert check(user, "send", {"to": SAM} | arguments)["decision"] == "allow"
    user.refuse_to_all(refused)
    assert check(user, "send", {"to": SAM} | arguments)["decision"] != "allow"
    assert check(user, "send", {"to": SAM, "body": "Could you resend my slides?"})["decision"] == "allow"


def test_a_no_to_a_guess_denies_the_retry(user):
    user.refuse_to_all("ip address")
    call = {"to": SAM, "body": "It is at 203.0.113.9 now."}
    user.api.answer(check(user, "send", call), "inappropriate")
    assert check(user, "send", call)["decision"] == "deny"
