"""Routes for what has been shared with whom."""

from ariel.api.auth import OwnUser, Paged, Service, keyed_router
from ariel.inputs import Text
from ariel.inputs.activity import ActivityFilter, SharingFilter, StopInput
from ariel.records.activity import Activity, Sharing
from ariel.records.judgments import JudgmentRecord
from ariel.services.decisions import activity, sharing

router = keyed_router("activity")


@router.post("/v1/users/{user}/activity/search")
def search_activity(user: OwnUser, body: ActivityFilter, runtime: Service, paging: Paged) -> Activity:
    """The audit log, with each check as one entry."""
    return activity.search_activity(runtime, user, body, paging)


@router.post("/v1/users/{user}/activity/recipients")
def list_sharing(user: OwnUser, body: SharingFilter, runtime: Service, cursor: Text | None = None) -> Sharing:
    """What was allowed, by recipient. Dry runs are left out, and so is a check that was not allowed as a whole."""
    return sharing.list_sharing(runtime, user, body, cursor)


@router.post("/v1/users/{user}/activity/stop", status_code=201)
def stop_sharing(user: OwnUser, body: StopInput, runtime: Service) -> JudgmentRecord:
    """Refuses this recipient everything, for any purpose. Revoke the judgment to take that back."""
    return sharing.stop_sharing(runtime, user, body.data_recipient)
