"""Settings: the mode, keys, sessions, and taking or erasing everything."""

from fastapi import Response

from ariel.errors import Invalid
from ariel.inputs import KeyInput, SettingsInput, Text
from ariel.records import Paging
from ariel.services import enrol, issue_keys, sign_in
from ariel.services.transfer import export_everything
from ariel.web.sign_in import leave
from ariel.web.visits import PAGE_ITEMS, Id, Visit, download, go, page_router

router = page_router()


@router.get("/settings")
def settings(visit: Visit, keys: Text | None = None, sessions: Text | None = None) -> Response:
    return visit.page(
        "settings",
        user=enrol.get_user(visit.runtime, visit.user),
        keys=issue_keys.list_keys(visit.runtime, visit.caller, Paging(keys, PAGE_ITEMS)),
        sessions=sign_in.list_sessions(visit.runtime, visit.user, Paging(sessions, PAGE_ITEMS)),
    )


@router.post("/settings")
def change(visit: Visit) -> Response:
    wanted = visit.read(SettingsInput, conflicts="escalate" if visit.field("conflicts") else "vote")
    enrol.change_settings(visit.runtime, visit.user, wanted)
    return go("/settings", "saved")


@router.post("/settings/keys")
def connect(visit: Visit) -> Response:
    wanted = visit.read(KeyInput, evidence=bool(visit.field("evidence")))
    return visit.page("key", key=issue_keys.create_key(visit.runtime, visit.caller, wanted))


@router.post("/settings/keys/{id}/revoke")
def disconnect(visit: Visit, id: Id) -> Response:
    issue_keys.revoke_key(visit.runtime, visit.caller, id)
    return go("/settings", "disconnected")


@router.post("/settings/sessions/{id}/end")
def end_session(visit: Visit, id: Id) -> Response:
    sign_in.end_session(visit.runtime, visit.user, id)
    return go("/settings", "signed-out")


@router.get("/settings/download")
def download_everything(visit: Visit) -> Response:
    return download("ariel-everything.json", export_everything(visit.runtime, visit.user))


@router.get("/settings/erase")
def before_erasing(visit: Visit) -> Response:
    return visit.page("erase")


@router.post("/settings/erase")
def erase(visit: Visit) -> Response:
    if visit.field("confirm").strip().lower() != "erase":
        raise Invalid("To confirm", "type the word “erase”")
    enrol.erase_user(visit.runtime, visit.user)
    return leave(visit.request, "erased")
