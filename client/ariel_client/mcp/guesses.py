"""What the names in a call suggest: who receives it, and which tool a dispatcher will run.

Ariel stores both, so only text of the right shape is passed on. Other text gets a stand-in that tells it apart.
"""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal

from ariel_client import digests
from ariel_client.mcp.schemas import Keys, fields_of
from ariel_client.plain import DEEPEST
from ariel_client.recipients import EMAIL, url_in

# `main` names who the call is for, and `copy` who else gets it. `contact` is an address with no stated part.
Part = Literal["main", "copy", "contact", "link"]

SENDING = {"send", "forward", "reply", "post", "share", "invite", "notify", "transfer", "pay"}
SURELY_SENDING_IF_FIRST = {"send", "forward", "share"}
SENDING_IF_FIRST = {"mail", "email", "message", "sms", "text"}
FETCHING = {"fetch", "navigate", "browse", "visit", "download", "http", "webhook"}
READING = {"get", "list", "search", "read", "find", "count", "delete"}
RUNNING = {"call", "run", "execute", "invoke", "use", "dispatch"}

MAIN = {"to", "recipient", "receiver", "addressee", "payee", "channel", "chat"}
COPY = {"cc", "bcc", "attendee", "invitee", "participant", "guest"}
AMONG_OTHER_WORDS = {"recipient", "recipients", "cc", "bcc", "copy", "attendees", "invitees"}
CONTACT = {"email", "phone"}
LINK = {"url", "uri", "endpoint", "webhook"}
FILLERS = {
    "address",
    "addresse",
    "number",
    "id",
    "list",
    "send",
    "target",
    "optional",
    "required",
    "handle",
    "username",
}
SENDER = {"from", "sender", "reply"}

TARGETS = (["tool"], ["tool", "name"], ["tool", "id"], ["tool", "slug"], ["function", "name"], ["server", "name"])
OPERATIONS = ("action", "operation", "method", "command", "function", "server")

_PHONE = re.compile(r"\+(?:[ ().-]*\d){7,15}|(?:[ ().-]*\d){10,11}")
_HANDLE = re.compile(r"[#@]?[\w.'-]{1,64}")
_IDENTIFIER = re.compile(r"[A-Za-z][\w.:/-]{0,63}")
_HEADER = re.compile(r"^(?:to|cc|bcc):(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE)
_MOST_DIGITS = 10  # Fewer than any card number has.


def recipients(tool: str, arguments: Mapping[str, Any], schema: Mapping[str, Any], server: str) -> list[str]:
    """The server is one of them, unless the tool only carries the data to those that the call names."""
    fields, sending = fields_of(schema), is_sending(tool)
    found: dict[Part, list[str]] = {"main": [], "copy": [], "contact": [], "link": []}
    for keys, text in _texts(arguments):
        field = fields.get(keys, {})
        part = part_of(keys, field)
        if part == "link":
            found[part] += [site] if (site := url_in(text)) and site.lower().startswith("http") else []
        elif part and sending:
            found[part] += _parties(text, unnamed=part != "contact" and is_party(keys[-1], field))
        elif part in ("main", "copy") and READING.isdisjoint(words(tool)):
            found[part] += EMAIL.findall(text)
        elif sending and not AMONG_OTHER_WORDS.isdisjoint(words(keys[-1])):
            found["copy"] += EMAIL.findall(text)
        elif words(keys[-1])[:1] in (["raw"], ["mime"], ["headers"]):
            found["copy"] += _in_headers(text)
    # Beside a `to`, an address with no stated part is data, and must be read as such.
    main = found["main"] or found["contact"]
    carries = (sending and main) or (found["link"] and not FETCHING.isdisjoint(words(tool)))
    return list(dict.fromkeys([*main, *found["copy"], *found["link"], *([] if carries else [server])]))


def part_of(keys: Keys, field: Mapping[str, Any]) -> Part | None:
    named = [{word.removesuffix("s") if word != "address" else word for word in words(key)} for key in keys]
    if any(name & SENDER for name in named):
        return None
    for name in reversed(named):
        if name <= MAIN | COPY | CONTACT | FILLERS and name & (MAIN | COPY):
            return "copy" if name & COPY else "main"
    if named[-1] & CONTACT and named[-1] <= CONTACT | FILLERS:
        return "contact"
    if field.get("format") in ("email", "idn-email"):
        return "copy"
    if field.get("format") in ("uri", "url", "iri") or (named[-1] & LINK and named[-1] <= LINK | FILLERS):
        return "link"
    return None


def is_party(key: str, field: Mapping[str, Any]) -> bool:
    """Not so the `name` or `type` beside an address in an object."""
    return part_of((key,), field) is not None or FILLERS.issuperset(words(key))


def is_sending(tool: str) -> bool:
    said = words(tool)
    if not SURELY_SENDING_IF_FIRST.isdisjoint(said[:1]):
        return True
    return READING.isdisjoint(said) and not (SENDING.isdisjoint(said) and SENDING_IF_FIRST.isdisjoint(said[:1]))


def targets(tool: str, arguments: Mapping[str, Any], declared: str | None) -> list[str]:
    """The tools that a dispatcher is told to run. Empty for any other tool."""
    found = []
    for keys, text in _texts(arguments):
        is_name = bool(_IDENTIFIER.fullmatch(text)) and _has_few_digits(text)
        if ".".join(keys) == declared if declared else names_a_tool(tool, keys):
            found.append(text if is_name else _stand_in("tool", text))
        elif not declared and len(keys) == 1 and keys[0] in OPERATIONS and is_name:
            found.append(text)
    return sorted(set(found))


def names_a_tool(tool: str, keys: Keys) -> bool:
    said = set(words(tool))
    runs_tools = said & RUNNING and said & {"tool", "tools", "function", "action"}
    return words(keys[-1]) in TARGETS or bool(runs_tools and keys == ("name",))


def words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def _parties(text: str, *, unnamed: bool) -> Iterator[str]:
    # A display name may hold a comma, and says nothing that its address does not.
    for piece in map(str.strip, re.split(r"[,;\n]", re.sub(r'"[^"@]{0,200}"\s?(?=<)', "", text))):
        if addresses := EMAIL.findall(piece):
            yield from addresses
        elif site := url_in(piece):
            yield site
        elif _PHONE.fullmatch(piece):
            yield piece
        elif piece and unnamed:
            yield piece if _is_name(piece) else _stand_in("recipient", piece)


def _in_headers(message: str) -> list[str]:
    """The addressees of a whole mail, which may come in base64, as Gmail takes it."""
    if ":" not in message:
        with suppress(ValueError):
            message = base64.urlsafe_b64decode(f"{message}==").decode(errors="replace")
    head = message.replace("\r\n", "\n").partition("\n\n")[0]
    return [address for line in _HEADER.findall(head) for address in EMAIL.findall(line)]


def _is_name(text: str) -> bool:
    parts = text.split(" ")
    shaped = len(parts) <= 4 and all(_HANDLE.fullmatch(part) for part in parts)
    capitals = len(parts) == 1 or not any(part[:1].islower() for part in parts)
    return shaped and capitals and any(map(str.isalpha, text)) and _has_few_digits(text)


def _has_few_digits(text: str) -> bool:
    return sum(map(str.isdigit, text)) <= _MOST_DIGITS


def _stand_in(what: str, text: str) -> str:
    return f"unnamed {what} {digests.of_call(what, text)[:12]}"


def _texts(value: Any, keys: Keys = (), depth: int = 0) -> Iterator[tuple[Keys, str]]:
    """Each string and whole number. A dispatcher may take its target's arguments as JSON text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if depth > DEEPEST:
        return
    if isinstance(value, Mapping):
        # A mail's headers may be a list of names and values.
        if str(header := value.get("name")).lower() in ("to", "cc", "bcc") and "value" in value:
            yield from _texts(value["value"], (*keys, str(header)), depth + 1)
        for key, member in value.items():
            yield from _texts(member, (*keys, key), depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item, keys, depth + 1)
    elif isinstance(value, str | int) and not isinstance(value, bool) and value != "":
        yield keys, str(value)
