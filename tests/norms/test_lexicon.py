"""The lexicon's consistency, and an operator's own file."""

import re
import shutil

import pytest

from ariel.errors import Invalid
from ariel.norms import load
from ariel.norms.load import load_norms
from ariel.terms.meaning import LEVELS

FAULTS = {
    "uses “qx”, which already names “qa”": 'qa = {level = 2, aliases = ["qx"]}\nqb = {level = 2, aliases = ["QX"]}',
    "is part of itself": 'qa = {level = 2, part_of = ["qb"]}\nqb = {level = 2, part_of = ["qa"]}',
    "“qa”.* has a higher level than “city”": 'qa = {level = 6, part_of = ["city"]}',
    "is part of “qb”, which is not the name of an entry": 'qa = {level = 2, part_of = ["qb"]}',
}
BAD_FILES = FAULTS | {
    "has the alias “city”, which is an entry of its own": 'qa = {level = 2, aliases = ["city"]}',
    r"own\.toml.*qa\.level": "qa = {level = 7}",
    r"own\.toml.*qa\.family": 'qa = {level = 2, family = "secrets"}',
    r"own\.toml.*qa\.alias\b": 'qa = {level = 2, alias = ["qb"]}',
    r"own\.toml.*cannot be read as TOML.*line 2": "qa = = 2",
}


@pytest.fixture
def own_file(tmp_path):
    def write(entries):
        (tmp_path / "own.toml").write_text(f"[data_type.own]\n{entries}\n", encoding="utf-8")
        return tmp_path / "own.toml"

    return write


@pytest.mark.parametrize("kind", ["data_types", "roles", "purposes"])
def test_the_built_in_lexicon_is_consistent(kind):
    vocabulary = getattr(load_norms(), kind)
    assert set(vocabulary.descriptions) == set(range(1, LEVELS + 1))
    assert {alias: vocabulary.name(alias) for alias in vocabulary.aliases} == vocabulary.aliases
    for name, entry in vocabulary.entries.items():
        for part in map(vocabulary.entries.get, entry.parts - {name}):
            assert part.level <= entry.level
            assert name not in part.parts


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_in_the_built_in_lexicon_would_stop_it_loading(cause, own_file, tmp_path, monkeypatch):
    shutil.copytree(load._BUILT_IN, tmp_path, dirs_exist_ok=True)
    own_file(FAULTS[cause])
    monkeypatch.setattr(load, "_BUILT_IN", tmp_path)
    with pytest.raises(Invalid, match=cause):
        load_norms.__wrapped__()


def test_an_operator_extends_and_overrides_the_lexicon(own_file):
    entries = """
        "Locker Number" = {level = 3, aliases = ["locker_no", "dob"], part_of = ["home address"]}
        hobbies = {level = 6, family = "beliefs"}
    """
    own, built_in = load_norms(own_file(entries)), load_norms()
    data = own.data_types
    assert data.name("my locker no") == data.name("DOB") == "locker number"
    assert "locker number" in data.read("home address").parts
    assert (data.read("hobbies").level, data.read("hobbies").concerns) == (6, {"beliefs": 6})
    assert data.read("city") == built_in.data_types.read("city")
    assert built_in.data_types.name("DOB") == "date of birth"
    assert own.digest != built_in.digest


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause, own_file):
    with pytest.raises(Invalid, match=cause):
        load_norms(own_file(BAD_FILES[cause]))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Invalid, match=r"absent\.toml.*No such file"):
        load_norms(tmp_path / "absent.toml")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.no_tables
def test_a_bad_file_stops_start_up_with_one_line(start, own_file, tmp_path):
    server = start("serve", norms_file=own_file("qa = {level = 7}"))
    assert server.child.wait(120) == 1
    assert re.fullmatch(r"ariel: .*own\.toml.*qa\.level.+\n", server.output)
    assert not (tmp_path / "ariel.db").exists()
