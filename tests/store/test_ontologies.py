import json
import random
from dataclasses import replace

import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from ariel.learning.fit import fit
from ariel.records import Paging, now
from ariel.store import ontologies, patches, retention, tables
from ariel.terms.flow import Flow, Judgment

KEYS = st.sampled_from(["a", "b", "c", "new", "keys", "", "ü"])
SCORES = st.integers(-3000, 3000).map(lambda thousandths: thousandths / 1000)
# Adding zero drops the sign of a zero, which no comparison sees.
FLOATS = st.floats(allow_nan=False, allow_infinity=False).map(lambda number: number + 0.0)
LEAVES = SCORES | FLOATS | st.sampled_from([None, True, False, 0, 1, 1.0, "", "text", [], ["a", 2]])
DOCUMENTS = st.dictionaries(KEYS, st.recursive(LEAVES, lambda inner: st.dictionaries(KEYS, inner), max_leaves=8))


@given(DOCUMENTS, DOCUMENTS)
def test_a_patch_gives_back_every_value_and_the_order_of_keys_and_leaves_its_base_alone(base, wanted):
    before = json.dumps(base)
    assert json.dumps(patches.apply(base, patches.make(base, wanted))) == json.dumps(wanted)
    assert json.dumps(base) == before


def test_shifted_last_digits_a_moved_key_and_a_second_fit_cost_little():
    chance = random.Random(0)
    scores = {f"term {chance.random()}": chance.randint(-3000, 3000) for _ in range(2000)}

    def refit():
        rungs = {term: {"term": term, "score": (at + chance.randint(0, 1)) / 1000} for term, at in scores.items()}
        return {"stances": {"user": rungs}, "position": 7, "second": None}

    base = refit()
    first = next(iter(scores))
    scores[first] = scores.pop(first)
    for second in refit(), refit()["stances"]:
        wanted = refit() | {"second": second}
        patch = patches.make(base, wanted)
        assert json.dumps(patches.apply(base, patch)) == json.dumps(wanted)
        assert len(patch) < len(json.dumps(wanted)) / 100


def store_versions(api, count):
    history = [
        Judgment(str(n), Flow(f"data {n}", "user", "agent", f"shop {n % 7}", "delivery"), verdict, n)
        for n, verdict in enumerate(random.Random(0).choices(["appropriate", "inappropriate"], k=200 + count))
    ]
    built = {n: fit(history[n : 200 + n], api.runtime.norms) for n in range(1, count + 1)}
    with api.runtime.database.write() as connection:
        for number, ontology in built.items():
            ontologies.add(connection, "u1", number, ontology)
        connection.execute(tables.users.update().values(ontology_version=count))
    return built


def test_every_version_reads_and_exports_as_built_and_costs_a_fraction_of_the_whole(api, monkeypatch):
    monkeypatch.setattr(ontologies, "_LONGEST_CHAIN", 4)
    api.user()
    built = store_versions(api, 7)
    with api.runtime.database.read() as connection:
        assert {number: ontologies.get(connection, "u1", number)[1] for number in built} == built
        rows = connection.execute(sa.select(tables.ontologies).order_by("version")).all()
    assert [row.base for row in rows] == [2, 3, 4, None, 6, 7, None]
    assert max(len(row.patch) for row in rows if row.base) < len(rows[-1].document) / 15
    exported = api.call("GET", "/v1/users/u1/export")["ontology_versions"]
    assert {each["version"]: ontologies._ONTOLOGY.validate_python(each["document"]) for each in exported} == built


def test_an_export_reads_on_past_a_version_that_arrives_meanwhile(api):
    api.user()
    built = store_versions(api, 3)
    with api.runtime.database.write() as connection:
        ontologies.add(connection, "u1", 4, replace(built[1], position=0))
        [third] = ontologies.Export()(connection, "u1", Paging("4", 1)).items
    assert ontologies._ONTOLOGY.validate_python(third["document"]) == built[3]


def test_retention_never_takes_a_version_that_a_kept_one_is_a_patch_on(api):
    api.user()
    built, cutoff = store_versions(api, 5), now()
    with api.runtime.database.write() as connection:
        # As a worker whose clock is ahead would have left it.
        connection.execute(tables.ontologies.update().where(tables.ontologies.c.version == 3).values(created_at=now()))
        while retention.delete_before(connection, cutoff, 1000):
            pass
        assert ontologies.get(connection, "u1", 3)[1] == built[3]
    assert [each["version"] for each in api.items("/v1/users/u1/ontology/versions")] == [5, 4, 3]
    assert api.request("GET", "/v1/users/u1/ontology/versions/2").status_code == 404
