"""Shows Ariel what a tool gave back."""

import json
from collections.abc import Iterator

LONGEST = 100_100  # In characters: a little more than Ariel reads, so that it knows when there was more.
_LONGEST_ARGUMENTS = 200_000


def body_of(user_id: str, tool: str, server: object, arguments: object, result: object) -> dict[str, object]:
    given = arguments if len(json.dumps(arguments)) <= _LONGEST_ARGUMENTS else {}
    text = "\n".join(_texts(result)).encode(errors="replace").decode()
    return {"user_id": user_id, "tool": tool[:200], "server": server, "arguments": given, "result": text[:LONGEST]}


def _texts(result: object) -> Iterator[str]:
    """Without what MCP and the hosts wrap round it."""
    match result:
        case str():
            yield result
        case list():
            for each in result:
                yield from _texts(each)
        case {"type": "image" | "audio"}:
            return
        case {"content": [], "structuredContent": content}:
            yield json.dumps(content, ensure_ascii=False)
        case dict() if wrappers := [
            key for key in ("text", "content", "file", "resource", "stdout", "llmContent") if key in result
        ]:
            yield from _texts(result[wrappers[0]])
        case _:
            yield json.dumps(result, ensure_ascii=False)
