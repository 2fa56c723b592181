import pytest

from ariel.web.calls import doing, purpose, recipient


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


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("C04AB7T2M", "the channel C04AB7T2M"),
        ("442079460958@s.whatsapp.net", "+442079460958 on WhatsApp"),
        ("the thread kbhqfaec", "whoever can see the thread (kbhqfaec)"),
        *((same, same) for same in ("CARREFOUR", "the wine merchant", "44207946@s.whatsapp.net.example")),
    ],
)
def test_an_id_is_named_by_what_it_stands_for(typed, said):
    assert recipient(typed) == said
