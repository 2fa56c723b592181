import random

from ariel.learning.fit import fit
from ariel.store import ontologies, tables
from ariel.terms.flow import Flow, Judgment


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


def test_every_version_reads_and_exports_as_built(api):
    api.user()
    built = store_versions(api, 3)
    with api.runtime.database.read() as connection:
        assert {number: ontologies.get(connection, "u1", number)[1] for number in built} == built
    exported = api.call("GET", "/v1/users/u1/export")["ontology_versions"]
    assert {each["version"]: ontologies._ONTOLOGY.validate_python(each["document"]) for each in exported} == built
