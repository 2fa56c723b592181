"""The pages show what a file or a new answer would change before they store it."""

import json

import pytest

from ariel import limits
from tests.support.api import flow
from tests.support.pages import text

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

HEADER = "What,With,For,Answer\n"


def upload(person, content, encoding="utf-8"):
    return person.post("/answers/import", {"file": content.encode(encoding)})


def history(api):
    return api.items("/v1/users/u1/judgments?status=all&limit=500")


def test_a_file_is_shown_with_what_it_overturns_before_it_is_stored(api, person):
    api.judge("u1", flow("age", "shop", "offers"), "inappropriate")
    page = upload(person, HEADER + "age,shop,offers,yes\nname,<b>inn,stay,yes\nname,<b>inn,stay,no")
    assert len(history(api)) == 1
    assert "would replace 1 answer" in text(page)
    assert "Refuse Today: age with shop (offers) Allow The file: age with shop" in text(page)
    assert "Allow Earlier row: name with <b>inn (stay) Refuse Later row" in text(page)

    result = person.follow(person.send_form(page))
    assert api.decide("u1", flow("age", "shop", "offers"))["decision"] == "allow"
    person.undo(result)
    assert api.decide("u1", flow("age", "shop", "offers"))["decision"] == "deny"


def test_confirming_again_imports_nothing(api, person):
    page = upload(person, HEADER + "age,shop,offers,yes")
    for _ in range(2):
        assert person.send_form(page).status_code == 303
    assert len(history(api)) == 1

    api.judge("u1", flow("age", "shop", "offers"), "inappropriate")
    again = person.send_form(page, charset="utf-8", csrf=person.csrf)
    assert len(history(api)) == 2
    assert "nothing was imported now" in text(again) and "goes against your earlier answers" in text(again)


def test_a_file_that_is_not_unicode_is_refused_with_the_remedy(api, person):
    assert "save it as CSV in UTF-8" in text(upload(person, f"{HEADER}age,Crêperie,offers,no", "cp1252"))
    assert history(api) == []


def test_the_largest_file_survives_the_way_through_the_page(api, person):
    rows = HEADER.replace("\n", ",Notes\n") + f"name,hotel,booking,yes,{'x' * 100_000}\n" * 104
    page = upload(person, (rows + "age,hotel,booking,no,").ljust(limits.IMPORT_BYTES, "x"))
    assert "did not read these columns: Notes" in text(page)
    person.send_form(page)
    assert len(history(api)) == 105


def test_the_example_can_be_imported(person):
    page = upload(person, person.get("/answers/import/example").text)
    assert "Ariel read 3 answers" in text(page) and "date of birth about my child" in text(page)


def test_errors_use_the_words_of_the_page(person):
    for content, message in [
        ("What,For,Answer\n", "The first row: has no column for “With”"),
        (HEADER + "age,,offers,no", "Row 2, “With”: must be filled in"),
        (HEADER + "age,shop,offers,maybe", "Row 2, “Answer”: must be allow or refuse"),
        (json.dumps([{"flow": {"data_type": "age"}, "judgment": "appropriate"}]), "Answer 1, “With”: must be filled"),
        ("", "The file: is empty"),
    ]:
        page = upload(person, content)
        assert page.status_code == 422 and message in text(page)


def test_a_new_answer_shows_the_refusal_that_it_would_overturn(api, person):
    api.judge("u1", flow("phone number", "anyone", "any purpose"), "inappropriate")
    page = person.post("/answers/add", judgment="appropriate", **flow())
    assert len(history(api)) == 1
    assert "phone number with anyone (any purpose)" in text(page)
    assert person.send_form(page, judgment="appropriate").status_code == 303
    assert api.decide("u1", flow())["decision"] == "allow"

    own = api.judge("u1", flow("age"), "inappropriate")["id"]
    assert "Lift a refusal?" in text(person.post(f"/answers/{own}/change", judgment="appropriate"))
