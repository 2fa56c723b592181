"""What a guard asks, and when the tool runs."""

import asyncio
import inspect

import pytest
from pydantic import SecretStr

from ariel_client import Argument, Ariel, AsyncAriel, Guard, Refused, StillWaiting
from tests.support.api import eventually, flow

SENDS = {"phone": "phone number", "name": "name"}


def guard_of(person, kind=Ariel, **declared):
    declared = {"sends": SENDS, "to": "restaurant", "purpose": "table reservation", "wait": 0, **declared}
    return Guard(kind(person.url, person.key, person.id), **declared)


def asked(person, term="data_type"):
    return sorted(question["flow"][term] for question in person.pending())


@pytest.mark.parametrize("kind", [Ariel, AsyncAriel])
@pytest.mark.parametrize("style", ["plain", "async", "stream"])
def test_the_body_runs_only_when_all_is_allowed_with_either_client(person, kind, style):
    ran = []

    def plain(phone: str, name: str | None = None):
        ran.append(phone)

    async def awaited(phone: str, name: str | None = None):
        ran.append(phone)

    async def stream(phone: str, name: str | None = None):
        yield ran.append(phone)

    body = {"plain": plain, "async": awaited, "stream": stream}[style]
    tool = guard_of(person, kind)(body)

    async def drain(items):
        return [item async for item in items]

    def call(*arguments):
        result = tool(*arguments)
        return result and asyncio.run(drain(result) if style == "stream" else result)

    assert inspect.signature(tool) == inspect.signature(body)
    assert inspect.iscoroutinefunction(tool) == (style == "async")
    with pytest.raises(StillWaiting) as waiting:
        call("1")
    [question] = person.answer()
    assert waiting.value.links == (question["url"],) and question["url"] in str(waiting.value)
    person.judge(flow("name"), "inappropriate")
    with pytest.raises(Refused) as refusal:
        call("2", "Alex")
    assert refusal.value.arguments == ("name",)
    call("3")
    assert ran == ["3"]


def test_defaults_and_extra_arguments_are_asked_about_and_empty_ones_are_not(person):
    class Agent:
        @guard_of(person, not_personal=["guests"])
        def book(self, guests, *notes, phone="555-0100", name=None, comment="", **more):
            pytest.fail("it ran")

    with pytest.raises(StillWaiting):
        Agent().book(2, "window seat", smoker=False)
    assert asked(person) == ["book.notes", "book.smoker", "phone number"]


def test_a_keyword_cannot_hide_a_positional_argument_of_its_name(person):
    @guard_of(person)
    def book(phone, /, **more):
        pytest.fail("it ran")

    with pytest.raises(StillWaiting):
        book("555-0100", phone=None)


def test_no_declaration_or_name_hides_another_argument(person):
    @guard_of(person, not_personal="more")
    def book(**more): ...

    @guard_of(person, sends={}, not_personal="guests")
    def seat(guests, /, **more): ...

    @guard_of(person, sends={})
    def enrol(cls): ...

    book(time="19:00")
    for call in (lambda: book(phone="555"), lambda: seat(2, guests="555"), lambda: enrol("Year 4")):
        with pytest.raises(StillWaiting):
            call()
    assert asked(person) == ["enrol.cls", "phone number", "seat.more"]


def test_a_generator_is_checked_when_its_body_starts(person):
    @guard_of(person)
    def book(phone, name=None):
        yield phone

    person.judge(flow())
    early, late = book("1"), book("2")
    assert list(early) == ["1"]
    person.judge(flow(), "inappropriate")
    with pytest.raises(Refused):
        next(late)


def test_static_and_class_methods_stay_what_they_are(person):
    class Agent:
        @guard_of(person)
        @staticmethod
        def book(phone, name=None):
            return phone

        @guard_of(person)
        @classmethod
        def call(cls, phone, name=None):
            return phone

    person.judge(flow())
    assert (Agent().book("1"), Agent().call("2")) == ("1", "2")
    person.judge(flow(), "inappropriate")
    with pytest.raises(Refused):
        Agent().book("1")


def test_values_that_cannot_be_compared_share_no_one_time_yes(person):
    def check(phone):
        guard_of(person).check("book", {"phone": SecretStr(phone)}, call_id="call_1")

    with pytest.raises(StillWaiting):
        check("1")
    person.answer(remember=False)
    check("1")
    with pytest.raises(StillWaiting):
        check("2")


def test_a_recipient_is_asked_about_as_data_only_if_it_is_in_sends(person):
    call = {"url": "https://example.com/?phone=555"}
    guard_of(person, sends={}, to=Argument("url")).check("fetch", call)
    with pytest.raises(StillWaiting):
        guard_of(person, sends={"url": "web address"}, to=Argument("url")).check("fetch", call)
    assert (asked(person), asked(person, "data_recipient")) == (["web address"], ["https://example.com/"])


def test_an_undeclared_argument_is_never_inferred(person):
    person.judge(flow("home address"))
    guard = guard_of(person, sends={"city": "city"})
    guard.check("book", {"city": "Lisbon"})
    with pytest.raises(StillWaiting):
        guard.check("book", {"city": "Lisbon", "town": "Lisbon"})
    assert [(each["flow"]["data_type"], each["reason"]) for each in person.answer()] == [("book.town", "not_inferred")]
    guard.check("book", {"city": "Lisbon", "town": "Lisbon"})


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"sends": {"fone": "phone number"}}, "no argument named fone"),
        ({"to": Argument("whom")}, "no argument named whom"),
        ({"not_personal": "guests"}, "no argument named guests"),
        ({"not_personal": ["phone"]}, "both in sends and in not_personal: phone"),
        ({"sends": {"phone": []}}, "sends"),
        ({"purpose": " "}, "purpose"),
    ],
)
def test_a_wrong_declaration_fails_before_any_call(person, declared, cause):
    with pytest.raises(ValueError, match=cause):
        guard_of(person, **declared)(lambda phone, name: None)


def test_a_call_without_usable_recipients_is_refused_unasked(person):
    guard = guard_of(person, to=Argument("to"))
    many = [f"guest{number}@example.com" for number in range(101)]
    for to in [None, "", " \u200b", 7, [], ["bank", None], {"name": "bank"}, "a\nb", "\ud800x", "x" * 501, many]:
        with pytest.raises(Refused, match="Nothing was sent"):
            guard.check("mail", {"to": to, "phone": "555-0100"})
    with pytest.raises(Refused, match="argument to"):
        guard.check("mail", {})
    assert person.decisions() == []


def test_each_recipient_is_asked_about_each_data_type_once(person):
    guard = guard_of(person, sends={"card": ["name", "phone number"], "phone": "phone number"}, to=Argument("to"))
    call = {"to": ["a@example.com", "b@example.com", "A@example.com"], "card": "Alex, 555", "phone": "555"}
    with pytest.raises(StillWaiting):
        guard.check("mail", call)
    assert asked(person, "data_recipient") == ["a@example.com"] * 2 + ["b@example.com"] * 2
    person.answer(remember=False)
    guard.check("mail", call)


def test_a_refusal_does_not_wait_for_an_open_question_or_tell_the_history(person):
    person.judge(flow("city"), "inappropriate")
    person.key = person.api.key(user_id=person.id, evidence=True)
    guard = guard_of(person, sends={"address": "home address", "pet": "name of my pet"}, wait=600)
    with pytest.raises(Refused) as refusal:
        guard.check("book", {"address": "1 Example Road", "pet": "Rex"})
    assert refusal.value.arguments == ("address",)
    assert "address" in str(refusal.value) and "city" not in str(refusal.value)


@pytest.mark.parametrize("refused", ["name", "phone number"])
def test_a_no_to_any_question_ends_the_wait(person, refused, monkeypatch):
    monkeypatch.setattr("ariel_client.exchange.ROUND", 0.2)

    def refuse():
        [question] = [each for each in eventually(person.pending) if each["flow"]["data_type"] == refused]
        person.api.answer({"escalation": question}, "inappropriate", remember=False)

    person.meanwhile(refuse)
    with pytest.raises(Refused) as refusal:
        guard_of(person).check("book", {"phone": "555", "name": "Alex"}, wait=600)
    assert [SENDS[name] for name in refusal.value.arguments] == [refused]


def test_a_one_time_yes_is_kept_until_the_whole_call_is_allowed(person):
    guard = guard_of(person)
    with pytest.raises(StillWaiting):
        guard.check("book", {"phone": "555"})
    person.answer(remember=False)
    with pytest.raises(StillWaiting):
        guard.check("book", {"phone": "555", "name": "Alex"})
    guard.check("book", {"phone": "555"})
    with pytest.raises(StillWaiting):
        guard.check("book", {"phone": "555"})


@pytest.mark.parametrize("kind", [Ariel, AsyncAriel])
def test_a_waiting_check_leaves_the_loop_free(person, kind):
    async def scene():
        check = asyncio.create_task(guard_of(person, kind).acheck("book", {"phone": "555"}, wait=30))
        await asyncio.to_thread(eventually, person.pending)
        assert not check.done()
        person.answer()
        await check

    asyncio.run(scene())
