"""Adds Ariel's hook to an assistant's settings, and takes it away again."""

import json
import shlex
from typing import Any

from ariel.personal.hosts import Host
from ariel.personal.settings_file import SettingsFile

_SECONDS = 120  # Well past the hook's own deadline, since a host that gives up lets the call run.


def set_hooks(file: SettingsFile, host: Host, command: list[str] | None) -> None:
    """None removes them. Other hooks stay."""
    for place, event in enumerate(host.events):
        entries = file.get(["hooks", event]) or []
        if not isinstance(entries, list):
            raise ValueError(f"{event} is no list")
        ours = [_entry(host, shlex.join(command), is_before=not place)] if command else []
        if ours != [each for each in entries if _is_ours(each)]:
            file.set(["hooks", event], [*filter(None, map(_without_ours, entries)), *ours] or None)
    if command and host.name == "cursor" and file.get(["version"]) is None:
        file.set(["version"], 1)
    if file.get(["hooks"]) == {}:
        file.set(["hooks"], None)


def is_hooked(file: SettingsFile, host: Host) -> bool:
    return any(map(_is_ours, file.get(["hooks", host.events[0]]) or [])) and not file.get(["disableAllHooks"])


def _is_ours(entry: Any) -> bool:
    return "ariel-hook" in json.dumps(entry)


def _without_ours(entry: Any) -> Any:
    """The user may have put a hook of their own beside Ariel's."""
    if not _is_ours(entry):
        return entry
    theirs = [each for each in entry.get("hooks", []) if not _is_ours(each)]
    return entry | {"hooks": theirs} if theirs else None


def _entry(host: Host, command: str, *, is_before: bool) -> dict[str, Any]:
    hook: dict[str, Any] = {"command": command, "timeout": _SECONDS * (1000 if host.name == "gemini" else 1)}
    if host.name == "cursor":
        return hook | {"failClosed": is_before}
    closed = {"onFailure": "block"} if is_before and host.name != "gemini" else {}
    return {"matcher": "*", "hooks": [{"type": "command", **hook, **closed}]}
