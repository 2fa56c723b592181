"""Recipients and data that lie in several arguments, deep in them, or in objects."""

import json
from dataclasses import dataclass

import pytest
from pydantic import BaseModel

from ariel_client import Argument, Refused, StillWaiting
from tests.client.test_guard import asked, guard_of
from tests.support.api import flow

SAM, KIM = "sam@example.com", "kim@example.org"


class Party(BaseModel):
    email: str
    name: str | None = None
    note: str | None = None


@dataclass
class Letter:
    to: list


@pytest.mark.parametrize(
    ("to", "call"),
    [
        (["to", "cc", "bcc"], {"to": SAM, "cc": [], "bcc": [KIM]}),
        ("message.to", {"message": {"to": [SAM, KIM]}}),
        ("message.*", {"message": {"to": SAM, "cc": KIM}}),
        ("guests.email", {"guests": [{"email": SAM}, {"email": KIM}]}),
        ("to", {"to": [SAM, {"emailAddress": {"address": KIM, "name": "Kim"}}]}),
        ("to", {"to": {"work": SAM, "home": KIM}}),
        ("letter.to", {"letter": Letter([Party(email=SAM, name="Sam"), Party(email=KIM)])}),
        ("mail.to", {"mail.to": {SAM, KIM}}),
    ],
)
def test_a_refused_recipient_is_found_wherever_the_declaration_points(person, to, call):
    guard, call = guard_of(person, to=Argument(to)), call | {"phone": "555"}
    with pytest.raises(StillWaiting):
        guard.check("mail", call)
    assert (asked(person, "data_recipient"), asked(person)) == ([KIM, SAM], ["phone number"] * 2)
    person.answer()
    guard.check("mail", call)
    person.judge(flow("phone number", KIM), "inappropriate")
    with pytest.raises(Refused, match=KIM):
        guard.check("mail", call)


@pytest.mark.parametrize("cc", [7, [None], {"name": "Kim"}, [{"email": SAM}, {"id": 7}], {"email": 7}])
def test_an_unusable_recipient_is_not_skipped_for_a_usable_one(person, cc):
    person.judge(flow("phone number", SAM))
    with pytest.raises(Refused, match="to or cc"):
        guard_of(person, to=Argument(["to", "cc"])).check("mail", {"to": SAM, "cc": cc, "phone": "555"})


def test_what_a_recipients_object_holds_besides_is_asked_about(person):
    with pytest.raises(StillWaiting):
        guard_of(person, to=Argument("to")).check("mail", {"to": Party(email=SAM, note="I am ill")})
    assert asked(person) == ["mail.to"]


def test_a_url_too_long_for_a_recipient_loses_its_query(person):
    with pytest.raises(StillWaiting):
        guard_of(person, to=Argument("url")).check("get", {"url": f"https://example.com/a?{'q' * 600}", "phone": "5"})
    assert asked(person, "data_recipient") == ["https://example.com/a"]


def test_a_nested_declaration_covers_its_path_and_nothing_beside_it(person):
    person.judge(flow())
    person.judge(flow("name"), "inappropriate")
    sends = {"guests.phone": "phone number", "guests.name": "name"}

    @guard_of(person, sends=sends, not_personal="guests.seat")
    def book(guests): ...

    book([{"phone": "555", "name": "", "seat": 3}, {"phone": "556"}])
    with pytest.raises(Refused) as refusal:
        book([{"phone": "555"}, {"name": "Alex"}])
    assert refusal.value.arguments == ("guests.name",)
    for guests in ([{"phone": "555", "555-0199": None}], ["555-0199"], object()):
        with pytest.raises(StillWaiting):
            book(guests)
    assert set(asked(person)) == {"book.guests"}
    assert "555-0199" not in json.dumps(person.decisions())


def test_a_path_must_start_at_an_argument(person):
    with pytest.raises(ValueError, match=r"no argument named mesage\.to"):
        guard_of(person, sends={}, to=Argument(["to", "mesage.to"]))(lambda to, message: None)
    with pytest.raises(ValueError, match="Argument takes"):
        Argument([])
