from ariel.store import judgments
from tests.support.api import flow


def test_a_history_read_with_an_outdated_copy_is_the_one_read_afresh(api):
    def read(known):
        with api.runtime.database.read() as connection:
            found = judgments.timeline(connection, "u1", known)
            assert sorted(found, key=repr) == sorted(judgments.timeline(connection, "u1"), key=repr)
        return found

    _, revoked, _ = (api.judge(api.user(), flow(data_type)) for data_type in ("name", "age", "city"))
    first = read([])
    api.call("DELETE", f"/v1/users/u1/judgments/{revoked['id']}")
    api.judge("u1", flow("city"), "inappropriate")
    second = read(first)
    assert [each.flow.data_type for each in second if any(each is old for old in first)] == ["name"]

    api.call("DELETE", "/v1/users/u1")
    api.judge(api.user(), flow("income"))
    assert [each.flow.data_type for each in read(second)] == ["income"]
