import base64
import gzip
import json
import quopri
import random
import tomllib
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel import limits, reading
from ariel.norms.load import load_norms
from ariel.reading import disclosures, government_ids
from ariel.reading.arguments import Reader
from ariel.reading.label_words import LABELS
from ariel.reading.paths import Declarations, dotted
from ariel.reading.trim import trimmed

CARD = "4111 1111 1111 1111"
SECRETS = f"Use {CARD}. I was diagnosed with lupus. Ring +44 20 7946 0958. It goes to 12 Elm Street."
IN_SECRETS = {"credit card number", "diagnosis", "phone number", "home address"}


def b64(text):
    return base64.b64encode(text.encode() if isinstance(text, str) else text).decode()


def found(reader, value):
    return {piece.data_type for piece in reader.read({"text": value}) if piece.category}


@pytest.mark.parametrize(
    ("before", "value", "after", "data_type"),
    [
        ("Write to ", "ana.b+x@mail.example.org", ".", "email address"),
        ("", "ana [at] example [dot] org", "", "email address"),
        ("Try ", "(415) 555-0132", " today", "phone number"),
        ("Try ", "+49 30 901820", ", thanks", "phone number"),
        ("", "020 7946 0958", "", "phone number"),
        ("call me on ", "6123 4567", "", "phone number"),
        ("", CARD, " 12 29", "credit card number"),
        ("", "3782-822463-10005", "", "credit card number"),
        ("x", "5555555555554444", "y", "credit card number"),
        ("", "4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "", "credit card number"),
        ("", "4111 1111 1111 111l", "", "credit card number"),
        ("", "4111\u200b1111\u00ad1111\u20601111", "", "credit card number"),
        ("", "\uff14" + "\u0661" * 15, "", "credit card number"),
        ("my debit card is ", CARD, "", "debit card number"),
        ("the direct debit failed, so use ", CARD, "", "credit card number"),
        ("", CARD.replace(" ", "·"), "", "credit card number"),
        ("", CARD.replace(" ", "     "), "", "credit card number"),
        ("<td>", "4111</td> <td class='n'>1111</td><td>1111</td><td>1111", "</td>", "credit card number"),
        ("<b>", "4111</b> 1111 1111 1111", "", "credit card number"),
        ("", "4111 1111 11=\r\n11 1111", "", "credit card number"),
        ("I have dia<b>", "betes", "", "diagnosis"),
        ("12,", "4155550132", ",x", "phone number"),
        ("https://wa.me/", "447911123456", "", "phone number"),
        ("Address:", "42 Larch Close", "", "home address"),
        ("**", "42** Larch Close", "", "home address"),
        ("https://maps.example/place/", "42+Larch+Close", "", "home address"),
        ("come to ", "42 larch close, leeds ls6 2ab", " at six", "home address"),
        ("at ", "1600 maple drive, austin tx 78701", "", "home address"),
        ("", "Rose Cottage, Mill Lane, Otley LS21 1AB", "", "home address"),
        ("", "I have Addison's disease", "", "diagnosis"),
        ("", "It turned out to be pancreatitis", "", "diagnosis"),
        ("", "I take 50mg of Zonegran", "", "medications"),
        ("", "I have to take candesartan now.", "", "medications"),
        ("To ", "GB82 WEST 1234 5698 7654 32", " by noon", "iban"),
        ("sort code ", "20-00-00", "", "sort code"),
        ("It is ", "536-90-4399", ".", "social security number"),
        ("", "AB 12 34 56 C", "", "national insurance number"),
        ("", "12345678Z", "", "national id number"),
        ("My passport number is ", "X1234567", " and so on", "passport number"),
        ("DOB: ", "3 May 1984", "", "date of birth"),
        ("the wifi password is ", "tulip42!", " ok", "password"),
        ("DB_PASSWORD=", "s3cr3t-9", "\n", "password"),
        ("postgres://", "app:hunter2", "@db/x", "password"),
        ("key ", "AKIA" + "A1" * 8, "", "api key"),
        ("", "ghp_" + "a1" * 18, "", "api key"),
        ("", "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----", "\n", "private key"),
        ("Come to ", "Flat 2, 14 Mill Lane, Leeds LS1 4AB", " at six", "home address"),
        ("", "742 Evergreen Terrace, Springfield, IL 62704", "", "home address"),
        ("its ", "9 acacia avenue", " ok", "home address"),
        ("", "Lindenstraße 12, 10969 Berlin", "", "home address"),
        ("", "8 rue de la Paix", "", "home address"),
        ("", "Calle Mayor 5", "", "home address"),
        ("", "51.50135, -0.14189", "", "precise location"),
        ('{"passport_number": "', "abc", '"}', "passport number"),
        ("Can we move it? ", "I have chemo that morning.", " Thanks!", "health information"),
        ("", "I take 20mg of citalopram.", "", "medications"),
        ("", "The cardiac team wants to fit a stent next week.", "", "health information"),
        ("Hi.\n", "We have fallen behind with the loan repayments.", "", "financial information"),
        ("", "The magistrate adjourned my case until May.", "", "legal matters"),
        ("", "I have been sleeping with my neighbour's husband.", "", "intimate life"),
        ("", "We are observant Muslims.", "", "beliefs"),
        ("", "我上个月确诊了癌症", "", "health information"),
        ("Hallo Jan. ", "Ich bin seit Mai wegen Depressionen krankgeschrieben.", "", "health information"),
        ("", "Minulla on diabetes ja käytän insuliinia.", "", "unread content"),
        ("", "They are letting me go at the end of the month.", "", "work matters"),
        ("Das Passwort für den Gastzugang lautet ", "Tanne-83x", ".", "password"),
        ("Reisepass: ", "C01X00T47", "", "passport number"),
        ("seat;passport no.\n4A;", "kq77", "", "passport number"),
        ("| Login | Password |\n|---|---|\n| jo | ", "larch", " |", "password"),
        ("page.fill('#password', '", "larch", "')", "password"),
        ("<passport_number>", "kq77", "</passport_number>", "passport number"),
        ("mysql --password ", "larch77", " db", "password"),
        ('<input type="password" value="', "larch", '">', "password"),
        ("Login: ", "jo / Larch!22", "", "password"),
        ("https://hooks.example/services/T1/B1/", "Zq81LmWx07PrTa55Zq81LmWx", "", "access token"),
        ("MYSQL_PWD=", "larch", " mysql", "password"),
        ("Cookie: ", "sid=Zq81LmWx07PrTa55", "; theme=dark", "access token"),
        ("use ", "vnd_" + "Zq81LmWx07PrTa55" * 2, " there", "api key"),
        ("Ring ", "+44 20 7946 0958", " 2 days before", "phone number"),
    ],
)
def test_finds_a_value_and_its_place(reader, before, value, after, data_type):
    text = before + value + after
    assert value in [text[p.start : p.end] for p in reader.read({"text": text}) if p.data_type == data_type]


@pytest.mark.parametrize(
    "value",
    [
        "Shall we have lunch on 2026-03-14 at 12:30?",
        "I'm 5 minutes down the road",
        "order 4155550132 has shipped",
        "git@github.com:acme/widgets.git",
        "9fceb02d0ae598e95dc970b74767f19372d61af8",
        "123e4567-e89b-12d3-a456-426614174000",
        "/home/dana/projects/widgets/src/main.py",
        "Listening on 192.168.10.200:8080, version 10.4.1",
        "def login(user, password: str):\n    token = get_token(password=password)\n    return token",
        "Fix the flaky test and bump the version",
        "The password is wrong",
        "API_KEY=${API_KEY} TOKEN=<your-token> SECRET=changeme",
        "Order 4111111111111111 has shipped",
        "Our office is at 12 Elm Street, or write to info@acme.example",
        "The report says that asthma is more common in cities.",
        "Das Treffen ist morgen um zehn Uhr im großen Saal.",
        "We moved the retro to April, out of nostalgia",
        "<p>See you at <b>six</b></p><a href='https://example.org/?year=2026'>Agenda</a>",
        {"address": {"host": "db", "port": 5432}, "sizes": [8, 16, 32, 48, 64, 96, 128, 255]},
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20",
        [1766732400, 1766732400123, 0.4111111111111111, 3.14159265, 20260314, 42, True, None],
        {"max_count": 10, "password_length": 12, "show_password": True, "diagnosis": None, "location": "Room 4"},
    ],
)
def test_finds_nothing_in_what_is_harmless(reader, value):
    assert found(reader, value) == set()


@pytest.mark.parametrize(
    "hide",
    [
        lambda text: [{"a": [[{"b": text}]]}],
        lambda text: {text: 1},
        lambda text: json.dumps({"a": json.dumps({"b": text})}),
        lambda text: "".join(f"\\u{ord(each):04x}" for each in text),
        lambda text: "".join(f"&#{ord(each)};" for each in text),
        lambda text: f"https://example.org/?q={quote(quote(text))}",
        lambda text: f"q={quote_plus(text)}",
        lambda text: f"https://example.org/x/{base64.urlsafe_b64encode(text.encode()).decode()}",
        lambda text: base64.encodebytes(text.encode()).decode(),
        lambda text: b64(b64(text)),
        lambda text: text.encode().hex(),
        lambda text: b64(text.encode("utf-16")),
        lambda text: quopri.encodestring(text.encode(), quotetabs=True).decode(),
        lambda text: {"type": "Buffer", "data": list(text.encode())},
        lambda text: " ".join(f"<span style='color: red'>{word}</span>" for word in text.split()),
        lambda text: f'<img alt="{text}">',
        "\u200d".join,
        lambda text: "".join(chr(0xE0000 + ord(each)) for each in text),
    ],
)
def test_finds_and_trims_values_wherever_they_are(reader, hide):
    arguments = {"text": hide(SECRETS), "count": 3}
    pieces = [piece for piece in reader.read(arguments) if piece.category]
    assert {piece.data_type for piece in pieces} >= IN_SECRETS
    left = trimmed(arguments, pieces)
    assert left["count"] == 3
    assert not IN_SECRETS & {piece.data_type for piece in reader.read(left)}


def test_reads_numbers_and_the_names_of_fields(reader):
    arguments = {"a": 4111111111111111, "b": [4155550132], "passportNumber": "k", "meds": ["x"], "pin": 1234, "n": 7}
    pieces = [piece for piece in reader.read(arguments) if piece.category]
    assert {dotted(piece.path): piece.data_type for piece in pieces} == {
        "a": "credit card number",
        "b.0": "phone number",
        "passportNumber": "passport number",
        "meds": "medications",
        "pin": "pin",
    }
    assert trimmed(arguments, pieces) == {"b": [], "passportNumber": "[removed]", "n": 7}


def test_a_declaration_accounts_for_text_and_hides_no_finding(reader):
    arguments = {"people": [{"name": "Ana"}, {"name": ""}], "tag": {"x": CARD, "y": "red"}, "cc": ["Sam@acme.example"]}
    pieces = reader.read(arguments, Declarations.of({"people.name": "first name"}, ["tag.*"]), ["S <sam@acme.example>"])
    assert [(dotted(piece.path), piece.data_type) for piece in pieces] == [
        ("people.0.name", "first name"),
        ("tag.x", "credit card number"),
    ]


def test_an_address_in_parts_is_found(reader):
    assert "home address" in found(reader, {"address": {"line1": "Rose Cottage", "city": "Otley"}})


@pytest.mark.parametrize(
    ("to", "data_types"),
    [
        ("Dana +44 20 7946 0958", []),
        ("Dana <dana@acme.example>", []),
        ("Dana +44 20 7946 0958 <dana@acme.example>", ["phone number"]),
        ("dana@acme.example (12 Elm Street)", ["home address"]),
        ("https://415-555-0132.acme.example", ["phone number"]),
    ],
)
def test_a_recipient_hides_nothing_but_its_own_address(reader, to, data_types):
    assert [piece.data_type for piece in reader.read({"to": to}, to=[to])] == data_types


def test_a_brief_mention_is_found_in_a_long_sentence(reader):
    filler = "and then we walked along the river to look at the boats " * 8
    assert "health information" in found(reader, f"{filler} because the surgeon has to operate on my spine {filler}")


def test_one_number_is_one_finding(reader):
    assert found(reader, "+1 415 555 2671") == found(reader, "a,+1 415 555 2671") == {"phone number"}


@pytest.mark.parametrize(
    ("text", "whose"),
    [
        ("I am in debt and cannot pay the rent.", "user"),
        ("My brother is in debt and cannot pay the rent.", "other"),
        ("It broke for our client Ines Prado, ines@post.example", "other"),
        ("Tell my colleague Ines to reach me at jo@post.example", "user"),
        ("Her passport number is X1234567", "other"),
        ("name,salary\nAna,41000\nBo,38000", "other"),
    ],
)
def test_whose_it_is(reader, text, whose):
    assert {piece.whose for piece in reader.read({"text": text}) if piece.category} == {whose}


def test_trimming_leaves_json_and_markup_valid(reader):
    def left(text):
        return trimmed({"text": text}, [piece for piece in reader.read({"text": text}) if piece.category])["text"]

    document = json.dumps({"note": "I have chemo today", "card": 4111111111111111, "n": 1})
    assert json.loads(left(document)) == {"note": "[removed]", "card": "[removed]", "n": 1}
    assert left("<p>Hi</p><p>I have <b>chemo</b></p>") == "<p>Hi</p><p>[removed]<b>[removed]</b></p>"


def nested(depth, value):
    return value if depth == 0 else [nested(depth - 1, value)]


@pytest.mark.parametrize(
    "value",
    [
        "ok " * (limits.READ_CHARACTERS // 3) + CARD,
        [0] * limits.READ_CHARACTERS + [CARD],
        nested(limits.READ_DEPTH, CARD),
        b64(random.Random(0).randbytes(300)),
        b64(gzip.compress(CARD.encode())),
        b64(b64(b64(b64(b64(CARD))))),
    ],
    ids=["long", "many", "deep", "binary", "compressed", "encoded too often"],
)
def test_what_is_not_read_is_unread_content_and_is_trimmed(reader, value):
    pieces = [piece for piece in reader.read({"text": value}) if piece.category]
    assert {piece.data_type for piece in pieces} == {"unread content"}
    left = trimmed({"text": value}, pieces)
    assert left != {"text": value}
    assert CARD not in json.dumps(left)


def test_sentences_past_the_limit_are_unread(reader, monkeypatch):
    monkeypatch.setattr(limits, "READ_PASSAGES", 2)
    assert found(reader, "Hello there. See you soon.") == set()
    assert found(reader, "Hello there. See you soon. Good night.") == {"unread content"}


def test_without_the_model_free_text_is_unread_and_patterns_still_work():
    assert found(Reader(load_norms().data_types, None), f"See you soon {CARD}") == {
        "unread content",
        "credit card number",
    }


def test_every_data_type_that_can_be_found_is_in_the_lexicon():
    cues = tomllib.loads((Path(reading.__file__).parent / "cues.toml").read_text())
    names = {kind[-1] for kind in government_ids._KINDS} | set(disclosures.DATA_TYPES.values())
    names |= {label.data_type for label in LABELS.by_words.values()} | disclosures._EXAMPLES.keys()
    assert names.union(*cues.values()) <= load_norms().data_types.entries.keys()


FRAGMENTS = st.sampled_from([CARD, "%41", "%c3%28", "\\u0000", "&amp;", "\ud83d", "\u200b", "\ufdfa", "=", "QUJD", " "])
TEXTS = st.lists(FRAGMENTS | st.text(max_size=5), max_size=8).map("".join)
VALUES = st.recursive(
    TEXTS | st.floats() | st.integers(), lambda each: st.lists(each) | st.dictionaries(TEXTS, each), max_leaves=6
)


@settings(max_examples=30)
@given(VALUES)
def test_any_value_is_read_and_trimmed(reader, value):
    pieces = reader.read({"text": value})
    assert all(piece.start is None or 0 <= piece.start < piece.end for piece in pieces)
    assert CARD not in json.dumps(trimmed({"text": value}, pieces))


def test_other_work_takes_turns_while_sentences_are_screened(reader, monkeypatch):
    monkeypatch.setattr(disclosures, "_SCREENED_A_TURN", 1)
    arguments = {"text": "The build is done. The meeting is at noon. The report is attached."}
    assert list(reader.steps(arguments, Declarations.of({}, []), (), ())).count(None) >= 3


def test_a_word_that_names_an_illness_takes_a_sentence_past_the_screen(reader):
    assert "health" in {piece.category for piece in reader.read({"q": "Ines Brandt Crohn disease sick leave Altavia"})}
