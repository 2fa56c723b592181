"""A throwaway home folder, with settings for each assistant."""

MOVING = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME")
_NOTES = '"notes": {"command": "npx", "args": ["-y", "@example/notes"], "env": {"NOTES": "~/notes"}}'
FILES = {
    ".claude.json": """{
  "numStartups": 12,
  "mcpServers": {"wiki": {"type": "http", "url": "https://wiki.example/mcp", "headers": {"X-Team": "a"}}},
  "projects": {"/src/shop": {"mcpServers": {NOTES}}}
}
""",
    ".claude/settings.json": '{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}',
    ".codex/config.toml": """# Mine
model = "m"

[mcp_servers.notes]
command = "npx"
args = ["-y", "@example/notes"]

[mcp_servers.notes.env]
NOTES = "~/notes"  # Mine

[mcp_servers.wiki]
url = "https://wiki.example/mcp"
bearer_token_env_var = "WIKI_TOKEN"
""",
    ".gemini/settings.json": '{\n  "theme": "dark", // Mine\n  "mcpServers": {NOTES, "wiki": {"httpUrl": "https://wiki.example"}}\n}',
    ".cursor/mcp.json": '{"mcpServers": {NOTES}}',
    ".config/Claude/claude_desktop_config.json": '\ufeff{"mcpServers": {NOTES}}',
    ".config/Code/User/mcp.json": '{\n  /* Mine */\n  "servers": {NOTES,},\n}\n',
    ".config/opencode/opencode.jsonc": '{"mcp": {"notes": {"type": "local", "command": ["npx", "@example/notes"]}}}',
}
FILES = {name: text.replace("{NOTES", "{" + _NOTES) for name, text in FILES.items()}


def settle_in(home):
    for name, text in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return home


def texts_in(home):
    """With the files of hooks that Ariel makes."""
    names = [*FILES, ".codex/hooks.json", ".cursor/hooks.json"]
    return {name: (home / name).read_text() for name in names if (home / name).exists()}
