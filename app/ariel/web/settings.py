"""Settings: the mode, keys, sessions, and taking or erasing everything."""

import json
from functools import partial

from fastapi import Response

from ariel.errors import Invalid
from ariel.inputs import Text
from ariel.inputs.accounts import KeyInput, SettingsInput
from ariel.records import Paging
from ariel.records.accounts import NewKey
from ariel.services.accounts import erasure, sessions, users
from ariel.services.accounts.keys import create_key, list_keys, revoke_key
from ariel.services.accounts.sessions import list_sessions
from ariel.services.judgments.import_export import export_everything
from ariel.web import cookies
from ariel.web.changing import change
from ariel.web.sign_in import leave
from ariel.web.visits import PAGE_ITEMS, Id, Visit, download, go, or_again, page_router

router = page_router()


@router.get("/settings")
def settings(visit: Visit, keys: Text | None = None, own: Text | None = None, sessions: Text | None = None) -> Response:
    return visit.page(
        "settings",
        user=users.get_user(visit.runtime, visit.user),
        has_community=visit.runtime.community is not None,
        keys=list_keys(visit.runtime, visit.caller, Paging(keys, PAGE_ITEMS)),
        own_keys=list_keys(visit.runtime, visit.caller, Paging(own, PAGE_ITEMS), "user"),
        sessions=list_sessions(visit.runtime, visit.user, Paging(sessions, PAGE_ITEMS)),
    )


@router.post("/settings")
def save(visit: Visit) -> Response:
    ticked = {name: bool(visit.field(name)) for name in ("contribute", "use_community")}
    wanted = visit.read(SettingsInput, conflicts="escalate" if visit.field("conflicts") else "vote", **ticked)
    # What was left as the page showed it may since have been changed elsewhere.
    changed = {name: value for name, value in wanted if visit.field(f"was_{name}") != str(value)}
    wanted = SettingsInput(**changed)
    return change(visit, partial(users.change_settings, user_id=visit.user, wanted=wanted), "/settings", "saved")


@router.post("/settings/keys")
@or_again(settings)
def connect(visit: Visit) -> Response:
    wanted = visit.read(KeyInput, evidence=bool(visit.field("evidence")))
    key, address = create_key(visit.runtime, visit.caller, wanted), visit.runtime.settings.public_url
    return visit.page("key", key=key, address=address, config=_mcp_config(key, address))


def _mcp_config(key: NewKey, address: str) -> str:
    server = {
        "command": "ariel-mcp",
        "args": ["--read", "--", "SERVER_COMMAND", "ITS_ARGUMENTS"],
        "env": {"ARIEL_URL": address, "ARIEL_KEY": key.key, "ARIEL_USER_ID": key.user_id},
    }
    return json.dumps({"mcpServers": {key.name: server}}, indent=2)


@router.post("/settings/keys/{id}/revoke")
def disconnect(visit: Visit, id: Id) -> Response:
    revoke_key(visit.runtime, visit.caller, id)
    if sessions.find_session(visit.runtime, cookies.read(visit.request, "session")) is None:
        return leave(visit.request, "revoked")  # This browser had signed in with it.
    return go("/settings", "disconnected")


@router.post("/settings/sessions/{id}/end")
def end_session(visit: Visit, id: Id) -> Response:
    sessions.end_session(visit.runtime, visit.user, id)
    return go("/settings", "signed-out")


@router.get("/settings/download")
def download_everything(visit: Visit) -> Response:
    return download("ariel-everything.json", export_everything(visit.runtime, visit.user))


@router.get("/settings/erase")
def before_erasing(visit: Visit) -> Response:
    return visit.page("erase")


@router.post("/settings/erase")
@or_again(before_erasing)
def erase(visit: Visit) -> Response:
    if visit.field("confirm").strip().lower() != "erase":
        raise Invalid("To confirm", "type the word “erase”")
    erasure.erase_user(visit.runtime, visit.user)
    return leave(visit.request, "erased")
