"""How each assistant names its events and tools, and how it is told no."""

import re

HOSTS = ("claude-code", "codex", "gemini", "cursor")
BEFORE = ("PreToolUse", "BeforeTool", "preToolUse")
AFTER = ("PostToolUse", "PostToolUseFailure", "AfterTool", "postToolUse", "postToolUseFailure")

SHELLS = ("Bash", "run_shell_command", "Shell")
FETCHES = ("WebFetch", "web_fetch", "Fetch")
SEARCHES = ("WebSearch", "google_web_search")
READS = ("Read", "Grep", "read_file", "read_many_files", "grep_search", "search_file_content")
# Those that touch only this computer, or only the conversation.
LOCAL = (
    *READS, "Write", "Edit", "MultiEdit", "NotebookEdit", "Glob", "LS", "LSP", "Delete", "apply_patch", "write_file",
    "replace", "glob", "list_directory", "save_memory", "view_image", "TodoWrite", "write_todos", "update_plan",
    "Task", "Agent", "spawn_agent", "TaskCreate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "TaskUpdate",
    "BashOutput", "KillShell", "AskUserQuestion", "ask_user", "EnterPlanMode", "ExitPlanMode", "Skill",
    "activate_skill", "ToolSearch",
)  # fmt: skip
UNNAMED_SERVER = "an MCP server"


def denial(host: str, reason: str) -> dict[str, object]:
    if host == "gemini":
        return {"decision": "deny", "reason": reason}
    if host == "cursor":
        return {"permission": "deny", "user_message": reason, "agent_message": reason}
    denied = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": denied}


def server_of(event: dict[str, object]) -> tuple[str, str] | None:
    """The MCP server and the tool's own name, if it is a server's. Cursor does not say which server."""
    tool = str(event["tool_name"])
    match event:
        case {"mcp_context": {"server_name": str(server)}}:
            return server, tool.removeprefix(f"mcp_{server}_")
    if found := re.fullmatch(r"mcp__(.+?)__(.+)", tool):
        return found[1], found[2]
    return ("", tool[4:]) if tool.startswith("MCP:") else None


def is_among(server: str, names: list[str]) -> bool:
    """Some hosts write a server's name with underscores."""
    return "*" in names or re.sub(r"\W", "_", server) in (re.sub(r"\W", "_", name) for name in names)
