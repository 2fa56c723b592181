"""Puts the proxy before an assistant's MCP servers, and takes it away again."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ariel.personal.hosts import Host
from ariel.personal.settings_file import SettingsFile

Entry = dict[str, Any]
Keys = tuple[str, ...]

# What says how a server is reached. Every other field stays as it is.
_WAY = ("type", "command", "args", "url", "httpUrl", "headers", "http_headers", "bearer_token_env_var", "env_vars")


def servers_in(file: SettingsFile, host: Host) -> Iterator[tuple[Keys, Entry]]:
    projects = file.get(["projects"]) if host.name == "claude-code" else None
    lists = {(host.servers_key,): file.get([host.servers_key])}
    lists |= {("projects", name, "mcpServers"): each.get("mcpServers") for name, each in (projects or {}).items()}
    for keys, servers in lists.items():
        if not isinstance(servers, dict | None):
            raise ValueError(f"{keys[-1]} is no object")
        yield from (((*keys, name), entry) for name, entry in (servers or {}).items() if isinstance(entry, dict))


def is_wrapped(entry: Entry) -> bool:
    return any(Path(word).stem == "ariel-mcp" for word in _words(entry)[:1])


def wrap(file: SettingsFile, host: Host, keys: Keys, entry: Entry, proxy: list[str]) -> Entry | None:
    """`proxy` is its command with its options. Returns the fields that it replaced, or None if it cannot be wrapped."""
    way, words = {name: entry[name] for name in _WAY if name in entry}, _words(entry)
    new: Entry = {name: way[name] for name in ("type", "env_vars") if name in way}
    if words:
        words = ["--", *words]
    elif (url := entry.get("httpUrl") or entry.get("url")) and not entry.get("oauth") and "headersHelper" not in entry:
        headers = dict(entry.get("headers") or entry.get("http_headers") or {})
        if variable := entry.get("bearer_token_env_var"):
            headers["Authorization"], new["env_vars"] = f"Bearer ${{{variable}}}", [variable]
        is_sse = entry.get("type") == "sse" or (host.name == "gemini" and "url" in entry and "type" not in entry)
        words = ["--url", url, *["--sse"] * is_sse, *(f"--header={name}: {value}" for name, value in headers.items())]
        new |= {"type": "local" if host.name == "opencode" else "stdio"} if "type" in entry else {}
    else:
        return None
    words = [*proxy, f"--name=my {keys[-1]} server", *words]
    set_way(
        file, keys, new | ({"command": words} if host.name == "opencode" else {"command": words[0], "args": words[1:]})
    )
    return way


def set_way(file: SettingsFile, keys: Keys, way: Mapping[str, Any]) -> None:
    for name in reversed(_WAY):
        file.set((*keys, name), way.get(name))


def _words(entry: Entry) -> list[str]:
    command = entry.get("command") or []
    return [*map(str, [*([command] if isinstance(command, str) else command), *(entry.get("args") or [])])]
