"""What the pages say is what happens, on a phone, with a real server and its model."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import eventually
from tests.support.browser import chromium, violations
from tests.support.phone import Phone
from tests.support.process import Process, environment

DOCTOR, COLLEAGUE = "lee@clinic.example", "sam@acme.example"
ILL = "I have to cancel Saturday. I was diagnosed with asthma last week."
ANY = "any purpose"
NOTICE = "[role=status].notice"


@pytest.fixture(scope="module")
def site(tmp_path_factory, embedder):
    folder = tmp_path_factory.mktemp("stories")
    server = Process(["serve"], environment(f"sqlite:///{folder}/ariel.db", embeddings=True), folder / "log")
    with chromium() as browser:
        yield browser, server.ready()
    server.kill()


@pytest.fixture
def phone(site, request):
    phone = Phone(*site, request.node.name[:60], timezone_id="Pacific/Kiritimati")
    yield phone
    phone.page.close()


@pytest.fixture
def mailer(phone):
    phone.said("yes", "ordinary message", "anyone", ANY)
    return phone


def test_a_card_says_it_all_above_the_fold_in_plain_words(mailer):
    mailer.said("yes", "everything", "kim@post.example", ANY)
    mailer.said("yes", "health information", "kim@post.example", ANY)
    mailer.mails(f"{ILL} Write to me at me@home.example", DOCTOR, COLLEAGUE, "kim@post.example", show=True)

    card = mailer.open("/").text("article")

    assert all(each in card for each in ("Helper asks to send an email", DOCTOR, COLLEAGUE, "your health information"))
    assert "kim@" not in card and mailer.is_above_the_fold("Allow once") and mailer.is_above_the_fold("Refuse from")
    assert not re.search("send_email|ordinary message|in body|…@|very call", mailer.unfold().text())
    assert mailer.page.locator("[name=refuse]").count() == 2  # The sentence, and the address.
    assert violations(mailer.page) == []


def test_a_card_says_whom_it_is_about(mailer):
    mailer.mails("My sister was diagnosed with cancer and starts chemotherapy soon.", COLLEAGUE)
    mailer.open("/").sees("someone else\u2019s health information", within="article")


@pytest.mark.parametrize("button", ["Just for now", "From now on"])
def test_yes_to_the_doctor_and_no_to_the_colleague(mailer, button):
    mailer.mails(ILL, DOCTOR, COLLEAGUE)
    mailer.open("/").unfold().page.get_by_label(COLLEAGUE).press("Space")
    mailer.tap(button).tap("Do this")
    assert ("until" in mailer.text(NOTICE)) == (button == "Just for now")
    assert [mailer.mails(ILL, to)["decision"] for to in (DOCTOR, COLLEAGUE)] == ["allow", "deny"]


def test_that_is_not_health_data_and_undoing_it(mailer):
    mailer.mails(ILL, COLLEAGUE)
    mailer.open("/").tap("That is not health information").sees("even to someone whom you have refused").tap("Yes")
    assert mailer.mails(ILL, DOCTOR)["decision"] == "allow"
    mailer.tap("Undo")
    assert mailer.mails(ILL, DOCTOR)["decision"] == "escalate"

    mailer.open("/").tap("That is not health information").tap("Yes").open("/pins").tap("Ask about them again")
    assert mailer.mails(ILL, COLLEAGUE)["decision"] == "escalate"


def test_a_preview_and_its_notice_name_the_whole_call_that_is_released(mailer):
    mailer.said("yes", "phone number", "anyone", ANY)
    mailer.said("yes", "email address", DOCTOR, ANY)
    mailer.mails("Call +44 20 7946 0958 or write to me@home.example", DOCTOR, COLLEAGUE)
    question = mailer.asks("email address", COLLEAGUE, "keep in touch")["escalation"]["url"]

    mailer.open(question).tap("Allow from now on").choose("any_purpose", "true")

    whole = f"Helper send an email, giving your email address and your phone number to {DOCTOR} and {COLLEAGUE}"
    mailer.sees(f"It lets {whole}").tap("Allow from now on").sees(f"It let {whole}", within=NOTICE)


def test_nothing_says_that_ariel_allowed_a_mail_that_was_never_sent(mailer):
    mailer.said("no", "health information", COLLEAGUE, ANY)
    parts = mailer.mails(ILL, COLLEAGUE)["decisions"]
    allowed = next(each for each in parts if each["decision"] == "allow")
    assert mailer.open(f"/activity/{allowed['id']}").text("h1") == "Ariel refused this"
    assert "Allowed" not in mailer.open("/activity").sees("send an email, giving your diagnosis").text(".rows")
    assert "allowed" not in mailer.open("/").text().replace("not allow", "")


def test_from_now_on_fits_one_screen_and_widens_to_a_category_and_any_purpose(phone):
    phone.open(phone.asks("allergies", DOCTOR, "treatment")["escalation"]["url"]).tap("Allow from now on")
    phone.choose("category", "true").choose("any_purpose", "true")
    assert phone.is_above_the_fold("Allow from now on")
    phone.tap("Allow from now on")
    assert [phone.would("medications", to, "booking") for to in (DOCTOR, COLLEAGUE)] == ["allow", "escalate"]


def test_a_covered_or_declined_quick_question_is_not_asked_again(phone):
    phone.said("no", "everything", "anyone", "marketing")
    asked = []
    while "No, ask me" in phone.open("/start").text():
        asked.append(phone.text("h2"))
        phone.tap("No, ask me")
    assert len(asked) == len(set(asked)) == 4 and not re.search("marketing|role is known", " ".join(asked))
    offered = phone.api.call("GET", f"/v1/users/{phone.user}/questions")["flows"]
    assert offered and "deny" not in {phone.api.decide(phone.user, each, infer=False)["decision"] for each in offered}


def test_a_quick_question_from_a_stale_tab_asks_before_it_lifts_a_refusal(phone):
    while "No, ask me" in phone.open("/start").text():
        phone.tap("No, ask me")
    phone.said("no", "everything", "anyone", ANY)
    phone.tap("Allow").sees("Lift a refusal?", "anything with anyone").tap("Keep refusing")
    assert len(phone.api.items(f"/v1/users/{phone.user}/judgments")) == 1


def test_a_refusal_says_that_it_ends_another_agents_grant_and_can_spare_it(phone):
    other = phone.new_agent("Booker")
    phone.said("yes", "age", key_id=other["id"])
    phone.open(phone.asks("age")["escalation"]["url"]).tap("Refuse from now on").sees("only for Booker")
    phone.page.get_by_label("only for Booker").press("Space")
    phone.tap("Refuse from now on")
    assert (phone.would("age"), phone.would("age", agent=other)) == ("deny", "allow")


@pytest.mark.parametrize(
    "answers",
    [
        [("yes", "what the task needs", "anyone", ANY), ("no", "phone number", "anyone", ANY)],
        [("yes", "name", "hotel"), ("no", "everything", "hotel", ANY)],
        [("yes", "home address", "hotel"), ("no", "city", "hotel"), ("no", "everything", "hotel", ANY)],
        [("no", "city", "hotel"), ("yes", "home address", "hotel"), ("no", "postcode", "anyone", ANY)],
    ],
    ids=["needs", "stop", "stopped", "third"],
)
def test_these_are_no_contradiction(phone, answers):
    for each in answers:
        phone.said(*each)
    assert not re.search("Ariel allows the first|phone number|anything|city", phone.open("/contradictions").text())


def test_allowing_both_asks_first_and_is_undone(phone):
    phone.said("yes", "home address")
    phone.said("no", "city")
    phone.open("/contradictions").tap("Allow both").sees("Lift a refusal?")
    assert phone.would("city") == "deny"
    phone.tap("Yes, lift it").sees("It lifted your refusal", within=NOTICE)
    assert phone.would("city") == "allow"
    phone.tap("Undo")
    assert phone.would("city") == "deny"


def test_old_pages_say_what_holds_today(phone):
    asked = phone.asks("name", "hotel")
    phone.open("/").tap("Allow once").sees("15 minutes")
    phone.asks("name", "hotel")
    phone.page.reload()
    assert "15 minutes" not in phone.sees("has used that answer").text()

    phone.said("yes", "name", "hotel")
    phone.open(f"/activity/{asked['id']}").sees("Today Ariel would allow it")
    phone.said("no", "everything", "hotel", ANY)
    phone.open(f"/activity/{asked['id']}").sees("Today Ariel would refuse it")


def test_an_explanation_names_no_level(phone):
    for data_type in ("name", "email address", "phone number"):
        phone.said("yes", data_type, "hotel", "booking")
    eventually(lambda: phone.api.call("GET", f"/v1/users/{phone.user}/ontology")["up_to_date"])
    made = phone.asks("name", "restaurant", "booking")
    assert "level" not in phone.open(f"/activity/{made['id']}").sees("The answers behind it").text()


def test_a_contact_is_edited_and_that_is_undone(phone):
    phone.said("yes", "age", "friend", ANY)
    phone.open("/parties").fill(name="Mum and Dad", also="home@post.example").tap("Save")
    phone.tap("Edit").fill(role="friend").tap("Save").unfold().sees("Now allows", "home@post.example", within=NOTICE)
    assert phone.would("age", "home@post.example") == "allow"
    phone.tap("Undo").sees("Mum and Dad", within=".rows")
    assert phone.would("age", "home@post.example") == "escalate"


def test_an_address_that_moves_takes_its_refusal_along_and_spreads_it_to_nobody(phone):
    phone.knows("Ada", "a1@post.example", "x7@post.example")
    phone.knows("Bo", "b2@post.example")
    phone.said("yes", "age", "anyone", ANY)
    phone.said("no", "age", "Ada", ANY)
    phone.open("/parties").tap("Edit").fill(also="b2@post.example\nx7@post.example").tap("Save")
    assert [phone.would("age", f"{each}@post.example") for each in ("a1", "x7", "b2")] == ["deny", "deny", "allow"]
    phone.open("/answers").sees("so Ariel kept it")


def test_forget_in_a_stale_tab_changes_nothing_unseen(phone):
    phone.said("yes", "age")
    phone.open("/answers").said("no", "age")
    phone.tap("Forget").sees("has changed since")
    assert phone.would("age") == "deny"

    phone.said("yes", "name")
    phone.open("/answers").said("yes", "city")
    phone.tap("Forget").sees("nothing was done yet")
    assert phone.would("name") == "allow"


def test_settings_are_saved_together_and_undone(phone):
    def stored():
        settings = phone.api.call("GET", f"/v1/users/{phone.user}/settings")
        return settings["mode"], settings["contribute"]

    phone.open("/settings").api.user(phone.user, mode="paper")
    phone.tap("Save")
    assert stored() == ("paper", False)

    phone.api.user(phone.user, mode="balanced")
    phone.open("/settings")
    for label in "Careful", "Let my answers help others":
        phone.page.get_by_label(label).press("Space")
    phone.tap("Save")
    assert stored() == ("careful", True)
    phone.tap("Undo")
    assert stored() == ("balanced", False)


def test_a_company_is_one_entry_and_the_counts_agree(phone):
    phone.said("yes", "name", "anyone", ANY)
    for recipient in "KLM", "https://www.klm.com/book", "help@klm.com", "Klmfans Ltd":
        phone.asks("name", recipient)
    assert phone.open("/activity/recipients").page.locator("section").count() == 2
    phone.sees("3 times").tap("See each request", 1)
    assert phone.page.locator(".rows li").count() == 3
    phone.open("/activity").fill(text="klm.com").tap("Search")
    assert phone.page.locator(".rows li").count() == 3
    phone.open("/activity/recipients").tap("Stop sharing", 1).sees("Stopped since")
    assert [phone.would("name", each) for each in ("klm.nl", "help@klm.com")] == ["deny", "deny"]


def test_a_company_outside_the_directory_is_one_entry_and_a_person_is_another(phone):
    phone.said("yes", "name", "anyone", ANY)
    for recipient in "info@qx.example", "https://book.qx.example/a", "ana@post.example", "jon@post.example":
        phone.asks("name", recipient)
    assert phone.open("/activity/recipients").page.locator("section").count() == 3
    phone.sees("2 times").tap("See each request", 2)
    assert phone.page.locator(".rows li").count() == 2
    phone.open("/activity/recipients").tap("Stop sharing", 2).sees("Stopped since")
    assert [phone.would("name", each) for each in ("sales@qx.example", "ana@post.example")] == ["deny", "allow"]


def test_a_card_names_a_thread_by_its_readers(mailer):
    call = {
        "tool": "reply_to_thread",
        "server": {"name": "Chat (0123456789ab)"},
        "arguments": {"thread_id": "T1", "text": ILL},
    }
    mailer.api.call("POST", "/v1/checks", key=mailer.agent["key"], json={"user_id": mailer.user, **call})
    mailer.open("/").sees("reply to a thread in Chat", "whoever can see the thread", within="article")


def test_the_filters_know_every_agent_and_the_persons_own_days(phone):
    gone = phone.new_agent("Retired")
    made = phone.asks("name", agent=gone)
    phone.api.call("DELETE", f"/v1/keys/{gone['id']}")
    at = datetime.fromisoformat(made["created_at"]) + timedelta(hours=14)
    phone.open("/activity?outcome=allow").sees("Retired", within="[name=agent]")
    for day, found in (at.date(), 1), (at.date() - timedelta(days=1), 0):
        phone.open("/activity").unfold().fill(since=str(day), until=str(day)).tap("Filter")
        assert phone.page.locator(".rows li").count() == found and "Kiritimati" in phone.page.url


def test_always_ask_me_is_plain_and_the_ladders_are_advanced(phone):
    phone.said("yes", "everything", "anyone", ANY)
    assert "ladders" not in phone.text("header").lower()
    phone.open("/answers").tap("always ask about").fill(term="age").tap("Always ask me")
    assert phone.would("age") == "escalate"
    phone.tap("Undo")
    assert phone.would("age") == "allow"
    phone.tap("Undo")
    assert phone.would("age") == "escalate"
    phone.open("/answers").tap("Advanced").sees("My ladders")


def test_an_import_keeps_its_limits_and_what_is_left_of_it_can_be_deleted(phone, tmp_path):
    def held():
        return phone.api.request("GET", f"/v1/users/{phone.user}/export").text

    def bring(rows):
        (tmp_path / "a.csv").write_text(f"What,With,For,Answer,Until,Role\n{rows}")
        phone.open("/answers").unfold().page.set_input_files("[name=file]", tmp_path / "a.csv")
        phone.tap("See what").tap("Import")

    bring(f"age,Qx,booking,yes,31 Jan {datetime.now(UTC).year + 1},hotel\ndodo,Qx,booking,yes,2020-01-31,")
    [age] = phone.api.items(f"/v1/users/{phone.user}/judgments")
    assert (age["expires_at"][5:16], age["recipient_role"]) == ("01-31T10:00", "hotel")  # Midnight on Kiritimati.
    bring("canary,Qx,booking,yes,,")
    eventually(lambda: "canary" in phone.api.request("GET", f"/v1/users/{phone.user}/ontology").text)
    phone.tap("Undo").tap("delete them").sees("dodo")
    assert "canary" in held()
    phone.tap("Delete them for good")
    assert not re.search("canary|dodo", held()) and "age" in phone.open("/answers").text(".rows")


def test_an_error_is_on_its_form_and_an_error_page_has_a_way_back(phone):
    phone.open("/parties").fill(name="a@x.example, b@y.example", role="friend").tap("Save")
    phone.sees("must name one person", within="form.fields")
    assert phone.page.locator("[name=role]").input_value() == "friend"
    phone.open("/parties/0123").tap("Go back to Contacts").sees("Add a contact")
