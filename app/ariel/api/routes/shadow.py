"""The route for watching before enforcing."""

from typing import Annotated

from fastapi import Query

from ariel.api.auth import Admin, Service, keyed_router
from ariel.inputs import UserId
from ariel.inputs.times import Moment
from ariel.records.shadow import ShadowReport
from ariel.services.operations import shadow_report

router = keyed_router("shadow mode")


@router.get("/v1/shadow/report")
def report_on_dry_runs(
    _: Admin,
    runtime: Service,
    since: Annotated[Moment | None, Query(description="Defaults to a week before `until`.")] = None,
    until: Annotated[Moment | None, Query(description="Defaults to now.")] = None,
    user_id: UserId | None = None,
) -> ShadowReport:
    """What the dry runs would have allowed, denied and asked."""
    return shadow_report.shadow_report(runtime, since, until, user_id)
