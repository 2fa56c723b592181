"""What a tool does, by the words of its name and by what its server says of it."""

from typing import Literal

from ariel.audience.shapes import words
from ariel.inputs.checks import ServerInput

# `file` moves or marks something and shows it to nobody new. `hand on` sends what an id stands for.
Action = Literal["look up", "fetch", "browse", "file", "save", "send", "hand on"]

_BROWSERS = {"browser", "puppeteer", "playwright", "selenium", "chrome"}
_BY_VERB: dict[Action, str] = {
    "fetch": "fetch navigate browse visit download http webhook scrape crawl goto",
    "browse": "click type fill press hover drag evaluate",
    "hand on": "forward share publish grant",
    "send": "send reply post invite notify transfer pay tweet respond",
    "look up": "get list search read find count query retrieve view describe lookup check",
    "file": "move delete remove archive trash label mark star modify",
    "save": "create add update edit append insert replace write set patch push upload comment draft",
}
_VERBS = {verb: action for action, verbs in _BY_VERB.items() for verb in verbs.split()}
_OTHER_VERBS = {"submit", "book", "order", "buy", "schedule", "save", "make", "cancel", "open", "run"}
_ACCESS = {"share", "sharing", "permission", "permissions", "collaborator", "access"}
_MESSAGES = {"mail", "email", "message", "sms", "text"}
_CONTENTS = {"values", "text", "event", "doc", "document", "range", "page"}


def verb_of(said: list[str]) -> str | None:
    """Among the words of a tool's name."""
    return next((word for word in said if word in _VERBS or word in _OTHER_VERBS), None)


def action_of(tool: str, server: ServerInput) -> Action:
    """By the first verb. A dispatcher's target follows a colon."""
    said = words(tool.rpartition(": ")[2])
    last = said[said.index("and") :] if "and" in said else []  # As in find_and_replace.
    action = next((_VERBS[word] for word in (*last, *said) if word in _VERBS), None)
    if action != "fetch" and not _BROWSERS.isdisjoint(said):
        return "browse"
    if action in ("look up", "fetch", "browse"):
        return action
    if server.annotations.get("readOnlyHint") is True:
        return "look up"
    if action == "file" and "modify" in said and not _CONTENTS.isdisjoint(said):
        return "save"
    if action != "file" and not _ACCESS.isdisjoint(said):
        return "hand on"
    return action or ("save" if _MESSAGES.isdisjoint(said[:1]) else "send")
