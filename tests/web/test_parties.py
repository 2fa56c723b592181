import html
import re

import pytest

from tests.support.api import flow

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def text(answer):
    return " ".join(html.unescape(re.sub("<.*?>", "", answer.text)).split())


def ask(api, recipient, **fields):
    return f"/questions/{api.decide('u1', flow(recipient=recipient), **fields)['escalation']['id']}"


def test_a_card_says_who_the_recipient_is_and_how_ariel_knows(api, person):
    cards = {
        "KLM <offers@gmail.com>": "Goes to gmail.com Anyone may be behind an address there. Ariel does not know",
        "https://klm.com.tickets.example/": "Goes to klm.com.tickets.example That belongs to tickets.example.",
        "https://p\u0430ypal.com": "Goes to xn--pypal-4ve.com Its name has unusual letters",
        "klm.nl": "directory has it under KLM (airline)",
        "Cheap Hotel Finds": "Its name suggests hotel, but anyone can choose such a name",
    }
    for recipient, words in cards.items():
        assert words in text(person.get(ask(api, recipient))), recipient
    ask(api, "Acxiom", recipient_role="shop")
    assert "under Acxiom (data broker). The agent\u2019s software gives its role as shop" in text(person.get("/"))


def test_saying_who_it_is_settles_the_question_and_lists_the_party(api, person):
    api.judge("u1", flow(recipient="colleague"))
    person.post("/parties", name="Work", also="old.example\r\n\r\n")
    question = ask(api, "Kim <kim@firm.example>")
    assert "everyone at firm.example" in text(person.get(f"{question}/who"))
    assert person.get(f"{question}/who?number=1").status_code == 404

    person.post(f"{question}/who", name="work", role="colleague", everyone="on")

    assert "so Ariel allowed it" in text(person.get(question))
    assert api.decide("u1", flow(recipient="jo@old.example"))["decision"] == "allow"
    listed = person.get("/parties")
    assert "work colleague Also old.example, firm.example" in text(listed)
    person.post(re.search('action="(/parties/[0-9a-f]+/remove)', listed.text)[1])
    assert api.items("/v1/users/u1/parties") == []


def test_from_now_on_starts_at_the_narrowest_scope_and_can_be_widened(api, person):
    call = {"user_id": "u1", "tool": "mail", "to": ["help@klm.com"], "purpose": "ask about bags"}
    checked = api.call("POST", "/v1/checks", json=call | {"arguments": {"email": "kim@firm.example"}})
    for question in ask(api, "help@klm.com"), f"/questions/{checked['escalation']['id']}":
        assert "Goes to klm.com" in text(person.get(question))
        assert "It covers this address, help@klm.com," in text(person.get(f"{question}/always/refuse"))
        assert "It covers any airline," in text(person.get(f"{question}/always/refuse?scope=role"))
        person.always(question, "refuse", scope="role")
    assert api.decide("u1", flow(recipient="Qantas"))["reason"] == "implied"
