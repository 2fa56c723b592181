import pytest

from ariel.web.calls import doing, purpose


@pytest.mark.parametrize(
    ("tool", "said"),
    [
        ("send_email", "send an email"),
        ("gmail_send_message", "send a message"),
        ("mcp__github__create_issue", "create an issue"),
        ("list-mail-messages", "list mail messages"),
        ("slack_reply_to_thread", "reply to a thread"),
        ("calendar_event_create", "create a calendar event"),
        ("browser_fill_form", "type into a web page"),
        ("WebFetch", "open a web address"),
        ("WebSearch", "search the web"),
        ("create_or_update_file", "create or update a file"),
        ("Bash", "run a command"),
        ("frobnicate_widgets", "use “frobnicate widgets”"),
    ],
)
def test_a_tool_is_named_by_what_it_does(tool, said):
    assert doing(tool) == purpose(tool) == said


@pytest.mark.parametrize("typed", ["booking", "send the e-mail", "Check in", "check-in", "iPhone"])
def test_a_purpose_in_words_is_left_alone(typed):
    assert purpose(typed) == typed
