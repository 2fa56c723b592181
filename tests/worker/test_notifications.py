import json

from ariel.services.operations.notifications import notify_next
from tests.support.api import flow
from tests.support.assistant import listening


def test_a_flood_of_questions_is_one_notification_with_a_link_and_no_term(replica):
    with listening() as (url, arrived):
        api = replica(notify=url.replace("http", "json"))
        first, *_ = [api.decide(api.user(), flow(each))["escalation"] for each in ("diagnosis", "salary", "age")]
        while notify_next(api.runtime):
            continue
    [sent] = arrived
    assert json.loads(sent)["message"].endswith(first["url"])
    assert "diagnosis" not in sent and "restaurant" not in sent
