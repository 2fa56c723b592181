"""Puts the proxy before an assistant's MCP servers, and takes it away again."""

from collections.abc import Iterator, Mapping
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from ariel.personal.hosts import Host
from ariel.personal.settings_file import SettingsFile

Entry = dict[str, Any]
Keys = tuple[str, ...]

# What says how a server is reached. Every other field stays as it is.
_REMOTE: Keys = ("command", "args", "type", "url", "httpUrl", "headers", "http_headers", "bearer_token_env_var")
_REMOTE += ("env", "environment", "env_vars")
# Any other field of a remote server may be a way of signing in that the proxy lacks.
_HARMLESS = {"enabled", "disabled", "description", "trust", "timeout", "startup_timeout_sec", "tool_timeout_sec"}
_HARMLESS |= {"includeTools", "excludeTools", "enabled_tools", "disabled_tools"}


def servers_in(file: SettingsFile, host: Host) -> Iterator[tuple[Keys, Entry]]:
    projects = file.get(["projects"]) if host.name == "claude-code" else None
    lists: dict[Keys, Any] = {(host.servers_key,): file.get([host.servers_key])}
    lists |= {("projects", name, "mcpServers"): each.get("mcpServers") for name, each in (projects or {}).items()}
    for keys, servers in lists.items():
        if not isinstance(servers, dict | None):
            raise ValueError(f"{keys[-1]} is no object")
        yield from (((*keys, name), entry) for name, entry in (servers or {}).items() if isinstance(entry, dict))


def is_wrapped(entry: Entry) -> bool:
    return any(Path(word).stem == "ariel-mcp" for word in _words(entry)[:1])


def is_ours(entry: Entry) -> bool:
    return is_wrapped(entry) and any(word.startswith("--host=") for word in _words(entry)[:2])


def wrapped(entry: Entry, host: Host, proxy: list[str], remotes: dict[str, Entry]) -> Entry | None:
    """`proxy` is its command with its options. A remote server's entry is noted in `remotes`, for `unwrapped`."""
    if is_ours(entry):
        own = takewhile(lambda word: word not in ("--", "--url"), _words(entry))
        return entry | _running([*proxy, *_words(entry)[len(list(own)) :]], host)
    if words := _words(entry):
        return entry | _running([*proxy, "--", *words], host)
    if not (url := entry.get("httpUrl") or entry.get("url")) or entry.keys() - _HARMLESS - set(_REMOTE):
        return None
    remotes[f"{host.name} {url}"] = {name: entry[name] for name in _REMOTE if name in entry}
    is_sse = entry.get("type") == "sse" or (host.name == "gemini" and "url" in entry and "type" not in entry)
    new = _without_its_way(entry) | _running([*proxy, "--url", url, *["--sse"] * is_sse], host)
    headers = dict(entry.get("headers") or entry.get("http_headers") or {})
    if variable := entry.get("bearer_token_env_var"):
        headers["Authorization"], new["env_vars"] = f"Bearer ${{{variable}}}", [variable]
    if headers:  # Not on the command line, which other users can see.
        lines = "\n".join(f"{name}: {value}" for name, value in headers.items())
        new["environment" if host.name == "opencode" else "env"] = {"ARIEL_HEADERS": lines}
    return new | ({"type": "local" if host.name == "opencode" else "stdio"} if "type" in entry else {})


def unwrapped(entry: Entry, host: Host, remotes: Mapping[str, Entry]) -> Entry:
    """From the entry as it is now, so that the user's later changes stay."""
    marker, *rest = dropwhile(lambda word: word not in ("--", "--url"), _words(entry))
    if marker == "--url":
        return _without_its_way(entry) | remotes.get(f"{host.name} {rest[0]}", {"url": rest[0]})
    return {name: value for name, value in (entry | _running(rest, host)).items() if (name, value) != ("args", [])}


def set_entry(file: SettingsFile, keys: Keys, entry: Entry) -> None:
    for name in reversed(_REMOTE):
        file.set((*keys, name), entry.get(name))


def _running(words: list[str], host: Host) -> Entry:
    return {"command": words} if host.name == "opencode" else {"command": words[0], "args": words[1:]}


def _without_its_way(entry: Entry) -> Entry:
    return {name: value for name, value in entry.items() if name not in _REMOTE}


def _words(entry: Entry) -> list[str]:
    command = entry.get("command") or []
    return [*map(str, [*([command] if isinstance(command, str) else command), *(entry.get("args") or [])])]
