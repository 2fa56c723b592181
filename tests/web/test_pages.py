import html
import re
import signal
from pathlib import Path

import pytest

from ariel.services.ontologies.rebuild import rebuild_next
from tests.support.api import eventually, flow
from tests.support.pages import text

sqlite_only = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@sqlite_only
def test_an_agents_text_is_shown_for_what_it_is(api, person):
    odd = flow("<b>name</b>\u202e", "ba\u200bnk", data_subject="my son", data_sender="school\u3164")
    made = api.decide("u1", odd, key=api.key(name="<i>"), context={"<u>": {"task": "a\u2066b"}})
    question = f"/questions/{made['escalation']['id']}"
    for path in ("/", "/waiting", question, f"{question}/always/allow", "/activity", f"/activity/{made['id']}"):
        page = person.get(path)
        assert not re.search("<[bu]>|<i>|[\u202e\u200b\u2066\u3164]", page.text)
        assert all(part in text(page) for part in ("<b>name</b>[U+202E]", "ba[U+200B]nk", "my son", "school[U+3164]"))
    assert 'has not checked: <u>: {"task": "a[U+2066]b"}' in text(person.get("/"))


@sqlite_only
def test_a_question_that_other_answers_settled_can_still_be_answered(api, person):
    question = f"/questions/{api.decide('u1', flow('city'))['escalation']['id']}"
    api.judge("u1", flow("home address"))
    assert "Your other answers settled this, so Ariel allowed it" in text(person.get(question))

    person.post(question, judgment="inappropriate")

    assert api.decide("u1", flow("city"))["decision"] == "deny"
    assert "nothing was changed" in text(person.follow(person.post(question, judgment="appropriate")))


def test_answers_are_imported_paged_searched_changed_and_forgotten(api, person):
    rows = "".join(f"qx {number},shop,delivery,yes\n" for number in range(25))
    header = "data_type,data_recipient,transmission_principle,judgment\n"
    assert person.post("/answers/import", {"file": (header + rows + "a,b,c,maybe").encode()}).status_code == 422
    person.send_form(person.post("/answers/import", {"file": (header + rows).encode()}), charset="utf-8")
    older = re.search('rel="next" href="(.*?)"', person.get("/answers").text)[1]
    assert person.get(older).text.count("Forget") == 5
    assert person.get("/answers/export/csv").text.count("shop") == 25

    def found():
        page = person.follow(person.post("/answers", text="QX 17"))
        [action] = re.findall('action="(/answers/[0-9a-f]+)/change', page.text)
        return action

    person.post(f"{found()}/change", judgment="inappropriate")
    assert api.decide("u1", flow("qx 17", "shop", "delivery"))["decision"] == "deny"
    person.agree(person.post(f"{found()}/forget"))
    assert "None of your answers" in text(person.follow(person.post("/answers", text="qx 17")))


@sqlite_only
def test_a_bad_form_names_its_field_in_plain_speech(person):
    refused = person.post("/answers/add", judgment="appropriate", **flow(recipient="\u200b"))
    assert (refused.status_code, "With: must not be blank" in text(refused)) == (422, True)
    assert person.post("/pins", parameter="data_type", term="name", level="7").status_code == 422
    assert person.post("/start", flow="{", judgment="appropriate").status_code == 422
    assert person.post("/settings/erase", confirm="no").status_code == 422


@sqlite_only
def test_activity_is_filtered_and_ladders_are_compared(api, person):
    api.judge("u1", flow("name"))
    eventually(lambda: rebuild_next(api.runtime))
    api.judge("u1", flow("salary"), "inappropriate")
    eventually(lambda: rebuild_next(api.runtime))
    for data_type in ("name", "salary"):
        api.decide("u1", flow(data_type))

    refused = text(person.get("/activity?outcome=deny&why=&agent="))

    assert "salary" in refused and "name with" not in refused
    assert "salarynew, at" in text(person.get("/ladders/versions/1"))
    assert "Nothing has moved" in text(person.get("/ladders/versions/2"))


@sqlite_only
def test_settings_change_the_mode_and_make_agent_keys_only(api, person):
    for fields, conflicts in (({"conflicts": "on"}, "escalate"), ({}, "vote")):
        person.post("/settings", mode="careful", **fields)
        assert (
            api.call("GET", "/v1/users/u1")["settings"].items() >= {"mode": "careful", "conflicts": conflicts}.items()
        )
    key = re.search("<code>(.*)</code>", person.post("/settings/keys", name="helper").text)[1]
    assert api.decide("u1", flow(), key=key)["explanation"] is None
    assert person.post("/settings/keys", name="helper", role="user").status_code == 403


@sqlite_only
def test_settings_give_the_measured_figures(person):
    evaluation = (Path(__file__).parents[2] / "docs/evaluation.md").read_text()
    for mode in ("balanced", "careful", "paper"):
        wrong, decided = re.search(rf"^\| `{mode}` \|.* (\S+) \| (\S+) \|$", evaluation, re.M).groups()
        shown = re.search(rf'value="{mode}".*?Decides (\d+).*?about (\d+)', person.get("/settings").text, re.S)
        assert shown.groups() == (f"{float(decided):.0f}", f"{float(wrong):.0f}")


@sqlite_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
@pytest.mark.no_tables
def test_the_demo_ignores_the_settings_and_leaves_nothing(start, tmp_path, monkeypatch, stop):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    # Either half of a pair of settings would stop a process that read it.
    demo = start("demo", llm_model="unused", webhook_secret="unused").ready()
    link = eventually(lambda: re.search(r"Sign in: (\S+)", demo.output))[1]
    assert "a made-up example" in demo.api.http.get(link).text
    assert list(scratch.glob("*/ariel.db"))

    demo.child.send_signal(stop)

    assert demo.child.wait(60) == 0
    assert not list(scratch.glob("ariel-*")) and not (tmp_path / "ariel.db").exists()


@sqlite_only
def test_an_answers_scope_is_stated_for_a_kind_and_for_a_name(api, person):
    asked = (api.decide("u1", flow(recipient=each))["escalation"] for each in ("bank.example", "Chez Qx", "restaurant"))
    pages = (text(person.get(f"/questions/{each['id']}/always/allow")) for each in asked)
    scopes = [re.search("It covers (.*?), whatever", page)[1] for page in pages]
    assert scopes == ["everyone at bank.example", "whoever an agent calls Chez Qx", "any restaurant"]


@sqlite_only
def test_overturned_reviews_lead_to_reconfirming_in_the_inbox(api, person):
    for shop in ("shop", "hotel", "bank", "school"):
        api.judge("u1", flow("home address", shop))
        api.decide("u1", flow("city", shop))
    for action in re.findall('action="(/reviews/.*?)"', person.get("/").text)[:3]:
        person.post(action, judgment="inappropriate")
    inbox = person.get("/")
    assert "Give 5 more lasting answers" in text(inbox)

    offered = html.unescape(re.search('name="flow" value="(.*?)"', inbox.text)[1])
    person.post("/reconfirm", flow=offered, judgment="inappropriate")

    assert "Give 4 more lasting answers" in text(person.get("/"))


@sqlite_only
def test_settings_turn_contributing_on_and_the_community_off(api, person):
    def chosen():
        settings = api.call("GET", "/v1/users/u1/settings")
        return settings["contribute"], settings["use_community"]

    assert chosen() == (False, True)
    person.post("/settings", mode="careful", contribute="on")
    assert chosen() == (True, False)
    assert 'name="contribute" checked' in person.get("/settings").text
