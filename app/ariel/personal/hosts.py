"""Where each assistant keeps its settings."""

import os
import sys
from pathlib import Path
from typing import NamedTuple


class Host(NamedTuple):
    name: str
    title: str
    folder: Path  # It is installed if this or its list of servers is there.
    servers_file: Path
    servers_key: str = "mcpServers"
    hooks_file: Path | None = None
    events: tuple[str, ...] = ()  # The first is the one before a call.
    caveat: str = ""


def hosts_here() -> list[Host]:
    return [host for host in _hosts() if host.folder.exists() or host.servers_file.exists()]


def _hosts() -> list[Host]:
    def folder(variable: str, default: Path) -> Path:
        return Path(os.environ.get(variable) or default)

    home = Path.home()
    config = folder("XDG_CONFIG_HOME", home / ".config")
    apps = folder("APPDATA", home / "Library/Application Support" if sys.platform == "darwin" else config)
    claude, codex = folder("CLAUDE_CONFIG_DIR", home / ".claude"), folder("CODEX_HOME", home / ".codex")
    gemini, cursor, opencode = folder("GEMINI_CLI_HOME", home) / ".gemini", home / ".cursor", config / "opencode"
    unhooked = "It has no hook, so its built-in tools are not protected."
    return [
        Host(
            "claude-code", "Claude Code", claude, folder("CLAUDE_CONFIG_DIR", home) / ".claude.json",
            hooks_file=claude / "settings.json", events=("PreToolUse", "PostToolUse", "PostToolUseFailure"),
        ),
        Host(
            "codex", "Codex", codex, codex / "config.toml", "mcp_servers", codex / "hooks.json",
            ("PreToolUse", "PostToolUse"),
            "It skips the hook until you trust it in /hooks. Its web search has no hook.",
        ),
        Host(
            "gemini", "Gemini CLI", gemini, gemini / "settings.json", hooks_file=gemini / "settings.json",
            events=("BeforeTool", "AfterTool"), caveat="It skips the hook in a folder that you have not trusted.",
        ),
        Host(
            "cursor", "Cursor", cursor, cursor / "mcp.json", hooks_file=cursor / "hooks.json",
            events=("preToolUse", "postToolUse", "postToolUseFailure"),
        ),
        Host(
            "claude-desktop", "Claude Desktop", apps / "Claude", apps / "Claude/claude_desktop_config.json",
            caveat="The connectors in your account are not protected.",
        ),
        Host("vscode", "VS Code", apps / "Code/User", apps / "Code/User/mcp.json", "servers", caveat=unhooked),
        Host(
            "opencode", "opencode", opencode, next(opencode.glob("opencode.jsonc"), opencode / "opencode.json"), "mcp",
            caveat=unhooked,
        ),
    ]  # fmt: skip
