"""Which data a role needs for a kind of purpose, and an operator's own rows."""

import re
from pathlib import Path
from typing import get_args

import pytest

from ariel.errors import Invalid
from ariel.norms.load import load_norms
from ariel.terms.purposes import Kind

NORMS = load_norms()
KINDS = [None, *get_args(Kind)]
ACCEPTED = {"+": {"needed"}, "~": {"related", "unrelated"}, "-": {"unrelated"}}
TASKS = Path(__file__).with_name("needs_cases.txt").read_text(encoding="utf-8").split("\n\n")[1:]


def need(role, kind, typed, norms=NORMS):
    return norms.needs.of(role and norms.roles.name(role), kind, norms.data_types.read(norms.data_types.name(typed)))


@pytest.fixture
def with_own(tmp_path):
    def load(text):
        (tmp_path / "own.toml").write_text(text, encoding="utf-8")
        return load_norms(tmp_path / "own.toml")

    return load


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.splitlines()[0])
def test_what_a_task_needs(task):
    heading, *lines = task.splitlines()
    role, kind = heading.split(" | ")
    cases = [(typed, line[0]) for line in lines for typed in line[2:].split("; ")]
    answers = {typed: need(role, None if kind == "none" else kind, typed) for typed, _ in cases}
    assert {typed: answers[typed] for typed, mark in cases if answers[typed] not in ACCEPTED[mark]} == {}


def test_a_part_of_needed_data_is_needed_and_a_whole_is_not():
    assert [need("restaurant", "booking", data) for data in ("first name", "full name")] == ["needed", "needed"]
    assert need("restaurant", "booking", "birth certificate") == "unrelated"


def test_a_list_is_as_needed_as_its_least_needed_member():
    assert need("hotel", "booking", "name and email address") == "needed"
    assert need("hotel", "booking", "name and passport number") == "related"
    assert need("hotel", "booking", "name, passport number and salary") == "unrelated"
    assert need("hotel", "booking", "name and zq7") == "related"


def test_a_role_has_the_needs_of_its_wider_roles_and_not_of_its_narrower():
    assert need("orthodontist", "care", "date of birth") == need("orthodontist", "care", "dental records") == "needed"
    assert need("healthcare provider", "care", "dental records") == "related"


@pytest.mark.parametrize("role", [None, "zq7", "advertiser", "everyone"])
def test_without_a_role_that_has_needs_data_is_related_by_the_kind_alone(role):
    assert need(role, "delivery", "shipping address") == need(role, "delivery", "ordinary message") == "related"
    assert need(role, "delivery", "salary") == need(role, None, "shipping address") == "unrelated"


def test_without_a_kind_only_what_nearly_every_task_needs_is_needed():
    assert need("airline", None, "full name") == "needed"
    assert need("airline", None, "passport number") == "related"


def test_data_of_a_roles_business_is_not_needed_outside_it():
    assert need("doctor", "entertainment", "symptoms") == "related"


def test_no_task_needs_a_secret_or_what_is_someone_elses():
    entries = NORMS.data_types.entries
    never = ["unread content", "everything", "what the task needs", "emergency contact", "spouse's name", "contacts"]
    never += ["child's name", "recipient address", "location history", "sexual orientation", "political views"]
    readings = [NORMS.data_types.read(NORMS.data_types.name(name)) for name in never]
    readings += [entry for entry in entries.values() if "credentials" in entry.concerns]
    for role in NORMS.roles.entries:
        for kind in KINDS[:: 1 if NORMS.roles.entries[role].topic in ("finance", "home") else 6]:
            assert [data.members for data in readings if NORMS.needs.of(role, kind, data) == "needed"] == []


def test_outsiders_need_nothing():
    outsiders = [name for name, role in NORMS.roles.entries.items() if role.topic in ("outsiders", "former")]
    assert {need(role, kind, "ordinary message") for role in outsiders for kind in KINDS} == {"related"}


def test_the_manuals_example_adds_a_row(with_own):
    manual = (Path(__file__).parents[2] / "docs/norms.md").read_text(encoding="utf-8")
    own = with_own(re.search(r"```toml\n(\[bundles\].*?)```", manual, re.S)[1])
    assert need("executive assistant", "booking", "passport number") == "related"
    assert need("executive assistant", "booking", "passport number", own) == "needed"
    assert need("executive assistant", "support", "passport number", own) == "related"
    assert need("executive assistant", "support", "cost centre", own) == "needed"
    assert own.digest != NORMS.digest


def test_an_operator_removes_a_row_and_makes_a_secret_of_needed_data(with_own):
    own = with_own("""
        [data_type.own]
        "loyalty number" = { level = 6, family = "credentials" }
        [needs."crossing borders"]
        roles = []
    """)
    for data in "passport number", "loyalty number":
        assert need("airline", "booking", data) == "needed"
        assert need("airline", "booking", data, own) != "needed"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('roles = ["zq7"]', "“zq7”, which is not the name of a role"),
        ('roles = ["bank"]\nusual = ["zq7"]', "“zq7”, which is not the name of a data type"),
        ('roles = ["bank"]\nusual = ["@zq7"]', "“@zq7”, which is not a bundle"),
        ('roles = ["bank"]\nusual = [{ topic = "zq7", up_to = 2 }]', "“zq7”, which is not a topic"),
        ('roles = ["bank"]\nkinds = ["zq7"]', r"needs\.own\.kinds"),
        ('roles = ["bank"]\ndata = ["city"]', "has data but no kinds"),
        ('roles = ["bank"]\nusual = ["pin"]', "needs “pin”, but no task needs a credential"),
        ('roles = ["bank"]\nalso = { paying = ["recipient name"] }', "needs “recipient name”"),
        ('roles = []\n[bundles]\nqa = ["@qb"]\nqb = ["@qa"]', "“qa”.* holds itself"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(row, cause, with_own):
    with pytest.raises(Invalid, match=cause):
        with_own(f"[needs.own]\n{row}\n")
